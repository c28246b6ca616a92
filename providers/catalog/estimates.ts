import { own } from '#core/json.ts';
import type { Capacity, Cloud, MachineType, Offer, PriceSource } from '#core/machines/catalog.ts';
import { HETZNER_BILLED_HOURS, HETZNER_DATE, HETZNER_LINES } from './facts/hetzner.ts';
import { RATES } from './facts/rates.ts';
import { isRareSize, unitsOf, type CloudRates } from './rates.ts';
import { canBeSpot } from './traits.ts';

/** A type's offer in one market. */
export type OfferAt = (region: string, capacity: Capacity) => Offer | undefined;

type Estimator = (type: MachineType) => OfferAt;

/** An estimate has no business showing more digits than these. */
const rounded = (price: number): number => Number(price.toPrecision(3));

function byRates({ date, basis, regions, families }: CloudRates): Estimator {
  const columns = new Map(Object.keys(regions).map((region, index) => [region, index]));
  const sourceOf = (name: string): PriceSource => ({ name, date, currency: 'USD', estimate: true });
  const sources = { 'on-demand': sourceOf(basis['on-demand']), spot: sourceOf(basis.spot) };
  return (type) => {
    const family = own(families, type.family);
    const [units, isRare, isSoldAsSpot] = [unitsOf(type), isRareSize(type), canBeSpot(type.cloud, type.type)];
    return (region, capacity) => {
      const letter = family?.[2][columns.get(region) ?? -1] ?? '+';
      const hasSpot = (letter === '#' || letter === '+') && isSoldAsSpot;
      if (letter === '.' || (capacity === 'spot' && !hasSpot)) return undefined;
      const column = capacity === 'spot' ? 1 : 0;
      const cents = (family?.[column] ?? 0) * (own(regions, region)?.[column] ?? 1) * units;
      return {
        region,
        capacity,
        confirmed: (letter === '#' || letter === 'o') && !isRare,
        hourly: cents > 0 ? rounded(cents / 100) : undefined,
        source: sources[capacity],
      };
    };
  };
}

const HETZNER_SOURCE: PriceSource = {
  name: 'Hetzner’s prices as third parties report them',
  date: HETZNER_DATE,
  currency: 'EUR',
  estimate: true,
};

const atHetzner: Estimator =
  ({ type, memoryGiB }) =>
  (region, capacity) => {
    const line = HETZNER_LINES.find(({ types, locations }) => types.test(type) && locations.includes(region));
    if (!line || capacity === 'spot') return undefined;
    const monthlyCap = line.rate && rounded(line.rate[0] + line.rate[1] * memoryGiB);
    const hourly = monthlyCap && rounded(monthlyCap / HETZNER_BILLED_HOURS);
    return { region, capacity, confirmed: true, hourly, monthlyCap, source: HETZNER_SOURCE };
  };

const ESTIMATORS: Record<Cloud, Estimator> = {
  aws: byRates(RATES.aws),
  gcp: byRates(RATES.gcp),
  azure: byRates(RATES.azure),
  hetzner: atHetzner,
};

/** What the built-in table says of a type's offers. It answers for any region, and for types that it has never seen. */
export const estimatesOf: Estimator = (type) => ESTIMATORS[type.cloud](type);
