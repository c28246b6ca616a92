import type { MachineSummary, Reason } from '../api/machines.ts';
import { counted } from '../form/words.ts';
import { isWithin, type Pointer } from '../pointer.ts';
import type { Machine, PriceSource } from './catalog.ts';
import { clashesOf, reasonFor } from './clash.ts';
import { inRegion, isActive, isList, offerFacet, typeTest } from './constraints.ts';
import { select } from './match.ts';
import { summarisePrices } from './prices.ts';
import type { AnsweredType, Constraint, MachineQuery, UnappliedFilter } from './query.ts';
import { shortfallReason, shortfallsOf, type Shortfall } from './variety.ts';

/** What a query comes to against a catalogue. */
export interface Outcome {
  query: MachineQuery;
  /** Everything that the kind could use. */
  machines: Machine[];
  /** The query's own, and the one that its location makes. */
  constraints: Constraint[];
  matches: Machine[];
  /** Types in the provider's answer that the catalogue does not offer. */
  strangers: AnsweredType[];
  answeredBy?: string;
  /** The filters that neither the catalogue nor the provider applied. */
  notApplied: UnappliedFilter[];
  /** With any of these, nothing matches although some types pass every constraint. */
  shortfalls: Shortfall[];
}

export function evaluate(catalog: Machine[], query: MachineQuery): Outcome {
  const { clouds, location, answer } = query;
  const families = query.families && new Set(query.families);
  const machines = catalog.filter(
    ({ cloud, family }) => clouds.includes(cloud) && (families?.has(family) ?? true),
  );
  const constraints = [...query.constraints];
  if (location?.region !== undefined) constraints.push(inRegion(location.region));
  const basis = { query, machines, constraints };
  if (!answer || !('types' in answer)) {
    const passing = select(machines, constraints);
    const shortfalls = shortfallsAmong(machines, passing, query);
    const notApplied = [...query.notApplied, ...unchecked(passing, constraints)];
    return { ...basis, matches: shortfalls.length > 0 ? [] : passing, strangers: [], notApplied, shortfalls };
  }

  const wasAsked = ({ path = '' }: { path?: Pointer }): boolean => isWithin(path, answer.about ?? '');
  const unasked = constraints.filter((each) => isActive(each) && !offerFacet(each) && !wasAsked(each));
  // The provider decides the types; the catalogue still says where they are sold and for how much.
  const unmatched = new Map(narrowed(answer.types, machines, unasked).map((each) => [each.type, each]));
  const named = machines.filter(({ type }) => unmatched.has(type));
  const matches = select(named, constraints.filter(offerFacet));
  for (const { type } of matches) unmatched.delete(type);
  return {
    ...basis,
    matches,
    strangers: [...unmatched.values()],
    answeredBy: answer.provider,
    notApplied: query.notApplied.filter((filter) => !wasAsked(filter)),
    shortfalls: [],
  };
}

/** A type counts with every way in which it is sold, also those that the constraints rule out. */
function shortfallsAmong(
  machines: Machine[],
  passing: Machine[],
  { varieties = [] }: MachineQuery,
): Shortfall[] {
  if (varieties.length === 0) return [];
  const types = new Set(passing.map(({ type }) => type));
  return shortfallsOf(
    machines.filter(({ type }) => types.has(type)),
    varieties,
  );
}

/** The constraints that some matches passed only because the catalogue lacks the data. */
function unchecked(matches: Machine[], constraints: Constraint[]): UnappliedFilter[] {
  return constraints.filter(isActive).flatMap(({ path = '', title, unknownFor }) => {
    const count = unknownFor ? matches.filter(unknownFor).length : 0;
    return count > 0 ? [{ path, title: `${title} for ${counted(count, 'newer type')}` }] : [];
  });
}

/** Of a type that the catalogue lacks only the name is known, so only a list of names can shut it out. */
function narrowed(types: AnsweredType[], machines: Machine[], constraints: Constraint[]): AnsweredType[] {
  const known = new Map(machines.map((machine) => [machine.type, machine]));
  const tests = constraints.map(typeTest);
  const lists = constraints.filter(isList).filter(({ facet }) => facet === 'type');
  return types.filter(({ type }) => {
    const machine = known.get(type);
    return machine
      ? tests.every((admits) => admits(machine))
      : lists.every(({ values, excludes = false }) => values?.includes(type) !== excludes);
  });
}

export const typesOf = ({ matches, strangers }: Outcome): string[] =>
  [...matches, ...strangers].map(({ type }) => type);

/** Empty when something matches. */
export const clashesIn = (outcome: Outcome): Constraint[][] =>
  typesOf(outcome).length > 0 ? [] : clashesOf(outcome.machines, outcome.constraints);

export function reasonsFor(outcome: Outcome, clashes: Constraint[][]): Reason[] {
  if (typesOf(outcome).length > 0) return [];
  if (outcome.shortfalls.length > 0) return outcome.shortfalls.map(shortfallReason);
  if (clashes.length > 0) return clashes.map((clash) => reasonFor(outcome.machines, clash));
  // The provider found nothing where the catalogue does: the cause is likeliest among what we could not apply.
  const { notApplied, constraints } = outcome.query;
  const suspects = notApplied.length > 0 ? notApplied : constraints.filter(isActive);
  const message = `${outcome.answeredBy ?? 'The catalogue'} finds no machine for these filters.`;
  return [{ paths: suspects.flatMap(({ path }) => path ?? []), message }];
}

export function summarise({ query, matches, strangers, answeredBy }: Outcome): MachineSummary {
  const sources = new Set<PriceSource>();
  let last: PriceSource | undefined;
  for (const { offers } of matches) {
    // Consecutive offers mostly share a source, and comparing with the last is cheaper than a set lookup.
    for (const { hourly, source } of offers)
      if (hourly !== undefined && source !== last) sources.add((last = source));
  }
  const unconfirmed = matches.filter(({ offers }) => !offers.some(({ confirmed }) => confirmed));
  return {
    total: matches.length + strangers.length,
    unconfirmed: answeredBy ? 0 : unconfirmed.length,
    prices: summarisePrices(matches, query.limit),
    sources: [...sources],
    limit: query.limit,
  };
}
