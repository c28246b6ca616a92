import type { Machine } from './catalog.ts';
import { groupBy } from './collections.ts';
import { isActive, isList, offerFacet, offerTest, typeTest, valuesOf } from './constraints.ts';
import { marketsOf, type Market } from './markets.ts';
import type { Constraint, ListConstraint } from './query.ts';

type Test<Item> = (item: Item) => boolean;

const ANY = (): boolean => true;

const allOf = <Item>(tests: Test<Item>[]): Test<Item> =>
  tests.length === 0 ? ANY : tests.reduce((a, b) => (item) => a(item) && b(item));

/** There are far more offers than types, so a constraint on types is tested once for each type. */
function compile(constraints: Constraint[]): { admitsType: Test<Machine>; admitsMarket: Test<Market> } {
  const active = constraints.filter(isActive);
  return {
    admitsType: allOf(active.filter((constraint) => !offerFacet(constraint)).map(typeTest)),
    admitsMarket: allOf(active.filter(isList).filter(offerFacet).map(offerTest)),
  };
}

/** The machines that satisfy every constraint, each with only the offers that do. */
export function select(machines: Machine[], constraints: Constraint[]): Machine[] {
  const { admitsType, admitsMarket } = compile(constraints);
  const narrow = (machine: Machine): Machine =>
    admitsMarket === ANY ? machine : { ...machine, offers: machine.offers.filter(admitsMarket) };
  return machines
    .filter(admitsType)
    .map(narrow)
    .filter(({ offers }) => offers.length > 0);
}

/** Marks, by position, the machines that are offered in any of these markets. */
function offeredIn(markets: { positions: number[] }[], machines: Machine[]): Uint8Array {
  const marks = new Uint8Array(machines.length);
  for (const { positions } of markets) for (const position of positions) marks[position] = 1;
  return marks;
}

/** As `select`, but far cheaper, since the offers are not narrowed. */
function matching(machines: Machine[], constraints: Constraint[]): Machine[] {
  const { admitsType, admitsMarket } = compile(constraints);
  if (admitsMarket === ANY)
    return machines.filter((machine) => machine.offers.length > 0 && admitsType(machine));
  const offered = offeredIn(marketsOf(machines).filter(admitsMarket), machines);
  return machines.filter((machine, position) => offered[position] === 1 && admitsType(machine));
}

export const countMatches = (machines: Machine[], constraints: Constraint[]): number =>
  matching(machines, constraints).length;

export const matchesAny = (machines: Machine[], constraints: Constraint[]): boolean =>
  countMatches(machines, constraints) > 0;

/** For each value of `field`, how many types have it among those that satisfy `constraints`. */
export function tally(
  machines: Machine[],
  constraints: Constraint[],
  field: ListConstraint,
): Map<string, number> {
  const counts = new Map<string, number>();
  const facet = offerFacet(field);
  if (!facet) {
    for (const machine of matching(machines, constraints)) {
      for (const value of valuesOf(field, machine)) counts.set(value, (counts.get(value) ?? 0) + 1);
    }
    return counts;
  }
  const { admitsType, admitsMarket } = compile(constraints);
  const admitted = machines.map(admitsType);
  for (const [value, markets] of groupBy(
    marketsOf(machines).filter(admitsMarket),
    (market) => market[facet],
  )) {
    const offered = offeredIn(markets, machines);
    let count = 0;
    for (let position = 0; position < offered.length; position++)
      if (offered[position] && admitted[position]) count++;
    if (count > 0) counts.set(value, count);
  }
  return counts;
}
