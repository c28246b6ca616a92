import type { MachineSummary, Reason } from '../api/machines.ts';
import type { Machine, PriceSource } from './catalog.ts';
import { clashesOf, reasonFor } from './clash.ts';
import { isActive, offerFacet } from './constraints.ts';
import { select } from './match.ts';
import { summarisePrices } from './prices.ts';
import type { AnsweredType, Constraint, MachineQuery } from './query.ts';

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
}

export function evaluate(catalog: Machine[], query: MachineQuery): Outcome {
  const { clouds, location, answer } = query;
  const families = query.families && new Set(query.families);
  const machines = catalog.filter(
    ({ cloud, family }) => clouds.includes(cloud) && (families?.has(family) ?? true),
  );
  const constraints = [...query.constraints];
  if (location?.region !== undefined) {
    constraints.push({ facet: 'region', title: 'region', values: [location.region] });
  }
  if (!answer || !('types' in answer)) {
    return { query, machines, constraints, matches: select(machines, constraints), strangers: [] };
  }

  // The provider decides the types; the catalogue still says where they are sold and for how much.
  const unmatched = new Map(answer.types.map((answered) => [answered.type, answered]));
  const named = machines.filter(({ type }) => unmatched.has(type));
  const matches = select(named, constraints.filter(offerFacet));
  for (const { type } of matches) unmatched.delete(type);
  const strangers = [...unmatched.values()];
  return { query, machines, constraints, matches, strangers, answeredBy: answer.provider };
}

export const typesOf = ({ matches, strangers }: Outcome): string[] =>
  [...matches, ...strangers].map(({ type }) => type);

/** Empty when something matches. */
export const clashesIn = (outcome: Outcome): Constraint[][] =>
  typesOf(outcome).length > 0 ? [] : clashesOf(outcome.machines, outcome.constraints);

export function reasonsFor(outcome: Outcome, clashes: Constraint[][]): Reason[] {
  if (typesOf(outcome).length > 0) return [];
  if (clashes.length > 0) return clashes.map((clash) => reasonFor(outcome.machines, clash));
  // The provider found nothing where the catalogue does: the cause is likeliest among what we could not apply.
  const { notApplied, constraints } = outcome.query;
  const suspects = notApplied.length > 0 ? notApplied : constraints.filter(isActive);
  const message = `${outcome.answeredBy ?? 'The catalogue'} finds no machine for these filters.`;
  return [{ paths: suspects.flatMap(({ path }) => path ?? []), message }];
}

export function summarise({ query, matches, strangers, answeredBy }: Outcome): MachineSummary {
  const sources = new Set<PriceSource>();
  for (const { offers } of matches) {
    for (const { hourly, source } of offers) if (hourly !== undefined) sources.add(source);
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
