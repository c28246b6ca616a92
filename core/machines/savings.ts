import type { Saving } from '../api/machines.ts';
import type { Machine, Offer } from './catalog.ts';
import { groupBy, unique } from './collections.ts';
import { isActive, isList, valuesOf, without } from './constraints.ts';
import { matchesAny, select } from './match.ts';
import { isPriced, quotesOf, sizeOf, typePrice, type Quote } from './prices.ts';
import type { Constraint, ListConstraint } from './query.ts';
import { allowValues, labelFor, widened, type Widening } from './widen.ts';

const LEAST_PERCENT = 3;

const CATCHES: Record<Saving['id'], string> = {
  arm: 'Every image that can land on these nodes needs an arm64 build.',
  spot: 'The cloud can take a spot node back at two minutes’ notice or less.',
  newer: 'Reservations and commitments for the present family do not carry over.',
};

type OfferTest = (offer: Offer) => boolean;

/** An estimated spot price is often further off than one family is from another. */
const isSteady: OfferTest = ({ capacity, source }) => capacity === 'on-demand' || !source.estimate;

interface Swap {
  from: Quote;
  to: Quote;
  /** The share of the price that is saved. */
  saved: number;
}

function cheapestBySize(machines: Machine[], counts: OfferTest): Map<string, Quote> {
  const sizes = [...groupBy(quotesOf(machines, counts), sizeOf)];
  return new Map(
    sizes.map(([size, quotes]) => [size, quotes.reduce((a, b) => (b.offer.hourly < a.offer.hourly ? b : a))]),
  );
}

/** What a definition allows now, against which each saving is measured. */
interface Baseline {
  machines: Machine[];
  constraints: Constraint[];
  matches: Machine[];
  /** The offers that are compared. */
  counts: OfferTest;
  cheapest: Map<string, Quote>;
}

/** Each size that matches now against its cheapest equivalent among `newcomers`, least saved first. */
function swapsTo({ cheapest, counts }: Baseline, newcomers: Machine[]): Swap[] {
  return [...cheapestBySize(newcomers, counts)]
    .flatMap(([size, to]) => {
      const from = cheapest.get(size);
      return from ? [{ from, to, saved: 1 - to.offer.hourly / from.offer.hourly }] : [];
    })
    .toSorted((a, b) => a.saved - b.saved);
}

const median = (swaps: Swap[]): Swap | undefined => swaps[Math.floor((swaps.length - 1) / 2)];

function savingOf(widenings: (Widening | undefined)[], swaps: Swap[], id: Saving['id']): Saving | undefined {
  const possible = widenings.filter((widening) => widening !== undefined);
  const typical = median(swaps);
  if (!typical || possible.length < widenings.length) return undefined;
  const percent = Math.round(typical.saved * 100);
  if (percent < LEAST_PERCENT) return undefined;
  // The smallest size that saves about as much makes a more familiar example than the median itself.
  const example = swaps
    .filter(({ saved }) => Math.abs(saved - typical.saved) < 0.02)
    .reduce((a, b) => (b.from.offer.hourly < a.from.offer.hourly ? b : a));
  return {
    id,
    label: labelFor(possible),
    percent,
    example: { from: typePrice(example.from), to: typePrice(example.to) },
    catch: CATCHES[id],
    edits: possible.flatMap(({ edits }) => edits),
  };
}

const fieldsOf = ({ constraints }: Baseline, ...facets: ListConstraint['facet'][]): ListConstraint[] =>
  constraints.filter(isList).filter((field) => facets.includes(field.facet) && isActive(field));

const namingField = (baseline: Baseline): ListConstraint | undefined =>
  fieldsOf(baseline, 'family', 'type').find(({ excludes }) => !excludes);

/** Of these candidates, the family that saves most, and the names that the field needs for it. */
function bestFamily(baseline: Baseline, field: ListConstraint, candidates: Machine[]) {
  const [best] = [...groupBy(candidates, ({ cloud, family }) => `${cloud} ${family}`).values()]
    .map((family) => swapsTo(baseline, family))
    .toSorted((a, b) => (median(b)?.saved ?? -Infinity) - (median(a)?.saved ?? -Infinity));
  const swaps = best ?? [];
  const names = unique(swaps.flatMap(({ to }) => valuesOf(field, to.machine).slice(0, 1)));
  return { swaps, widening: allowValues(field, names) };
}

function armSaving(baseline: Baseline): Saving | undefined {
  const { machines, constraints, matches } = baseline;
  const [field] = fieldsOf(baseline, 'architecture');
  if (!field || matches.some(({ architecture }) => architecture === 'arm64')) return undefined;
  const arm = machines.filter(({ architecture }) => architecture === 'arm64');
  const [sample] = arm;
  const widening = sample && allowValues(field, valuesOf(field, sample).slice(0, 1));
  if (!widening) return undefined;
  const withArm = widened(constraints, [widening]);
  const naming = namingField(baseline);
  if (!naming || matchesAny(arm, withArm)) {
    return savingOf([widening], swapsTo(baseline, select(arm, withArm)), 'arm');
  }
  const family = bestFamily(baseline, naming, select(arm, without(withArm, naming)));
  return savingOf([widening, family.widening], family.swaps, 'arm');
}

function spotSaving(baseline: Baseline): Saving | undefined {
  const [field] = fieldsOf(baseline, 'capacity');
  if (!field || field.values?.includes('spot') !== Boolean(field.excludes)) return undefined;
  const widening = allowValues(field, ['spot']);
  if (!widening) return undefined;
  const onlySpot: Constraint = { facet: 'capacity', title: field.title, values: ['spot'] };
  const spot = select(baseline.machines, [...widened(baseline.constraints, [widening]), onlySpot]);
  return savingOf([widening], swapsTo({ ...baseline, counts: isPriced }, spot), 'spot');
}

function newerFamilySaving(baseline: Baseline): Saving | undefined {
  const field = namingField(baseline);
  if (!field) return undefined;
  const lineOf = ({ cloud, line }: Machine): string => `${cloud} ${line}`;
  const newest = new Map(
    [...groupBy(baseline.matches, lineOf)].map(([line, members]) => [
      line,
      Math.max(...members.map(({ generation = 0 }) => generation)),
    ]),
  );
  const newer = baseline.machines.filter(
    (machine) => (machine.generation ?? 0) > (newest.get(lineOf(machine)) ?? Infinity),
  );
  const family = bestFamily(baseline, field, select(newer, without(baseline.constraints, field)));
  return savingOf([family.widening], family.swaps, 'newer');
}

/** Edits that let in cheaper equivalents of what matches now, the greatest saving first. */
export function savingsFor(machines: Machine[], constraints: Constraint[], matches: Machine[]): Saving[] {
  const counts = matches.some(({ offers }) => offers.some(isSteady)) ? isSteady : isPriced;
  const baseline = { machines, constraints, matches, counts, cheapest: cheapestBySize(matches, counts) };
  return [armSaving(baseline), spotSaving(baseline), newerFamilySaving(baseline)]
    .filter((saving) => saving !== undefined)
    .toSorted((a, b) => b.percent - a.percent);
}
