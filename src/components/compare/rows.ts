import type { Resource } from '#core/api/resources.ts';
import { diff } from '#core/diff.ts';
import { isWithin, type Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { summarise, type Entry } from '#src/components/summary/summarise.ts';

export interface ComparedRow {
  path: Pointer;
  left?: Entry;
  right?: Entry;
  /** Two hidden values are `unknown`: neither leaves the gateway. */
  verdict: 'same' | 'different' | 'unknown';
}

export interface ComparedSection {
  title: string;
  rows: ComparedRow[];
}

type Side = Pick<Resource, 'document' | 'secrets'>;

/** Objects are compared field by field. A list stays whole: its items need not line up. */
function leavesOf(entry: Entry): Entry[] {
  return entry.is === 'group' && !entry.entries[0]?.field.inList ? entry.entries.flatMap(leavesOf) : [entry];
}

/** Every field that either side sets, by section. */
export function compare(schema: Schema, left: Side, right: Side): ComparedSection[] {
  const differences = diff(schema, left.document, right.document);
  const sections = new Map<string, Map<Pointer, Pick<ComparedRow, 'left' | 'right'>>>();
  for (const [name, side] of [
    ['left', left],
    ['right', right],
  ] as const) {
    for (const { title, entries } of summarise(schema, side, false)) {
      const pairs = sections.get(title) ?? new Map();
      sections.set(title, pairs);
      for (const entry of entries.flatMap(leavesOf)) {
        pairs.set(entry.field.path, { ...pairs.get(entry.field.path), [name]: entry });
      }
    }
  }

  function verdictOf(path: Pointer, pair: Pick<ComparedRow, 'left' | 'right'>): ComparedRow['verdict'] {
    if (pair.left?.is !== pair.right?.is) return 'different';
    if (pair.left?.is === 'hidden') return 'unknown';
    return differences.some((each) => isWithin(each.path, path) || isWithin(path, each.path))
      ? 'different'
      : 'same';
  }

  return [...sections].map(([title, pairs]) => ({
    title,
    rows: [...pairs].map(([path, pair]) => ({ path, ...pair, verdict: verdictOf(path, pair) })),
  }));
}
