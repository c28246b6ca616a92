import { diffArrays } from 'diff';
import { same } from '#core/diff.ts';
import { allChildren, childField, type Field } from '#core/form/field.ts';
import { equal, isObject, own, type Json, type JsonObject } from '#core/json.ts';
import { isSet, originsOf } from '#core/lists.ts';
import type { SchemaNode } from '#core/schema-node.ts';

/** An item or a member, on both sides of a change. An absent side does not have it. */
export interface Pair {
  field: Field;
  before?: Json;
  after?: Json;
  differs: boolean;
  /** It is out of its old order, in a list whose order counts. */
  moved?: boolean;
}

/** Aligning takes time by the square of the differences. Past this many, one side replaces the other whole. */
export const MOST_EDITS = 1000;
/** Items without a name are matched by likeness, each against each, while there are no more than this. */
const MOST_UNMATCHED = 30;

const nodeOf = ({ root, schema, path }: Field): SchemaNode => ({ root, schema, path });

export const differ = (field: Field, before?: Json, after?: Json): boolean =>
  !same(nodeOf(field), before, after);

const pair = (field: Field, before?: Json, after?: Json): Pair => ({
  field,
  before,
  after,
  differs: differ(field, before, after),
});

/** The members of both objects, in the form's order. One that the form does not draw is listed if it differs. */
export function alignMembers(field: Field, before: JsonObject, after: JsonObject): Pair[] {
  const both = { ...before, ...after };
  const drawn = new Set(allChildren(field, both));
  return [...new Set([...drawn, ...Object.keys(both).map((key) => childField(field, key))])]
    .filter(({ key }) => Object.hasOwn(both, key))
    .map((member) => pair(member, own(before, member.key), own(after, member.key)))
    .filter((each) => each.differs || drawn.has(each.field));
}

/** The items of `after` in their order, each with the item that it continues. Removed ones stay near their place. */
export function alignItems(field: Field, before: Json[], after: Json[]): Pair[] {
  const origins = withLookalikes(originsOf(nodeOf(field), before, after), before, after);
  const continued = origins.filter((origin) => origin !== undefined);
  const moved = isSet(nodeOf(field)) ? new Set() : outOfOrder(continued);
  const stayed = new Set(continued);
  const itemAt = (index: number): Field => childField(field, String(index));
  const removedFrom = (start: number): Pair[] => {
    const removed: Pair[] = [];
    for (let at = start; at < before.length && !stayed.has(at); at++)
      removed.push(pair(itemAt(at), before[at]));
    return removed;
  };
  return [
    ...removedFrom(0),
    ...origins.flatMap((origin, index) =>
      origin === undefined
        ? pair(itemAt(index), undefined, after[index])
        : [
            { ...pair(itemAt(index), before[origin], after[index]), moved: moved.has(origin) },
            ...removedFrom(origin + 1),
          ],
    ),
  ];
}

type Origins = (number | undefined)[];

/** An item that shares most of its members with one that is gone was edited, not replaced. */
function withLookalikes(origins: Origins, before: Json[], after: Json[]): Origins {
  const claimed = new Set(origins);
  const gone = new Set([...before.keys()].filter((index) => !claimed.has(index)));
  if (gone.size > MOST_UNMATCHED) return origins;
  return origins.map((origin, index) => {
    const found = origin ?? [...gone].find((candidate) => areAlike(before[candidate], after[index]));
    if (found !== undefined) gone.delete(found);
    return found;
  });
}

function areAlike(a: Json | undefined, b: Json | undefined): boolean {
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys({ ...a, ...b });
  return keys.filter((key) => equal(own(a, key), own(b, key))).length > keys.length / 2;
}

/** The fewest positions that must move for the rest to be in order. */
function outOfOrder(positions: number[]): Set<number> {
  const sorted = positions.toSorted((a, b) => a - b);
  const runs = diffArrays(sorted, positions, { maxEditLength: MOST_EDITS });
  return new Set(runs?.flatMap(({ added, value }) => (added ? value : [])) ?? positions);
}

export interface Stretch {
  text: string;
  differs: boolean;
}

const MOST_WORD_EDITS = 60;
const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}]+|./gsu) ?? [];

/** `text` in stretches that `other` has or lacks. Undefined when the two have too little in common for that to help. */
export function alignWords(text: string, other: string): Stretch[] | undefined {
  const stretches = diffArrays(wordsOf(other), wordsOf(text), { maxEditLength: MOST_WORD_EDITS })
    ?.filter(({ removed }) => !removed)
    .map(({ value, added }) => ({ text: value.join(''), differs: added }));
  const shared = stretches?.reduce((sum, each) => sum + (each.differs ? 0 : each.text.length), 0) ?? 0;
  return shared >= Math.max(text.length, other.length) / 3 ? stretches : undefined;
}
