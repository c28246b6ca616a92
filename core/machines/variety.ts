import type { Fix, Reason } from '../api/machines.ts';
import { counted } from '../form/words.ts';
import type { Machine } from './catalog.ts';
import { unique } from './collections.ts';
import { listed, valuesOf } from './constraints.ts';
import type { Variety } from './query.ts';

/** A demand for variety, and the too few values that the matching types have. */
export interface Shortfall {
  variety: Variety;
  values: string[];
  /** How many types pass every constraint. */
  types: number;
}

export function shortfallsOf(matches: Machine[], varieties: Variety[] = []): Shortfall[] {
  if (matches.length === 0) return [];
  return varieties.flatMap((variety) => {
    const values = unique(matches.flatMap((machine) => valuesOf(variety.of, machine))).toSorted();
    return values.length < variety.least ? [{ variety, values, types: matches.length }] : [];
  });
}

export function shortfallReason({ variety: { path, of, least, consequence }, values }: Shortfall): Reason {
  const found = values.length > 0 ? `only ${values.length}: ${listed(values, 'and', 6)}` : 'none';
  const message = `This asks for ${counted(least, 'value')} of ${of.title}, and the types that fit have ${found}. ${consequence}`;
  return { paths: [path], message };
}

/** Asks for no more variety than there is. */
export function shortfallFix(shortfalls: Shortfall[]): Fix[] {
  const [first] = shortfalls;
  if (!first) return [];
  const amounts = shortfalls.map(({ variety, values }) => `${values.length} for ${variety.of.title}`);
  const edits = shortfalls.map(({ variety: { path }, values }) =>
    values.length > 0 ? { path, value: values.length } : { path },
  );
  return [{ label: `Lower the minimum variety to ${listed(amounts, 'and')}`, count: first.types, edits }];
}
