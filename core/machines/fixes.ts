import type { Fix } from '../api/machines.ts';
import type { Machine } from './catalog.ts';
import { FEW_VALUES, nearestBound, smallestClash } from './clash.ts';
import { groupBy } from './collections.ts';
import { isList, without } from './constraints.ts';
import { countMatches, matchesAny, select, tally } from './match.ts';
import { byPrice } from './prices.ts';
import type { Constraint, Variety } from './query.ts';
import { shortfallsOf } from './variety.ts';
import {
  admitMachine,
  allowValues,
  labelFor,
  removeList,
  moveBound,
  widened,
  type Widening,
} from './widen.ts';

const MOST_FIXES = 4;

/** The order in which to suggest relaxing fields. Turning a cloud on needs credentials, so it comes last. */
const WILLINGNESS: Constraint['facet'][] = [
  'architecture',
  'capacity',
  'number',
  'other',
  'region',
  'family',
  'type',
  'cloud',
];

const editable = (constraints: Constraint[]): Constraint[] =>
  constraints
    .filter(({ write }) => write)
    .toSorted((a, b) => WILLINGNESS.indexOf(a.facet) - WILLINGNESS.indexOf(b.facet));

/** Changes to one field that are each enough by themselves. */
function singleChanges(machines: Machine[], others: Constraint[], field: Constraint): Widening[] {
  if (!isList(field)) return [moveBound(field, nearestBound(field, select(machines, others))) ?? []].flat();
  const counts = tally(machines, others, field);
  const isOpenEnded = field.facet !== 'architecture' && field.facet !== 'capacity' && !field.excludes;
  const lifted = isOpenEnded ? removeList(field) : undefined;
  // Picking one region out of forty on the user's behalf would be a guess.
  if (lifted && counts.size > FEW_VALUES) return [lifted];
  const best = [...counts]
    .toSorted(([, a], [, b]) => b - a)
    .map(([value]) => allowValues(field, [value]))
    .find((widening) => widening !== undefined);
  return [best, lifted].filter((widening) => widening !== undefined);
}

/** Where no one field is enough: relaxes one field of each clash, just enough for the cheapest machine. */
function jointChange(machines: Machine[], constraints: Constraint[], first: Constraint): Widening[] {
  const yielding = [first];
  for (;;) {
    const [next] = editable(smallestClash(machines, without(constraints, ...yielding)));
    if (!next) break;
    yielding.push(next);
  }
  const [cheapest] = select(machines, without(constraints, ...yielding)).toSorted(byPrice);
  if (!cheapest) return [];
  const target = { ...cheapest, offers: cheapest.offers.slice(0, 1) };
  return yielding
    .filter((constraint) => !matchesAny([target], [constraint]))
    .flatMap((constraint) => admitMachine(constraint, target) ?? []);
}

/** Ways out of a clash. Each is counted against the whole query, so none leads into another dead end. */
export function fixesFor(
  machines: Machine[],
  constraints: Constraint[],
  clash: Constraint[],
  varieties: Variety[] = [],
): Fix[] {
  const isVariedEnough = (widenings: Widening[]): boolean =>
    varieties.length === 0 ||
    shortfallsOf(select(machines, widened(constraints, widenings)), varieties).length === 0;
  const proposals = editable(clash).flatMap((field) => {
    const others = without(constraints, field);
    return matchesAny(machines, others)
      ? singleChanges(machines, others, field).map((widening) => [widening])
      : [jointChange(machines, constraints, field)];
  });
  const fixes = proposals
    .filter(isVariedEnough)
    .toSorted((a, b) => a.length - b.length)
    .map((widenings) => ({
      label: labelFor(widenings),
      count: countMatches(machines, widened(constraints, widenings)),
      edits: widenings.flatMap(({ edits }) => edits),
    }))
    .filter(({ count }) => count > 0);
  return [...groupBy(fixes, ({ label }) => label).values()].map(([fix]) => fix).slice(0, MOST_FIXES);
}
