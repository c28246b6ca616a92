import { isObject, own, withKey, type Json, type JsonObject } from '../json.ts';
import { originsOf } from '../lists.ts';
import { childNode, holdsHidden, isHidden, rootNode, type SchemaNode, type Secrecy } from '../schema-node.ts';
import type { Schema } from '../schema/types.ts';

/**
 * `draft` with the hidden values that it leaves out taken from `source`. In a list a value follows its item, and it
 * goes when the block or item that holds it goes. A `null`, which asks to clear a value, stays.
 */
export function keepHidden(
  schema: Schema,
  source: JsonObject,
  draft: JsonObject,
  secrecy: Secrecy,
): JsonObject {
  return keepInObject(rootNode(schema), source, draft, secrecy);
}

function keepIn(node: SchemaNode, source: Json | undefined, draft: Json, secrecy: Secrecy): Json {
  if (source === draft || !holdsHidden(node, secrecy) || isHidden(node, 'secrets')) return draft;
  if (isObject(source) && isObject(draft)) return keepInObject(node, source, draft, secrecy);
  if (!Array.isArray(source) || !Array.isArray(draft)) return draft;

  const origins = originsOf(node, source, draft);
  const items = draft.map((item, index) =>
    keepIn(childNode(node, index), source[origins[index] ?? -1], item, secrecy),
  );
  return items.every((item, index) => item === draft[index]) ? draft : items;
}

function keepInObject(node: SchemaNode, source: JsonObject, draft: JsonObject, secrecy: Secrecy): JsonObject {
  let kept = draft;
  for (const [key, value] of Object.entries(source)) {
    const child = childNode(node, key);
    const given = own(draft, key);
    const leftOut = isHidden(child, secrecy) ? value : undefined;
    const filled = given === undefined ? leftOut : keepIn(child, value, given, secrecy);
    if (filled !== given) kept = withKey(kept, key, filled);
  }
  return kept;
}
