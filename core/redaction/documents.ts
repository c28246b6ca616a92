import { isObject, own, type Json, type JsonObject } from '../json.ts';
import type { Pointer } from '../pointer.ts';
import { childNode, holdsHidden, isHidden, rootNode, type SchemaNode, type Secrecy } from '../schema-node.ts';
import type { Schema } from '../schema/types.ts';

export { REDACTED_TEXT, redactText, redactTexts } from './text.ts';

export interface Hidden {
  document: JsonObject;
  /** For each hidden value, whether it is set. */
  hidden: Record<Pointer, boolean>;
}

/** The document without its hidden values. Whatever holds none keeps its identity. */
export const visibleDocument = (
  schema: Schema,
  document: JsonObject,
  secrecy: Secrecy = 'sensitive',
): JsonObject => replaceHidden(rootNode(schema), document, secrecy, () => undefined);

/** The same, and where the hidden values were. */
export function redactDocument(schema: Schema, document: JsonObject, secrecy: Secrecy): Hidden {
  const root = rootNode(schema);
  const hidden = Object.fromEntries(
    hiddenPlaces(root, document, secrecy).map(({ path, value }) => [
      path,
      value !== undefined && value !== null,
    ]),
  );
  return { document: visibleDocument(schema, document, secrecy), hidden };
}

/** The part of a value that anyone may see: undefined when it is hidden as a whole. */
export function visiblePart(node: SchemaNode, value: Json | undefined, secrecy: Secrecy): Json | undefined {
  if (value === undefined || isHidden(node, secrecy)) return undefined;
  return replaceHidden(node, value, secrecy, () => undefined);
}

/** A copy in which each hidden value beneath `node` is replaced, or removed where `replace` gives undefined. */
export function replaceHidden<Value extends Json>(
  node: SchemaNode,
  value: Value,
  secrecy: Secrecy,
  replace: (hidden: Json, path: Pointer) => Json | undefined,
): Value {
  if (typeof value !== 'object' || value === null || !holdsHidden(node, secrecy)) return value;
  const entries: [string, Json][] = Object.entries(value);
  const replaced = entries.map(([key, item]): [string, Json | undefined] => {
    const child = childNode(node, key);
    return [
      key,
      isHidden(child, secrecy) ? replace(item, child.path) : replaceHidden(child, item, secrecy, replace),
    ];
  });
  if (replaced.every(([, item], index) => item === entries[index]?.[1])) return value;
  const kept = replaced.filter(([, item]) => item !== undefined);
  return (Array.isArray(value) ? kept.map(([, item]) => item) : Object.fromEntries(kept)) as Value;
}

interface HiddenPlace {
  path: Pointer;
  value: Json | undefined;
}

/** Every hidden value at or beneath `node`, and every declared property where one could be. */
export function hiddenPlaces(
  node: SchemaNode,
  value: Json | undefined,
  secrecy: Secrecy,
  unsetAbove: Schema[] = [],
): HiddenPlace[] {
  const { schema, path } = node;
  if (isHidden(node, secrecy)) return [{ path, value }];
  // A schema that refers to itself declares properties without end.
  if (!schema || !holdsHidden(node, secrecy) || unsetAbove.includes(schema)) return [];
  if (Array.isArray(value))
    return value.flatMap((item, index) => hiddenPlaces(childNode(node, index), item, secrecy));

  const object = isObject(value) ? value : undefined;
  const keys = new Set([...Object.keys(object ?? {}), ...Object.keys(schema.properties ?? {})]);
  const unset = object ? [] : [...unsetAbove, schema];
  return [...keys].flatMap((key) => hiddenPlaces(childNode(node, key), own(object, key), secrecy, unset));
}

/** The text of every hidden value in a document, for `redactText`. */
export function hiddenTexts(schema: Schema, document: JsonObject, secrecy: Secrecy): string[] {
  return hiddenPlaces(rootNode(schema), document, secrecy).flatMap(({ value }) => textsIn(value));
}

export function textsIn(value: Json | undefined): string[] {
  if (typeof value === 'object') return Object.values(value ?? {}).flatMap(textsIn);
  return value === undefined || value === '' || typeof value === 'boolean' ? [] : [String(value)];
}
