import { canonical, isObject, own, type Json } from './json.ts';
import { childNode, type SchemaNode } from './schema-node.ts';
import { visiblePart } from './redaction/documents.ts';

/** Properties that tell items apart in lists whose schema names no key. */
const CUSTOMARY_KEYS = ['name', 'key', 'id', 'path'];

export const isSet = ({ schema }: SchemaNode): boolean => schema?.['x-kubernetes-list-type'] === 'set';

/** A list that only wraps one block, as Terraform-derived schemas have them. */
export const isSingle = ({ schema }: SchemaNode): boolean =>
  schema?.maxItems === 1 || schema?.['x-ui']?.widget === 'single';

/** Each item's key. Undefined when the list has none, or when two items share one. */
export function itemKeys(node: SchemaNode, list: Json[]): string[] | undefined {
  if (!list.every(isObject)) return undefined;
  if (isSingle(node) && list.length <= 1) return list.map(() => '');
  const names = node.schema?.['x-kubernetes-list-map-keys'];
  if (node.schema?.['x-kubernetes-list-type'] !== 'map' || !names) return undefined;

  const defaults = names.map((name) => childNode(childNode(node, 0), name).schema?.default ?? null);
  const keys = list.map((item) =>
    canonical(names.map((name, at) => own(item, name) ?? defaults[at] ?? null)),
  );
  return new Set(keys).size === keys.length ? keys : undefined;
}

/** Equal but for their order. */
export function sameMembers(a: Json[], b: Json[]): boolean {
  const sorted = (list: Json[]): string => list.map(canonical).toSorted().join();
  return a.length === b.length && sorted(a) === sorted(b);
}

/** For each item of `after`, the index of the item of `before` that it continues, if there is one. */
export function originsOf(node: SchemaNode, before: Json[], after: Json[]): (number | undefined)[] {
  const origins: (number | undefined)[] = after.map(() => undefined);
  const unclaimed = new Map(before.entries());
  for (const identify of waysToIdentify(node, before, after)) {
    if (unclaimed.size === 0 || !origins.includes(undefined)) break;
    const waiting = new Map<unknown, number[]>();
    for (const [index, item] of unclaimed) {
      const identity = identify(item, index, before);
      if (!waiting.has(identity)) waiting.set(identity, []);
      waiting.get(identity)?.push(index);
    }
    waiting.delete(undefined);
    for (const [index, item] of after.entries()) {
      const origin = (origins[index] ??= waiting.get(identify(item, index, after))?.shift());
      if (origin !== undefined) unclaimed.delete(origin);
    }
  }
  return origins;
}

type Identify = (item: Json, index: number, list: Json[]) => unknown;

/** Surest first. Position counts only for an item that nothing names, in a list that kept its length. */
function waysToIdentify(node: SchemaNode, before: Json[], after: Json[]): Identify[] {
  const [keysBefore, keysAfter] = [itemKeys(node, before), itemKeys(node, after)];
  if (keysBefore && keysAfter) return [(_, index, list) => (list === before ? keysBefore : keysAfter)[index]];

  const itemNode = childNode(node, 0);
  const declared = node.schema?.['x-kubernetes-list-map-keys'];
  const nameOf = (item: Json): string | undefined => {
    if (!isObject(item)) return undefined;
    const names = declared ?? CUSTOMARY_KEYS.filter((name) => Object.hasOwn(item, name)).slice(0, 1);
    return names.length > 0 ? canonical(names.map((name) => own(item, name) ?? null)) : undefined;
  };
  return [
    (item) => item,
    canonical,
    (item) => canonical(visiblePart(itemNode, item, 'sensitive') ?? null),
    nameOf,
    (item, index) => (before.length === after.length && nameOf(item) === undefined ? index : undefined),
  ];
}
