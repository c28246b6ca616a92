import { isObject, own, withKey, type Json } from './json.ts';

/** An RFC 6901 JSON Pointer. The empty string is the whole document. */
export type Pointer = string;

export function childPointer(parent: Pointer, key: string | number): Pointer {
  const text = String(key);
  return `${parent}/${/[~/]/.test(text) ? text.replaceAll('~', '~0').replaceAll('/', '~1') : text}`;
}

export function toPointer(keys: readonly (string | number)[]): Pointer {
  return keys.reduce<Pointer>(childPointer, '');
}

export function keysOf(pointer: Pointer): string[] {
  return pointer
    .split('/')
    .slice(1)
    .map((key) => (key.includes('~') ? key.replaceAll('~1', '/').replaceAll('~0', '~') : key));
}

export function parentPointer(pointer: Pointer): Pointer {
  return pointer.slice(0, Math.max(0, pointer.lastIndexOf('/')));
}

/** True when `pointer` is `ancestor` or lies beneath it. */
export function isWithin(pointer: Pointer, ancestor: Pointer): boolean {
  return (
    pointer.startsWith(ancestor) && (pointer.length === ancestor.length || pointer[ancestor.length] === '/')
  );
}

/** True when one pointer is the other, or lies beneath it. */
export const overlaps = (a: Pointer, b: Pointer): boolean => isWithin(a, b) || isWithin(b, a);

export const isIndex = (key: string): boolean => /^(0|[1-9]\d*)$/.test(key);

export function childValue(value: Json | undefined, key: string): Json | undefined {
  if (Array.isArray(value)) return isIndex(key) ? value[Number(key)] : undefined;
  return isObject(value) ? own(value, key) : undefined;
}

export function getAt(document: Json | undefined, pointer: Pointer): Json | undefined {
  return keysOf(pointer).reduce(childValue, document);
}

/**
 * A copy of `document` with one value set, or removed when `value` is undefined. Everything off the path keeps
 * its identity. Missing parents are created as objects, even for a key such as `8080`.
 */
export function setAt<Document extends Json>(
  document: Document,
  pointer: Pointer,
  value: Json | undefined,
): Document {
  return setByKeys(document, keysOf(pointer), value) as Document;
}

function setByKeys(node: Json | undefined, keys: string[], value: Json | undefined): Json | undefined {
  const [key, ...rest] = keys;
  if (key === undefined) return value;
  const before = childValue(node, key);
  const after = setByKeys(before, rest, value);
  if (after === before) return node;
  if (Array.isArray(node) && isIndex(key)) {
    return after === undefined ? node.toSpliced(Number(key), 1) : node.toSpliced(Number(key), 1, after);
  }
  return withKey(isObject(node) ? node : {}, key, after);
}
