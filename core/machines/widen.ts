import { capitalise } from '../form/words.ts';
import type { Machine } from './catalog.ts';
import { groupBy, unique } from './collections.ts';
import { amountOf, isList, keyOf, labelOf, listed, valuesOf } from './constraints.ts';
import type { BoundConstraint, Constraint, Edit, ListConstraint } from './query.ts';

/** A change to one field that lets more machines in. */
export interface Widening {
  from: Constraint;
  to: Constraint;
  /** The change in words: "allow" and "arm64". */
  verb: string;
  object: string;
  edits: Edit[];
}

export const widened = (constraints: Constraint[], widenings: Widening[]): Constraint[] =>
  constraints.map((constraint) => widenings.find(({ from }) => from === constraint)?.to ?? constraint);

/** "Allow arm64 and c6g", "Allow spot, and turn on AWS". */
export function labelFor(widenings: Widening[]): string {
  const clauses = [...groupBy(widenings, ({ verb }) => verb)].map(
    ([verb, alike]) =>
      `${verb} ${listed(
        alike.map(({ object }) => object),
        'and',
        Infinity,
      )}`,
  );
  return capitalise(clauses.join(', and '));
}

/** Lets these values in, whether the field is a list of what is allowed or of what is shut out. */
export function allowValues(from: ListConstraint, wanted: string[]): Widening | undefined {
  if (!from.write || !from.values) return undefined;
  const keys = new Set(wanted.map((value) => keyOf(from, value)));
  const isWanted = (value: string): boolean => keys.has(keyOf(from, value));
  const named = from.excludes ? from.values.filter(isWanted) : wanted;
  if (named.length === 0) return undefined;
  const values = from.excludes
    ? from.values.filter((value) => !isWanted(value))
    : unique([...from.values, ...wanted]);
  const verb = from.excludes ? 'stop excluding' : from.switchPath ? 'turn on' : 'allow';
  const object = listed(
    named.map((value) => labelOf(from, value)),
    'and',
    3,
  );
  return { from, to: { ...from, values }, verb, object, edits: from.write(values) };
}

export function removeList(from: ListConstraint): Widening | undefined {
  if (!from.lift) return undefined;
  return {
    from,
    to: { ...from, values: undefined },
    verb: 'allow',
    object: `any ${from.title}`,
    edits: from.lift,
  };
}

export function moveBound(from: BoundConstraint, bound: number | undefined): Widening | undefined {
  if (!from.write || bound === undefined) return undefined;
  const verb = from.side === 'min' ? 'lower' : 'raise';
  const object = `${from.title} to ${amountOf(from, bound)}`;
  return { from, to: { ...from, bound }, verb, object, edits: from.write(bound) };
}

/** The least change to a constraint that lets one machine in. */
export function admitMachine(constraint: Constraint, machine: Machine): Widening | undefined {
  if (!isList(constraint)) return moveBound(constraint, constraint.measure(machine));
  const values = valuesOf(constraint, machine);
  return allowValues(constraint, constraint.excludes ? values : values.slice(0, 1));
}
