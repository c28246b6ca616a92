import type { OptionNote } from '../api/machines.ts';
import type { Issue } from '../issue.ts';
import type { Machine } from './catalog.ts';
import { describe, isActive, isList, keyOf, labelOf, listed, switchedOff, without } from './constraints.ts';
import { tally } from './match.ts';
import type { Constraint, ListConstraint } from './query.ts';

type Notes = Map<string, OptionNote>;

/** Says why the values that `other` leaves no machine for are out, and nothing of the rest. */
function refusals(
  machines: Machine[],
  field: ListConstraint,
  other: Constraint,
): (value: string) => string | undefined {
  const left = tally(machines, [other], field);
  if (!isList(other) || !other.switchPath) {
    const reason = `Ruled out by ${describe(other)}`;
    return (value) => (left.has(value) ? undefined : reason);
  }
  const off = [...tally(machines, [], other).keys()]
    .filter((name) => !other.values?.includes(name))
    .map((name) => ({ name, brings: tally(machines, [{ ...other, values: [name] }], field) }));
  return (value) => {
    if (left.has(value)) return undefined;
    return switchedOff(
      other,
      off.filter(({ brings }) => brings.has(value)).map(({ name }) => name),
    );
  };
}

/** For every value of a field, how many types it would bring while the other fields stay as they are. */
function notesFor(machines: Machine[], constraints: Constraint[], field: ListConstraint): Notes {
  const others = without(constraints, field).filter(isActive);
  const counts = tally(machines, others, field);
  const notes: Notes = new Map([...counts].map(([value, count]) => [value, { count }]));
  const known = others.length === 0 ? counts : tally(machines, [], field);
  let unexplained = [...known.keys()].filter((value) => !counts.has(value));
  // If a cloud is off, that is the reason given, even where a filter excludes the value too.
  for (const other of others.toSorted((a, b) => Number(b.facet === 'cloud') - Number(a.facet === 'cloud'))) {
    if (unexplained.length === 0) break;
    const reasonAgainst = refusals(machines, field, other);
    unexplained = unexplained.filter((value) => {
      const reason = reasonAgainst(value);
      if (reason !== undefined) notes.set(value, { count: 0, reason });
      return reason === undefined;
    });
  }
  const reason = `Ruled out by ${listed(
    others.map(({ title }) => title),
    'and',
  )} together`;
  for (const value of unexplained) notes.set(value, { count: 0, reason });
  return notes;
}

/** The chosen values that bring nothing. Each is also noted as the field spells it. */
function idleValues(field: ListConstraint, notes: Notes): Issue[] {
  const byKey = new Map([...notes].map(([value, note]) => [keyOf(field, value), note]));
  const { path } = field;
  // Allowing both architectures, or spot too, is how people say "whatever there is".
  const isHarmless = field.facet === 'architecture' || field.facet === 'capacity';
  if (path === undefined || field.origin || isHarmless) return [];
  return (field.values ?? []).flatMap((value): Issue[] => {
    const note = byKey.get(keyOf(field, value));
    if (note) notes.set(value, note);
    if (note && (note.count > 0 || field.excludes)) return [];
    const label = labelOf(field, value);
    const message = note
      ? `${label} brings no machine. ${note.reason}.`
      : `The catalogue knows no ${field.title} "${label}".`;
    return [{ path, message, severity: 'warning' }];
  });
}

export function countOptions(
  machines: Machine[],
  constraints: Constraint[],
): { options: Record<string, Record<string, OptionNote>>; idle: Issue[] } {
  const options = new Map<string, Record<string, OptionNote>>();
  const idle: Issue[] = [];
  for (const field of constraints.filter(isList)) {
    if (field.countAs === undefined) continue;
    const notes = notesFor(machines, constraints, field);
    idle.push(...idleValues(field, notes));
    if (!field.excludes) options.set(field.countAs, Object.fromEntries(notes));
  }
  return { options: Object.fromEntries(options), idle };
}
