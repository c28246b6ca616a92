import type { Machine } from './catalog.ts';
import { unique } from './collections.ts';
import { amountOf, isList, keyOf, labelOf, listed, valuesOf } from './constraints.ts';
import type { BoundConstraint, Constraint, Edit, ListConstraint } from './query.ts';

/** A change to one field that lets more machines in. */
export interface Widening {
  from: Constraint;
  to: Constraint;
  /** In the middle of a sentence: "allow arm64". */
  label: string;
  edits: Edit[];
}

export const widened = (constraints: Constraint[], widenings: Widening[]): Constraint[] =>
  constraints.map((constraint) => widenings.find(({ from }) => from === constraint)?.to ?? constraint);

/** Lets these values in, whether the field is a list of what is allowed or of what is shut out. */
export function allowing(from: ListConstraint, wanted: string[]): Widening | undefined {
  if (!from.write || !from.values) return undefined;
  const keys = new Set(wanted.map((value) => keyOf(from, value)));
  const isWanted = (value: string): boolean => keys.has(keyOf(from, value));
  const named = from.excludes ? from.values.filter(isWanted) : wanted;
  if (named.length === 0) return undefined;
  const values = from.excludes
    ? from.values.filter((value) => !isWanted(value))
    : unique([...from.values, ...wanted]);
  const verb = from.excludes ? 'stop excluding' : from.switchPath ? 'turn on' : 'allow';
  const words = listed(
    named.map((value) => labelOf(from, value)),
    'and',
    3,
  );
  return { from, to: { ...from, values }, label: `${verb} ${words}`, edits: from.write(values) };
}

export function lifting(from: ListConstraint): Widening | undefined {
  if (!from.lift) return undefined;
  return { from, to: { ...from, values: undefined }, label: `allow any ${from.title}`, edits: from.lift };
}

export function moving(from: BoundConstraint, bound: number | undefined): Widening | undefined {
  if (!from.write || bound === undefined) return undefined;
  const label = `${from.side === 'min' ? 'lower' : 'raise'} ${from.title} to ${amountOf(from, bound)}`;
  return { from, to: { ...from, bound }, label, edits: from.write(bound) };
}

/** The least change to a constraint that lets one machine in. */
export function admitting(constraint: Constraint, machine: Machine): Widening | undefined {
  if (!isList(constraint)) return moving(constraint, constraint.measure(machine));
  const values = valuesOf(constraint, machine);
  return allowing(constraint, constraint.excludes ? values : values.slice(0, 1));
}
