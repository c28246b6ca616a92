import type { Machine, MachineType } from '../machines/catalog.ts';
import { smallestClash } from '../machines/clash.ts';
import { unique } from '../machines/collections.ts';
import { describe, isActive, isList, keyOf, listed, valuesOf, without } from '../machines/constraints.ts';
import { countMatches, matchesAny, tally } from '../machines/match.ts';
import type { Outcome } from '../machines/outcome.ts';
import type { Constraint, ListConstraint } from '../machines/query.ts';
import type { Translation } from './translation.ts';

export interface MachineChoice {
  what: 'architecture' | 'capacity' | 'family';
  value: string;
}

/** The machines that a choice is about, and all the others, each as a constraint. */
interface Sides {
  chosen: ListConstraint;
  others: ListConstraint;
}

const fieldsOf = (constraints: Constraint[], facet: ListConstraint['facet']): ListConstraint[] =>
  constraints.filter(isList).filter((field) => field.facet === facet);

function sidesOf({ what, value }: MachineChoice, constraints: Constraint[]): Sides {
  const chosen: ListConstraint = { facet: what, title: what, values: [value] };
  if (what === 'family') {
    // In the catalogue's spelling or in the provider's.
    const spelling = fieldsOf(constraints, what).find(({ read }) => read);
    chosen.read = (machine) => [machine.family, ...(spelling?.read?.(machine).slice(0, 1) ?? [])];
    chosen.normalise = (name) => name.toLowerCase();
  }
  return { chosen, others: { ...chosen, excludes: true } };
}

/** How `field` usually spells the machines that pass `tests`. */
function namesFor(machines: Machine[], field: ListConstraint, ...tests: Constraint[]): string[] {
  const { read } = field;
  const usual = { ...field, read: read && ((machine: MachineType) => read(machine).slice(0, 1)) };
  return [...tally(machines, tests, usual).keys()];
}

/** The field's values, less every one that a machine on this side answers to. */
function valuesApartFrom(machines: Machine[], field: ListConstraint, side: ListConstraint): string[] {
  const taken = new Set([...tally(machines, [side], field).keys()].map((name) => keyOf(field, name)));
  return (field.values ?? []).filter((name) => !taken.has(keyOf(field, name)));
}

const keepsOthers = (machines: Machine[], { others }: Sides, from: Constraint, to: Constraint): boolean =>
  countMatches(machines, [from, others]) === countMatches(machines, [to, others]);

function unknownChoice({ what, value }: MachineChoice): Translation {
  return { refusal: `The catalogue has no machine of the ${what} ${value} for this definition's cloud.` };
}

/** Lets the chosen machines in, and neither adds nor removes any other. */
export function allowMachines({ machines, constraints }: Outcome, choice: MachineChoice): Translation {
  const sides = sidesOf(choice, constraints);
  const offered = countMatches(machines, [sides.chosen]);
  if (offered === 0) return unknownChoice(choice);

  const barring = fieldsOf(constraints, choice.what).filter(
    (field) => countMatches(machines, [field, sides.chosen]) < offered,
  );
  const edits = [];
  // Last first, so that removing a list's item does not move the next one to edit.
  for (const field of barring.toReversed()) {
    const values = field.excludes
      ? valuesApartFrom(machines, field, sides.chosen)
      : unique([...(field.values ?? []), ...namesFor(machines, field, sides.chosen)]);
    const written = field.write?.(values) ?? [];
    if (written.length === 0) return { refusal: `It is held to ${describe(field)}, which it cannot change.` };
    if (!keepsOthers(machines, sides, field, { ...field, values }))
      return { refusal: `Lifting ${describe(field)} would let in more than ${choice.value}.` };
    edits.push(...written);
  }

  const remaining = [...without(constraints, ...barring), sides.chosen];
  const obstacles = without(smallestClash(machines, remaining), sides.chosen).map(describe);
  if (obstacles.length > 0)
    return { edits, caveat: `No ${choice.value} machine fits its ${listed(obstacles, 'and')}.` };
  return { edits, note: `It already allows ${choice.value}.` };
}

/** The values with which `field` would shut the chosen machines out. */
function valuesWithout(machines: Machine[], field: ListConstraint, { chosen, others }: Sides): string[] {
  if (field.excludes) return unique([...(field.values ?? []), ...namesFor(machines, field, chosen)]);
  if (field.values) return valuesApartFrom(machines, field, chosen);
  // A list of every other family would also shut out those that come later.
  return field.facet === 'family' ? [] : namesFor(machines, field, others);
}

/** Shuts the chosen machines out, and no other. */
export function forbidMachines({ machines, constraints }: Outcome, choice: MachineChoice): Translation {
  const sides = sidesOf(choice, constraints);
  if (!matchesAny(machines, [sides.chosen])) return unknownChoice(choice);

  const own = fieldsOf(constraints, choice.what);
  const types = choice.what === 'capacity' ? [] : fieldsOf(constraints, 'type');
  const naming = [...own, ...types].filter((field) => isActive(field) && !field.excludes);
  if (!matchesAny(machines, [...own, ...naming, sides.chosen]))
    return { edits: [], note: `It already allows no ${choice.value}.` };
  if (!matchesAny(machines, [...constraints, sides.others]))
    return { refusal: `Without ${choice.value} it would allow no machine.` };

  // A field that is in use comes before one that would have to be set.
  for (const field of [...naming, ...own.filter(isActive), ...own]) {
    const values = valuesWithout(machines, field, sides);
    // An empty list would mean "any".
    const isExact = values.length > 0 && keepsOthers(machines, sides, field, { ...field, values });
    const edits = isExact ? (field.write?.(values) ?? []) : [];
    if (edits.length > 0) return { edits, caveat: uncheckedTypes(machines, field) };
  }
  return { refusal: `None of its fields can shut out ${choice.value} alone.` };
}

function uncheckedTypes(machines: Machine[], field: ListConstraint): string | undefined {
  if (field.facet !== 'type') return undefined;
  const known = new Set(machines.flatMap((machine) => valuesOf(field, machine)));
  const unknown = field.values?.filter((type) => !known.has(type)) ?? [];
  return unknown.length > 0 ? `Left in, as the catalogue lacks them: ${listed(unknown, 'and')}.` : undefined;
}
