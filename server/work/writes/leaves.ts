import { isObject, type Json, type JsonObject, type Scalar } from '#core/json.ts';
import { originsOf } from '#core/lists.ts';
import { childPointer, childValue, type Pointer } from '#core/pointer.ts';
import { childNode, rootNode, type SchemaNode } from '#core/schema-node.ts';
import type { Schema } from '#core/schema/types.ts';

/** What was in a value's place in the document that a draft was made from, where list items may have moved. */
interface Origin {
  path: Pointer;
  value: Json | undefined;
}

type Convert = (leaf: Scalar, origin: Origin, path: Pointer) => Json | undefined;

/** A copy of `draft` with each scalar converted. A property for which `convert` gives undefined is removed. */
export function mapLeaves(
  schema: Schema,
  draft: JsonObject,
  source: JsonObject | undefined,
  convert: Convert,
): JsonObject {
  function visit(node: SchemaNode, value: Json, origin: Origin): Json | undefined {
    if (isObject(value)) return visitObject(node, value, origin);
    if (!Array.isArray(value)) return convert(value, origin, node.path);
    const indexes = originsOf(node, Array.isArray(origin.value) ? origin.value : [], value);
    return value.map(
      (item, index) => visit(childNode(node, index), item, within(origin, indexes[index] ?? '-')) ?? null,
    );
  }
  function visitObject(node: SchemaNode, object: JsonObject, origin: Origin): JsonObject {
    const entries = Object.entries(object).flatMap(([key, value]) => {
      const converted = visit(childNode(node, key), value, within(origin, key));
      return converted === undefined ? [] : [[key, converted] as const];
    });
    return Object.fromEntries(entries);
  }
  return visitObject(rootNode(schema), draft, { path: '', value: source });
}

function within({ path, value }: Origin, key: string | number): Origin {
  return { path: childPointer(path, key), value: childValue(value, String(key)) };
}

/** In a draft, null means unset. A null that the provider itself holds is no edit, so it stays. */
export function withoutNewNulls(schema: Schema, draft: JsonObject, current?: JsonObject): JsonObject {
  return mapLeaves(schema, draft, current, (leaf, origin) =>
    leaf === null && origin.value !== null ? undefined : leaf,
  );
}
