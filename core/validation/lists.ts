import { canonical, equal, isObject, own, type Json } from '../json.ts';
import { childPointer, getAt } from '../pointer.ts';
import type { Distinct } from '../schema/annotations.ts';
import type { Schema } from '../schema/types.ts';
import { fault, type Fault } from './fault.ts';

/** What tells the items of a `map` list apart; undefined for any other list. */
export function keyOfItem(list: Schema | undefined, item: Json): string | undefined {
  const keys = list?.['x-kubernetes-list-type'] === 'map' ? list['x-kubernetes-list-map-keys'] : undefined;
  return keys && isObject(item) ? canonical(keys.map((key) => own(item, key) ?? null)) : undefined;
}

/** Where the item at `index` is in another version of its list: found by key, else by value, else in its place. */
export function counterpartIndex(
  list: Schema | undefined,
  items: Json[],
  index: number,
  others: Json[],
): number {
  const item = items[index] ?? null;
  const key = keyOfItem(list, item);
  if (key !== undefined) return others.findIndex((other) => keyOfItem(list, other) === key);
  if (equal(item, others[index])) return index;
  const moved = others.findIndex((other) => equal(item, other));
  return moved < 0 && index < others.length ? index : moved;
}

/** The indexes of items that repeat an earlier one, where the schema forbids that. */
export function duplicateIndexes(list: Schema, items: Json[]): number[] {
  const byValue = list.uniqueItems === true || list['x-kubernetes-list-type'] === 'set';
  const seen = new Set<string>();
  return items.flatMap((item, index) => {
    const identity = keyOfItem(list, item) ?? (byValue ? canonical(item) : undefined);
    if (identity === undefined) return [];
    if (seen.has(identity)) return [index];
    seen.add(identity);
    return [];
  });
}

/** A fault at each item that agrees with an earlier one in all the keys. One that has none of them is still blank. */
export function repeatFaults({ keys, lists, defaults, message }: Distinct, value: Json): Fault[] {
  const seen = new Set<string>();
  return (lists?.map((list) => childPointer('', list)) ?? ['']).flatMap((path) => {
    const items = getAt(value, path);
    return (Array.isArray(items) ? items : []).flatMap((item, index) => {
      const parts = keys.map((key) => (isObject(item) ? own(item, key) : undefined) ?? '');
      if (parts.every((part) => part === '')) return [];
      const identity = canonical(
        keys.map((key, at) => (parts[at] === '' ? own(defaults, key) : parts[at]) ?? ''),
      );
      const isRepeat = seen.has(identity);
      seen.add(identity);
      return isRepeat ? [fault('x-distinct', message, childPointer(path, index))] : [];
    });
  });
}
