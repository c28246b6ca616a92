import { diff } from '#core/diff.ts';
import { isObject, omit, own, unionOfKeys, withoutNulls, type Json, type JsonObject } from '#core/json.ts';
import { getAt, type Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';

const SERVER_OWNED = ['id', 'oceanId', 'createdAt', 'updatedAt'];

/** Blocks that only gather unrelated settings. Removing one clears what it held, never the block itself. */
const GATHERINGS = new Set([
  'nodePoolProperties',
  'nodeCountLimits',
  'resourceLimits',
  'strategy',
  'autoScale',
  'scheduling',
  'vmSizes',
]);

export function textAt(item: Json | undefined, pointer: Pointer): string | undefined {
  const value = getAt(item, pointer);
  return typeof value === 'string' ? value : undefined;
}

export function numberAt(item: Json | undefined, pointer: Pointer): number | undefined {
  const value = getAt(item, pointer);
  return typeof value === 'number' ? value : undefined;
}

export function objectsAt(item: Json | undefined, pointer: Pointer): JsonObject[] {
  const value = getAt(item, pointer);
  return Array.isArray(value) ? value.filter(isObject) : [];
}

/** The editable part of what Spot holds. A null is unset, and so is a block that holds only nulls. */
export const documentOf = (item: JsonObject): JsonObject => withoutNulls(withoutCleared(writable(item)));

export const writable = (document: JsonObject): JsonObject => omit(document, SERVER_OWNED);

function isCleared(value: Json): boolean {
  if (!isObject(value)) return value === null;
  return Object.keys(value).length > 0 && Object.values(value).every(isCleared);
}

function withoutCleared(object: JsonObject): JsonObject {
  const kept = Object.entries(object).filter(([, value]) => !isCleared(value));
  return Object.fromEntries(
    kept.map(([key, value]) => [key, isObject(value) ? withoutCleared(value) : value]),
  );
}

/**
 * The body of an update. Spot merges objects key by key and clears on null, while lists and maps are replaced,
 * so they go whole. See spotinst-sdk-go, spotinst/util/jsonutil/json.go.
 */
export function changesBetween(schema: Schema, before: JsonObject, after: JsonObject): JsonObject {
  const [from, to] = [withoutNulls(writable(before)), withoutNulls(writable(after))];
  const emptied = Object.keys(from).filter((key) => GATHERINGS.has(key) && own(to, key) === undefined);
  return changedKeys(schema, from, { ...to, ...Object.fromEntries(emptied.map((key) => [key, {}])) });
}

function changedKeys(schema: Schema, before: JsonObject, after: JsonObject): JsonObject {
  const entries = unionOfKeys(after, before).flatMap((key): [string, Json][] => {
    const change = changeOf(own(schema.properties, key) ?? {}, own(before, key), own(after, key));
    return change === undefined ? [] : [[key, change]];
  });
  return Object.fromEntries(entries);
}

function changeOf(schema: Schema, before: Json | undefined, after: Json | undefined): Json | undefined {
  if (after === undefined) return before === undefined ? undefined : null;
  if (!isObject(after) || schema.additionalProperties) {
    const same = diff({ properties: { value: schema } }, asValue(before), asValue(after)).length === 0;
    return same ? undefined : after;
  }
  const changes = changedKeys(schema, isObject(before) ? before : {}, after);
  if (Object.keys(changes).length === 0) return undefined;
  if (Object.keys(after).length === 0 && isFilter(schema)) return null;
  // Spot checks a block's required keys in the request, not in the result.
  const needed = schema['x-ui']?.widget === 'switched' ? Object.keys(after) : (schema.required ?? []);
  const resent = Object.entries(after).filter(([key, value]) => needed.includes(key) && !isObject(value));
  return { ...Object.fromEntries(resent), ...changes };
}

const asValue = (value: Json | undefined): JsonObject => (value === undefined ? {} : { value });

/** A filter that holds only nulls may still count as a filter, so an emptied one is cleared whole. */
const isFilter = (schema: Schema): boolean => own(schema.properties, 'minMemoryGiB') !== undefined;
