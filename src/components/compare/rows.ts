import type { Resource } from '#core/api/resources.ts';
import { diff } from '#core/diff.ts';
import { fieldAt } from '#core/form/field.ts';
import { own, type Json, type JsonObject } from '#core/json.ts';
import { getAt, isWithin, overlaps, setAt, type Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { REDACTED_TEXT, textsIn } from '#core/redaction/documents.ts';
import { summarise, type SummaryItem } from '#src/components/summary/summarise.ts';

export interface ComparedRow {
  path: Pointer;
  left?: SummaryItem;
  right?: SummaryItem;
  /** `unknown`: all that can be seen is equal, but a hidden value is in it, and those never leave the gateway. */
  verdict: 'same' | 'different' | 'unknown';
  /** What both sides show of it, where that differs. */
  differing?: [left: Json | undefined, right: Json | undefined];
  /** On each side, how many hidden values it holds. */
  hidden: number[];
}

export interface ComparedSection {
  title: string;
  rows: ComparedRow[];
}

type Side = Pick<Resource, 'document' | 'secrets'>;
type Pair = Pick<ComparedRow, 'left' | 'right'>;

const OTHER = 'Other settings';

const hiddenIn = ({ secrets }: Side): Pointer[] => Object.keys(secrets).filter((path) => secrets[path]);

/** Objects are compared field by field. A list stays whole: its items need not line up. */
function leavesOf(entry: SummaryItem): SummaryItem[] {
  return entry.is === 'group' && !entry.entries[0]?.field.inList ? entry.entries.flatMap(leavesOf) : [entry];
}

/** One may be an editor of one side and a viewer of the other. What only one side shows cannot be compared. */
function comparable(side: Side, other: Side): { document: JsonObject; hidden: Pointer[] } {
  const shownHereOnly = hiddenIn(other).filter((path) => getAt(side.document, path) !== undefined);
  return {
    document: shownHereOnly.reduce((rest, path) => setAt(rest, path, undefined), side.document),
    hidden: [...hiddenIn(side), ...shownHereOnly],
  };
}

function entryAt(schema: Schema, { document, secrets }: Side, path: Pointer): SummaryItem | undefined {
  const [field, value] = [fieldAt(schema, path), getAt(document, path)];
  if (own(secrets, path)) return { field, is: 'hidden' };
  return value === undefined ? undefined : { field, is: 'value', value };
}

/** Every field that either side sets, by section. */
export function compare(schema: Schema, left: Side, right: Side): ComparedSection[] {
  const [first, second] = [comparable(left, right), comparable(right, left)];
  const differences = diff(schema, first.document, second.document).map(({ path }) => path);
  const sections = new Map<string, Map<Pointer, Pair>>();
  function add(title: string, path: Pointer, pair: Pair): void {
    const pairs = sections.get(title) ?? new Map<Pointer, Pair>();
    sections.set(title, pairs.set(path, { ...pairs.get(path), ...pair }));
  }

  for (const [name, side] of [
    ['left', left],
    ['right', right],
  ] as const) {
    for (const { title, entries } of summarise(schema, side, false)) {
      for (const entry of entries.flatMap(leavesOf)) add(title, entry.field.path, { [name]: entry });
    }
  }
  // A field that no summary draws is still part of the definition.
  const drawn = [...sections.values()].flatMap((pairs) => [...pairs.keys()]);
  for (const path of [...differences, ...first.hidden, ...second.hidden]) {
    if (drawn.some((row) => overlaps(row, path))) continue;
    add(OTHER, path, { left: entryAt(schema, left, path), right: entryAt(schema, right, path) });
  }

  function judge(path: Pointer): Pick<ComparedRow, 'verdict' | 'differing' | 'hidden'> {
    const hidden = [first, second].map((side) => side.hidden.filter((at) => isWithin(at, path)).length);
    const values = [getAt(first.document, path), getAt(second.document, path)] as const;
    const isShown = ![...first.hidden, ...second.hidden].includes(path);
    if (differences.some((each) => overlaps(each, path)))
      return { verdict: 'different', hidden, differing: isShown ? [...values] : undefined };
    if (hidden[0] !== hidden[1]) return { verdict: 'different', hidden };
    // The gateway masks a secret's copies in other fields too.
    const isMasked = textsIn(values[0]).some((text) => text.includes(REDACTED_TEXT));
    return { verdict: hidden[0] !== 0 || isMasked ? 'unknown' : 'same', hidden };
  }

  return [...sections].map(([title, pairs]) => ({
    title,
    rows: [...pairs].map(([path, pair]) => ({ path, ...pair, ...judge(path) })),
  }));
}
