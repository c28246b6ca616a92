// Fits the built-in table's rates and availability to saved copies of the feeds.
// Usage: npx tsx scripts/fit-rates.ts FOLDER, with the folder laid out as for `catalog update --from`.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import type { Capacity, MachineType } from '#core/machines/catalog.ts';
import { groupBy } from '#core/machines/collections.ts';
import { regionsOf } from '#providers/catalog/facts/regions.ts';
import { folderReader } from '#providers/catalog/feeds/folder.ts';
import { loadCloud } from '#providers/catalog/feeds/load.ts';
import { listKey } from '#providers/catalog/lists.ts';
import { isRareSize, unitsOf, type CloudRates } from '#providers/catalog/rates.ts';
import { BUILT_IN_TYPES } from '#providers/catalog/types.ts';

const TARGET = 'providers/catalog/facts/rates.ts';

const BASES = {
  aws: { 'on-demand': 'AWS on-demand prices in us-east-1', spot: 'AWS spot prices' },
  gcp: { 'on-demand': 'Cyclenerd’s Google Cloud prices', spot: 'Cyclenerd’s Google Cloud spot prices' },
  azure: { 'on-demand': 'Azure prices in Poland Central', spot: 'Azure spot prices in Poland Central' },
};

const RETIRED = new Set(['aws g2']);

type Prices = Map<string, number | null>;

function median(values: number[], otherwise: number): number {
  const middle = values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
  return middle === undefined ? otherwise : Number(middle.toPrecision(3));
}

function coverage(sizes: MachineType[], prices: Prices | undefined): 'all' | 'some' | 'none' | undefined {
  if (!prices) return undefined;
  if (!sizes.some(({ type }) => prices.has(type))) return 'none';
  return sizes.every((size) => isRareSize(size) || prices.has(size.type)) ? 'all' : 'some';
}

function letterFor(sizes: MachineType[], onDemandPrices?: Prices, spotPrices?: Prices): string {
  const [onDemand, spot] = [coverage(sizes, onDemandPrices), coverage(sizes, spotPrices)];
  if (spot !== 'none') return spot === 'all' ? '#' : '+';
  if (onDemand === 'none') return '.';
  return onDemand === 'all' ? 'o' : '?';
}

async function fit(cloud: keyof typeof BASES, folder: string): Promise<CloudRates> {
  const { lists } = await loadCloud(cloud, folderReader(folder));
  const byKey = new Map(lists.map((list) => [listKey(list), new Map(list.prices.map(([a, b]) => [a, b]))]));
  const pricesIn = (region: string, capacity: Capacity): Prices | undefined =>
    byKey.get(listKey({ region, capacity }));
  const regions = regionsOf(cloud).filter((region) => lists.some((list) => list.region === region));
  const types = BUILT_IN_TYPES.filter((type) => type.cloud === cloud);
  const families = groupBy(types, ({ family }) => family);

  const centsPerUnit = (sizes: MachineType[], region: string, capacity: Capacity): number[] =>
    sizes.flatMap((size) => {
      const price = pricesIn(region, capacity)?.get(size.type);
      return price ? (price * 100) / unitsOf(size) : [];
    });
  const rate = (sizes: MachineType[], capacity: Capacity, factor: (region: string) => number): number =>
    median(
      regions.flatMap((id) => centsPerUnit(sizes, id, capacity).map((cents) => cents / factor(id))),
      0,
    );
  // A region's factor is how its prices compare with each family's median, and the rate is then fitted again.
  const factorsFor = (capacity: Capacity): ((region: string) => number) => {
    const rough = [...families.values()].map((sizes) => ({ sizes, usual: rate(sizes, capacity, () => 1) }));
    const ratios = (region: string): number[] =>
      rough.flatMap(({ sizes, usual }) =>
        centsPerUnit(sizes, region, capacity).map((cents) => cents / usual),
      );
    const factors = new Map(regions.map((region) => [region, median(ratios(region), 1)]));
    return (region) => factors.get(region) ?? 1;
  };
  const [onDemand, spot] = [factorsFor('on-demand'), factorsFor('spot')];

  return {
    date: lists.find(({ capacity }) => capacity === 'on-demand')?.source.date ?? '',
    basis: BASES[cloud],
    regions: Object.fromEntries(regions.map((region) => [region, [onDemand(region), spot(region)]])),
    families: Object.fromEntries(
      [...families].map(([family, sizes]) => {
        const letters = regions.map((id) =>
          RETIRED.has(`${cloud} ${family}`)
            ? '.'
            : letterFor(sizes, pricesIn(id, 'on-demand'), pricesIn(id, 'spot')),
        );
        return [family, [rate(sizes, 'on-demand', onDemand), rate(sizes, 'spot', spot), letters.join('')]];
      }),
    ),
  };
}

const [folder] = process.argv.slice(2);
if (folder === undefined) throw new Error('Name the folder that holds the feeds.');
const rates = {
  aws: await fit('aws', folder),
  gcp: await fit('gcp', folder),
  azure: await fit('azure', folder),
};
const source = `import type { CloudRates } from '../rates.ts';

// Written by scripts/fit-rates.ts: one rate a family, fitted to AWS's and Microsoft's price feeds and to
// Nils Knieling's google-cloud-pricing-cost-calculator (Apache-2.0).

export const RATES: Record<'aws' | 'gcp' | 'azure', CloudRates> = ${JSON.stringify(rates)};`;
writeFileSync(TARGET, source);
execFileSync('npx', ['oxfmt', TARGET]);
