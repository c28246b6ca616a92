import type { Machine, Offer } from './catalog.ts';
import { isActive, isList, offerFacet, offerTest, typeTest, valuesOf } from './constraints.ts';
import type { Constraint, ListConstraint } from './query.ts';

function allOf<Item>(tests: ((item: Item) => boolean)[]): ((item: Item) => boolean) | undefined {
  return tests.length === 0 ? undefined : tests.reduce((a, b) => (item) => a(item) && b(item));
}

/** Types are few and offers many, so each constraint is asked at its own level. */
function compile(constraints: Constraint[]) {
  const active = constraints.filter(isActive);
  return {
    admitsType: allOf<Machine>(active.filter((constraint) => !offerFacet(constraint)).map(typeTest)),
    admitsOffer: allOf<Offer>(active.filter(isList).filter(offerFacet).map(offerTest)),
  };
}

function matcher(constraints: Constraint[]): (machine: Machine) => boolean {
  const { admitsType = () => true, admitsOffer = () => true } = compile(constraints);
  return (machine) => admitsType(machine) && machine.offers.some(admitsOffer);
}

/** The machines that satisfy every constraint, each with only the offers that do. */
export function select(machines: Machine[], constraints: Constraint[]): Machine[] {
  const { admitsType, admitsOffer } = compile(constraints);
  const types = admitsType ? machines.filter(admitsType) : machines;
  const narrowed = admitsOffer
    ? types.map((machine) => ({ ...machine, offers: machine.offers.filter(admitsOffer) }))
    : types;
  return narrowed.filter(({ offers }) => offers.length > 0);
}

export const matchesAny = (machines: Machine[], constraints: Constraint[]): boolean =>
  machines.some(matcher(constraints));

export const countMatches = (machines: Machine[], constraints: Constraint[]): number =>
  machines.filter(matcher(constraints)).length;

/** For each value of `field`, how many types have it among those that satisfy `constraints`. */
export function tally(
  machines: Machine[],
  constraints: Constraint[],
  field: ListConstraint,
): Map<string, number> {
  const facet = offerFacet(field);
  if (facet) return tallyOffers(machines, constraints, facet);
  const counts = new Map<string, number>();
  for (const machine of machines.filter(matcher(constraints))) {
    for (const value of valuesOf(field, machine)) counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return counts;
}

/** This loop sees every offer of the catalogue several times a keystroke, so it allocates nothing for one. */
function tallyOffers(
  machines: Machine[],
  constraints: Constraint[],
  facet: 'region' | 'capacity',
): Map<string, number> {
  const { admitsType, admitsOffer } = compile(constraints);
  const counts = new Map<string, { count: number; last: Machine }>();
  for (const machine of admitsType ? machines.filter(admitsType) : machines) {
    for (const offer of machine.offers) {
      const value = facet === 'region' ? offer.region : offer.capacity;
      const entry = counts.get(value);
      if (entry?.last === machine || admitsOffer?.(offer) === false) continue;
      if (entry) {
        entry.count += 1;
        entry.last = machine;
      } else counts.set(value, { count: 1, last: machine });
    }
  }
  return new Map([...counts].map(([value, { count }]) => [value, count]));
}
