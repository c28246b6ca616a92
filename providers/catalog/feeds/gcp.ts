import { parse as parseCsv } from 'csv-parse/sync';
import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import { groupBy } from '#core/machines/collections.ts';
import type { CloudPrices, LoadedType, PriceList } from '../lists.ts';
import { canBeSpot, familyOf } from '../traits.ts';
import {
  checked,
  dateOf,
  decimal,
  FeedError,
  parsed,
  priceOrUnknown,
  typeName,
  type FeedReader,
  type FeedText,
} from './feed.ts';

const price = z.number().nonnegative().optional();

const instance = z.object({
  cost: z.record(z.string(), z.object({ hour: price, hour_spot: price })).optional(),
  rtx6000: z.number().positive().optional(),
});

const pricing = z.object({
  // The last section but one. YAML that is cut short is still YAML, and this is how it shows.
  region: z.record(z.string(), z.unknown(), 'missing, so the file may be cut short'),
  about: z.object({ timestamp: z.number().positive().max(1e11) }),
  compute: z.object({ instance: z.record(z.string(), instance) }),
});

const offering = z.object({
  NAME: typeName,
  CPUS: decimal,
  MEMORY_GB: decimal,
  DEPRECATED: z.string(),
  ZONE: z.string().min(1, 'expected a region'),
});

function columnsIn({ origin }: FeedText, header: string[]): string[] {
  const names = header.map((name) => name.toUpperCase());
  const missing = offering.keyof().options.filter((name) => !names.includes(name));
  if (missing.length > 0)
    throw new FeedError(
      `${origin} is not in the expected form (its first line must name the columns, and lacks ${missing.join(', ')}).`,
    );
  return names;
}

const csvRows = z.array(z.object({ record: z.unknown(), info: z.object({ lines: z.number() }) }));

/** The feed has semicolons, and a copy that went through a spreadsheet may not. */
function offeringsIn(file: FeedText): z.infer<typeof offering>[] {
  const rows = parsed(file, csvRows, 'CSV with decimal points', (text) =>
    parseCsv(text, {
      delimiter: [';', ',', '\t'],
      columns: (header: string[]) => columnsIn(file, header),
      trim: true,
      skip_empty_lines: true,
      skip_records_with_empty_values: true,
      info: true,
    }),
  );
  return rows.map(({ record, info }) => checked(`${file.origin}, line ${info.lines},`, offering, record));
}

/** Both files are rebuilt together, so nearly every type is in both. */
const LEAST_OVERLAP = 0.9;
const LEAST_PRICED = 0.75;

export async function loadGcp(reader: FeedReader): Promise<CloudPrices> {
  const regionsFile = await reader.read({ feed: 'gcpRegions', file: 'gcp/machinetyperegion.csv' });
  const rows = offeringsIn(regionsFile);
  const pricesFile = await reader.read({ feed: 'gcpPrices', file: 'gcp/pricing.yml' });
  const { about, compute } = parsed(pricesFile, pricing, 'YAML', (text) =>
    parseYaml(text, { uniqueKeys: false }),
  );
  const instances = new Map(Object.entries(compute.instance));

  // The rows are in order of name, so a file that is cut short lacks the last names.
  const listed = new Set(rows.map(({ NAME }) => NAME));
  const priced = [...instances.keys()];
  const overlap = priced.filter((name) => listed.has(name)).length / priced.length;
  const lastFamily = familyOf('gcp', priced.toSorted().at(-1) ?? '');
  if (overlap < LEAST_OVERLAP || !rows.some(({ NAME }) => familyOf('gcp', NAME) === lastFamily)) {
    throw new FeedError(`${regionsFile.origin} lacks types that have prices, so it may be cut short.`);
  }

  // Prices exist for many places where a type is not sold, and the price file counts shared cores as fractions.
  const offered = rows
    .filter(({ DEPRECATED }) => !DEPRECATED)
    .map((row) => ({ ...row, cost: instances.get(row.NAME)?.cost?.[row.ZONE] }));
  if (offered.filter(({ cost }) => cost?.hour).length < offered.length * LEAST_PRICED) {
    throw new FeedError(`${pricesFile.origin} has no hourly price for most types.`);
  }

  const date = dateOf(new Date(about.timestamp * 1000));
  const source = { name: 'Cyclenerd’s Google Cloud prices', date, currency: 'USD' };
  const lists = [...groupBy(offered, ({ ZONE }) => ZONE)].flatMap(([region, sold]): PriceList[] => [
    {
      region,
      capacity: 'on-demand',
      source,
      prices: sold.map(({ NAME, cost }) => [NAME, priceOrUnknown(cost?.hour)]),
    },
    {
      region,
      capacity: 'spot',
      source,
      prices: sold
        .filter(({ NAME, cost }) => canBeSpot('gcp', NAME) && (!cost || cost.hour_spot))
        .map(({ NAME, cost }) => [NAME, priceOrUnknown(cost?.hour_spot)]),
    },
  ]);
  const types = offered.map(({ NAME, CPUS, MEMORY_GB }): LoadedType => ({
    type: NAME,
    family: familyOf('gcp', NAME),
    vcpus: CPUS,
    memoryGiB: MEMORY_GB,
    gpus: Number(/gpu-(\d+)g/.exec(NAME)?.[1]) || instances.get(NAME)?.rtx6000,
  }));
  return { types, lists };
}
