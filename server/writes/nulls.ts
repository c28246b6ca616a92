import { isObject, type Json, type JsonObject } from '#core/json.ts';
import { originsOf } from '#core/lists.ts';
import { childValue } from '#core/pointer.ts';
import { childNode, rootNode, type SchemaNode } from '#core/schema-node.ts';
import type { Schema } from '#core/schema/types.ts';

/** In a draft, null means unset. A null that the provider itself holds is no edit, so it stays. */
export function withoutNewNulls(schema: Schema, draft: JsonObject, current?: JsonObject): JsonObject {
  return cleanObject(rootNode(schema), draft, current);
}

function clean(node: SchemaNode, value: Json, current: Json | undefined): Json {
  if (value === current) return value;
  if (isObject(value)) return cleanObject(node, value, current);
  if (!Array.isArray(value) || !value.some((item) => typeof item === 'object')) return value;
  const items = Array.isArray(current) ? current : [];
  const origins = originsOf(node, items, value);
  return value.map((item, index) => clean(childNode(node, index), item, items[origins[index] ?? -1]));
}

function cleanObject(node: SchemaNode, object: JsonObject, current: Json | undefined): JsonObject {
  return Object.fromEntries(
    Object.entries(object)
      .filter(([key, value]) => value !== null || childValue(current, key) === null)
      .map(([key, value]) => [key, clean(childNode(node, key), value, childValue(current, key))]),
  );
}
