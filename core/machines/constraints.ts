import { own } from '../json.ts';
import { joinWords } from '../validation/wording.ts';
import { CLOUD_TITLES, type Machine, type MachineType } from './catalog.ts';
import { unique } from './collections.ts';
import type { Market } from './markets.ts';
import type { BoundConstraint, Constraint, ListConstraint } from './query.ts';

export const isList = (constraint: Constraint): constraint is ListConstraint => constraint.facet !== 'number';

export const isActive = (constraint: Constraint): boolean =>
  !isList(constraint) || constraint.values !== undefined;

export const without = (constraints: Constraint[], ...dropped: Constraint[]): Constraint[] =>
  constraints.filter((constraint) => !dropped.includes(constraint));

/** A region that no field of the definition sets. */
export const inRegion = (region: string): ListConstraint => ({
  facet: 'region',
  title: 'region',
  values: [region],
});

export function offerFacet({ facet }: Constraint): 'region' | 'capacity' | undefined {
  return facet === 'region' || facet === 'capacity' ? facet : undefined;
}

function valuesOfType({ facet, read }: ListConstraint, machine: MachineType): string[] {
  if (read) return read(machine);
  return facet === 'other' || facet === 'region' || facet === 'capacity' ? [] : [machine[facet]];
}

/** The values of the constraint's field that would let this machine in. The usual spelling comes first. */
export function valuesOf(constraint: ListConstraint, machine: Machine): string[] {
  const facet = offerFacet(constraint);
  return facet ? unique(machine.offers.map((offer) => offer[facet])) : valuesOfType(constraint, machine);
}

export const keyOf = ({ normalise }: ListConstraint, value: string): string => normalise?.(value) ?? value;

function membership(constraint: ListConstraint): (value: string) => boolean {
  const keys = new Set(constraint.values?.map((value) => keyOf(constraint, value)));
  return (value) => keys.has(keyOf(constraint, value));
}

export function typeTest(constraint: Constraint): (machine: MachineType) => boolean {
  const { unknownFor } = constraint;
  const passes = factTest(constraint);
  return unknownFor ? (machine) => unknownFor(machine) || passes(machine) : passes;
}

function factTest(constraint: Constraint): (machine: MachineType) => boolean {
  if (!isList(constraint)) return (machine) => isWithinBound(constraint, constraint.measure(machine));
  const isNamed = membership(constraint);
  return (machine) => valuesOfType(constraint, machine).some(isNamed) !== Boolean(constraint.excludes);
}

export function offerTest(constraint: ListConstraint): (market: Market) => boolean {
  const named = new Set(constraint.values);
  const allows = (value: string): boolean => named.has(value) !== Boolean(constraint.excludes);
  if (constraint.facet === 'region') return ({ region }) => allows(region);
  const [onDemand, spot] = [allows('on-demand'), allows('spot')];
  return ({ capacity }) => (capacity === 'spot' ? spot : onDemand);
}

function isWithinBound({ side, bound }: BoundConstraint, value: number | undefined): boolean {
  return value !== undefined && (side === 'min' ? value >= bound : value <= bound);
}

export function labelOf(constraint: ListConstraint, value: string): string {
  const cloud = constraint.facet === 'cloud' ? own<string>(CLOUD_TITLES, value) : undefined;
  return constraint.label?.(value) ?? cloud ?? value;
}

export const listed = (words: string[], conjunction: 'and' | 'or', most = 4): string =>
  joinWords(words, conjunction, most);

export const amountOf = ({ unit }: BoundConstraint, amount: number): string =>
  unit ? `${amount} ${unit}` : String(amount);

/** "architecture amd64 (the default)", "maximum memory 8 GiB". */
export function describe(constraint: Constraint): string {
  const origin = constraint.origin ? ` (${constraint.origin})` : '';
  if (!isList(constraint)) return `${constraint.title} ${amountOf(constraint, constraint.bound)}${origin}`;
  if (constraint.phrase) return constraint.phrase + origin;
  const labels = constraint.values?.map((value) => labelOf(constraint, value)) ?? [];
  if (constraint.switchPath) {
    return labels.length > 0
      ? `only ${listed(labels, 'and')} turned on`
      : `every ${constraint.title} turned off`;
  }
  if (labels.length === 0) return `an empty list for ${constraint.title}${origin}`;
  return `${constraint.title} ${constraint.excludes ? 'other than ' : ''}${listed(labels, 'or')}${origin}`;
}

/** "AWS is off", for the values that are each behind a switch. */
export function switchedOff(constraint: ListConstraint, values: string[]): string {
  const labels = values.map((value) => labelOf(constraint, value));
  return `${listed(labels, 'and')} ${labels.length === 1 ? 'is' : 'are'} off`;
}
