import { isObject, omit, own, withoutNulls, type Json, type JsonObject } from '#core/json.ts';
import { getAt, setAt, type Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { strings } from '../kit/facts.ts';

const ARCHITECTURES = ['', '/virtualNodeGroupTemplate'].map(
  (root) => `${root}/vmSizes/filters/architectures`,
);
const SERVER_OWNED = ['id', 'oceanId', 'createdAt', 'updatedAt'];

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
export const documentOf = (item: JsonObject): JsonObject => ARCHITECTURES.reduce(inUpperCase, setPart(item));

export const setPart = (item: JsonObject): JsonObject => withoutNulls(withoutCleared(writable(item)));

/** Spot's manual writes an AKS group's architectures in lower case, and its API wants them in upper case. */
function inUpperCase(document: JsonObject, path: Pointer): JsonObject {
  const stated = strings(getAt(document, path));
  if (stated.length === 0) return document;
  return setAt(document, path, [...new Set(stated.map((name) => name.toUpperCase()))]);
}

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

/** The values that a schema of options or parameters asks for, and no others. */
export function declaredPart(schema: Schema | undefined, values: JsonObject): JsonObject {
  const given = Object.entries(withoutNulls(values));
  return Object.fromEntries(given.filter(([name]) => own(schema?.properties, name)));
}
