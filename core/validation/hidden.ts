import { isObject, own, type Json, type JsonObject } from '../json.ts';
import { childPointer, childValue, getAt, keysOf, parentPointer, setAt, type Pointer } from '../pointer.ts';
import { childSchema, resolve } from '../schema/resolve.ts';
import type { Schema } from '../schema/types.ts';
import { counterpartIndex } from './lists.ts';

/** Stands in for a hidden value that is set, while a document is checked. It passes every check. */
export const KEPT = '\u0000kept';

export const isHidden = (schema: Schema | undefined): boolean =>
  schema?.writeOnly === true || schema?.['x-sensitive'] === true;

/** The pointer to the same value in another version of a document, in which list items may have moved. */
export function counterpartPointer(
  root: Schema,
  from: Json,
  pointer: Pointer,
  to: Json,
): Pointer | undefined {
  let schema: Schema | undefined = resolve(root, root);
  let here: Json | undefined = from;
  let there: Json | undefined = to;
  let found = '';
  for (const key of keysOf(pointer)) {
    const otherKey: string =
      Array.isArray(here) && Array.isArray(there)
        ? String(counterpartIndex(schema, here, Number(key), there))
        : key;
    if (there === undefined || (Array.isArray(there) && otherKey === '-1')) return undefined;
    [schema, here, there] = [
      childSchema(root, schema, key),
      childValue(here, key),
      childValue(there, otherKey),
    ];
    found = childPointer(found, otherKey);
  }
  return found;
}

/** `document` with `KEPT` wherever a hidden value is set but left out. `secrets` points into `base`. */
export function withKept(
  root: Schema,
  document: JsonObject,
  base: JsonObject,
  secrets: Record<Pointer, boolean>,
): JsonObject {
  return Object.entries(secrets).reduce((filled, [pointer, isSet]) => {
    const place = isSet ? counterpartPointer(root, base, pointer, document) : undefined;
    if (place === undefined || getAt(filled, place) !== undefined) return filled;
    return isObject(getAt(filled, parentPointer(place))) ? setAt(filled, place, KEPT) : filled;
  }, document);
}

/** Whether a value at any depth, under one of these names, is `KEPT`. */
export function holdsKept(value: Json | undefined, names: ReadonlySet<string>): boolean {
  if (Array.isArray(value)) return value.some((item) => holdsKept(item, names));
  if (!isObject(value)) return false;
  return Object.keys(value).some((key) => {
    const child = own(value, key);
    return child === KEPT ? names.has(key) : holdsKept(child, names);
  });
}

/** A key or a password, as opposed to sensitive text such as a script. */
export const isCredential = (schema: Schema): boolean =>
  schema.writeOnly === true || (schema['x-sensitive'] === true && schema.format === 'password');

/** A password field shows only dots, so white space or an invisible character would replace a working key unnoticed. */
export const isBlank = (text: string): boolean => /^[\p{White_Space}\p{Cf}]+$/u.test(text);

export const BLANK_SECRET = 'Must not be only white space.';
