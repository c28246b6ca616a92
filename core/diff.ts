import type { Difference } from './api/writes.ts';
import { isObject, own, unionOfKeys, type Json, type JsonObject } from './json.ts';
import { isSet, isSingle, originsOf, sameMembers } from './lists.ts';
import type { Pointer } from './pointer.ts';
import { childNode, holdsHidden, isHidden, nodeAt, rootNode, type SchemaNode } from './schema-node.ts';
import type { Schema } from './schema/types.ts';
import { visiblePart } from './redaction/documents.ts';

type Value = Json | undefined;

/**
 * What differs, in pieces that a person can read: a field, an added or removed item, or a whole list where it holds
 * scalars, was reordered or has its effect as a whole. A block that appears or disappears gives one difference for
 * each field in it. A hidden value always has a difference of its own, and is in no other.
 * Paths lead into `after`, except that of a removed item, which leads into `before`.
 */
export function diff(
  schema: Schema,
  before: JsonObject | undefined,
  after: JsonObject | undefined,
): Difference[] {
  return diffAt(rootNode(schema), before ?? {}, after ?? {});
}

/** Equality as the schema has it: the order of a set does not count. */
export function same(node: SchemaNode, a: Value, b: Value): boolean {
  if (a === b) return true;
  if (isObject(a) && isObject(b))
    return unionOfKeys(a, b).every((key) => same(childNode(node, key), own(a, key), own(b, key)));
  if (!Array.isArray(a) || !Array.isArray(b)) return false;
  if (isSet(node)) return sameMembers(a, b);
  return a.length === b.length && a.every((item, index) => same(childNode(node, index), item, b[index]));
}

function diffAt(node: SchemaNode, before: Value, after: Value): Difference[] {
  if (before === after) return [];
  if (isHidden(node, 'sensitive'))
    return same(node, before, after) ? [] : [difference(node.path, before, after)];

  let inner: Difference[] = [];
  if (isObjectOrUnset(before) && isObjectOrUnset(after)) inner = diffObjects(node, before, after);
  else if (isListOrUnset(before) && isListOrUnset(after)) inner = diffLists(node, before, after);
  else return diffWhole(node, before, after);

  // An empty block or list is not the same as none.
  const appearedOrVanished = before === undefined || after === undefined;
  return inner.length === 0 && appearedOrVanished ? [difference(node.path, before, after)] : inner;
}

const isObjectOrUnset = (value: Value): value is JsonObject | undefined =>
  value === undefined || isObject(value);
const isListOrUnset = (value: Value): value is Json[] | undefined =>
  value === undefined || Array.isArray(value);

function diffObjects(node: SchemaNode, before?: JsonObject, after?: JsonObject): Difference[] {
  return unionOfKeys(after, before)
    .filter((key) => own(before, key) !== own(after, key))
    .flatMap((key) => diffAt(childNode(node, key), own(before, key), own(after, key)));
}

function diffLists(node: SchemaNode, before?: Json[], after?: Json[]): Difference[] {
  const [old, now] = [before ?? [], after ?? []];
  if (same(node, old, now)) return [];
  if (![...old, ...now].every(isObject)) return diffWhole(node, before, after);

  const origins = originsOf(node, old, now);
  const continued = origins.filter((origin) => origin !== undefined);
  const reordered = !isSet(node) && continued.some((origin, at) => origin < (continued[at - 1] ?? 0));
  const stayed = new Set(continued);
  const diffLoneItem = isSingle(node) ? diffAt : diffWhole;
  const byItem = [
    ...old.flatMap((item, index) =>
      stayed.has(index) ? [] : diffLoneItem(childNode(node, index), item, undefined),
    ),
    ...now.flatMap((item, index) => {
      const origin = origins[index];
      const child = childNode(node, index);
      return origin === undefined ? diffLoneItem(child, undefined, item) : diffAt(child, old[origin], item);
    }),
  ];
  const judgedWhole = node.schema?.['x-effect']?.when !== undefined;
  if (!reordered && !judgedWhole && byItem.length > 0) return byItem;

  const hidden = byItem.filter(({ path }) => isHidden(nodeAt(node.root, path), 'sensitive'));
  const onlyHidden = !reordered && hidden.length > 0 && hidden.length === byItem.length;
  return onlyHidden ? hidden : [visibleDifference(node, before, after), ...hidden];
}

/** One difference for the value, and one for each hidden value that comes or goes with it. */
function diffWhole(node: SchemaNode, before: Value, after: Value): Difference[] {
  return [visibleDifference(node, before, after), ...hiddenDifferences(node, before, after)];
}

function hiddenDifferences(node: SchemaNode, before: Value, after: Value): Difference[] {
  if (!holdsHidden(node, 'sensitive')) return [];
  if (isHidden(node, 'sensitive')) return diffAt(node, before, after);
  const [old, now] = [entriesOf(before), entriesOf(after)];
  return [...new Set([...now.keys(), ...old.keys()])].flatMap((key) =>
    hiddenDifferences(childNode(node, key), old.get(key), now.get(key)),
  );
}

const entriesOf = (value: Value): Map<string, Json> =>
  new Map(typeof value === 'object' ? Object.entries(value ?? {}) : []);

function visibleDifference(node: SchemaNode, before: Value, after: Value): Difference {
  return difference(node.path, visiblePart(node, before, 'sensitive'), visiblePart(node, after, 'sensitive'));
}

export function difference(path: Pointer, before: Value, after: Value): Difference {
  return { path, ...(before !== undefined && { before }), ...(after !== undefined && { after }) };
}
