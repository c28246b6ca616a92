import { canonical, equal, isObject, own, unionOfKeys, type Json, type JsonObject } from '../json.ts';
import { childValue, getAt, keysOf, parentPointer, type Pointer } from '../pointer.ts';
import { parseQuantity } from '../quantity.ts';
import { childNode, rootNode, type SchemaNode } from '../schema-node.ts';
import type { Schema } from '../schema/types.ts';

/** The whole of what is stored and of what is to be saved. */
export interface Documents {
  before: JsonObject | undefined;
  after: JsonObject | undefined;
}

/** One changed value, and the field at or above it whose annotation judges it. */
export interface Step {
  field: SchemaNode;
  node: SchemaNode;
  before: Json | undefined;
  after: Json | undefined;
  documents?: Documents;
}

const SECONDS: Record<string, number> = { h: 3600, m: 60, s: 1 };

/** A number, or a duration such as `1h30m`. Undefined for anything else, such as `Never`. */
export function secondsOf(value: Json | undefined): number | undefined {
  if (typeof value === 'number') return value;
  if (typeof value !== 'string' || !/^(\d+[hms])+$/.test(value)) return undefined;
  return [...value.matchAll(/(\d+)(\D)/g)].reduce(
    (total, [, amount, unit = '']) => total + Number(amount) * (SECONDS[unit] ?? 0),
    0,
  );
}

/** The value at a path once defaults are applied as an API server does: an absent block gets none for its fields. */
export function effectiveAt(root: Schema, document: JsonObject | undefined, path: Pointer): Json | undefined {
  let node = rootNode(root);
  let value: Json | undefined = document;
  for (const key of keysOf(path)) {
    node = childNode(node, key);
    value = childValue(value, key) ?? (isObject(value) ? node.schema?.default : undefined);
  }
  return value;
}

/** Only an API server's defaults are certain. Another provider's may apply at creation alone. */
const fillsDefaults = ({ root }: SchemaNode): boolean => root['x-dialect'] === 'kubernetes';

/** One spelling for all the values that mean the same. */
function effective(node: SchemaNode, stated: Json | undefined): Json | undefined {
  if (!node.schema) return stated;
  const { comparedAs, unsetIs } = node.schema['x-effect'] ?? {};
  const value = stated === undefined ? unsetIs : stated;
  if (comparedAs === 'duration') return secondsOf(value) ?? value;
  if (comparedAs === 'quantity' && typeof value === 'string')
    return parseQuantity(value)?.toString() ?? value;
  if (Array.isArray(value)) {
    const items = value.map((item, index) => effective(childNode(node, index), item) ?? null);
    return comparedAs === 'unordered' ? items.map(canonical).toSorted() : items;
  }
  if (!isObject(value)) return value;
  const keys = unionOfKeys(value, node.schema.properties as JsonObject | undefined);
  return Object.fromEntries(
    keys.flatMap((key) => {
      const child = childNode(node, key);
      const fallback = fillsDefaults(node) ? child.schema?.default : undefined;
      const found = effective(child, Object.hasOwn(value, key) ? own(value, key) : fallback);
      return found === undefined ? [] : [[key, found]];
    }),
  );
}

/** What an unset field becomes. If its whole block is absent, that is up to the block's own default. */
export function defaultIn(node: SchemaNode, document: JsonObject | undefined): Json | undefined {
  if (!fillsDefaults(node)) return undefined;
  const lacksBlock = document && getAt(document, parentPointer(node.path)) === undefined;
  return lacksBlock ? effectiveAt(node.root, document, node.path) : node.schema?.default;
}

/** Whether a change leaves the value that takes effect as it was. */
export function isRespelling({ node, before, after, documents }: Step): boolean {
  // Hidden values can differ although nothing of them is here to compare.
  if (equal(before, after)) return false;
  return equal(
    effective(node, before === undefined ? defaultIn(node, documents?.before) : before),
    effective(node, after === undefined ? defaultIn(node, documents?.after) : after),
  );
}
