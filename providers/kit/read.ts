import { isObject, type Json, type JsonObject } from '#core/json.ts';
import { getAt, type Pointer } from '#core/pointer.ts';

// A custom resource can hold anything, so a value of the wrong type reads as absent.

export function textAt(object: Json | undefined, pointer: Pointer): string | undefined {
  const value = getAt(object, pointer);
  return typeof value === 'string' && value !== '' ? value : undefined;
}

export function listAt(object: Json | undefined, pointer: Pointer): Json[] {
  const value = getAt(object, pointer);
  return Array.isArray(value) ? value : [];
}

export function objectAt(object: Json | undefined, pointer: Pointer): JsonObject {
  const value = getAt(object, pointer);
  return isObject(value) ? value : {};
}

/** A map of strings, such as labels. */
export function stringsAt(object: Json | undefined, pointer: Pointer): Record<string, string> {
  const entries = Object.entries(objectAt(object, pointer));
  return Object.fromEntries(
    entries.filter((entry): entry is [string, string] => typeof entry[1] === 'string'),
  );
}
