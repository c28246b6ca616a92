import { same } from '#core/diff.ts';
import type { Issue } from '#core/issue.ts';
import { isObject, own, unionOfKeys, withoutNulls, type Json, type JsonObject } from '#core/json.ts';
import { childPointer, childValue, type Pointer } from '#core/pointer.ts';
import { childNode, rootNode, type SchemaNode } from '#core/schema-node.ts';
import type { Schema } from '#core/schema/types.ts';
import { refusalAt } from '../kit/refusals.ts';
import { writable } from './wire.ts';

/** Blocks that only gather unrelated settings. Removing one clears what it held, never the block itself. */
const GROUPING_BLOCKS = new Set([
  'nodePoolProperties',
  'nodeCountLimits',
  'resourceLimits',
  'strategy',
  'autoScale',
  'scheduling',
  'vmSizes',
  'autoScaler',
  'capacity',
  'health',
]);

/** A filter that holds only nulls may still count as a filter, so an emptied one is cleared whole. */
const FILTERS = new Set(['filters', 'instanceTypesFilters']);

/**
 * The body of an update. Spot merges objects key by key and clears on null, while lists and maps are replaced,
 * so they go whole. See spotinst-sdk-go, spotinst/util/jsonutil/json.go.
 */
export function changesBetween(schema: Schema, before: JsonObject, after: JsonObject): JsonObject {
  return changedKeys(rootNode(schema), withoutNulls(writable(before)), withoutNulls(writable(after)));
}

function changedKeys(node: SchemaNode, before: JsonObject, after: JsonObject): JsonObject {
  const entries = unionOfKeys(after, before).flatMap((key): [string, Json][] => {
    const [was, is] = [own(before, key), own(after, key)];
    const emptied =
      isObject(was) && isObject(is) && Object.keys(was).length > 0 && Object.keys(is).length === 0;
    if (FILTERS.has(key) && emptied) return [[key, null]];
    const gathers =
      ['', '/virtualNodeGroupTemplate'].includes(node.path) && GROUPING_BLOCKS.has(key) && isObject(was);
    const change = changeOf(childNode(node, key), was, is ?? (gathers ? {} : undefined));
    return change === undefined ? [] : [[key, change]];
  });
  return Object.fromEntries(entries);
}

function changeOf(node: SchemaNode, before: Json | undefined, after: Json | undefined): Json | undefined {
  if (same(node, before, after)) return undefined;
  if (after === undefined) return null;
  if (!isObject(before) || !isObject(after) || isObject(node.schema?.additionalProperties)) return after;
  const changes = changedKeys(node, before, after);
  return Object.keys(changes).length === 0 ? undefined : { ...companions(node, after), ...changes };
}

/** What Spot wants beside any change to a block, since it checks the request and not the result. */
function companions(node: SchemaNode, block: JsonObject): JsonObject {
  const { required = [], 'x-ui': ui } = node.schema ?? {};
  if (ui?.widget === 'switched') return block;
  return Object.fromEntries(
    Object.entries(block).filter(
      ([key, value]) =>
        required.includes(key) && !isObject(value) && !childNode(node, key).schema?.['x-immutable'],
    ),
  );
}

/** Spot takes a create-only field in no update, not even where it was left unset. */
export function createOnlyAdditions(
  schema: Schema,
  before: Json | undefined,
  after: Json | undefined,
  at: Pointer = '',
): Issue[] {
  if (after === undefined || after === null) return [];
  if (schema['x-immutable']) {
    return before === undefined ? [refusalAt(at, 'This can only be set when the group is created.')] : [];
  }
  return Object.entries(schema.properties ?? {}).flatMap(([key, field]) =>
    createOnlyAdditions(field, childValue(before, key), childValue(after, key), childPointer(at, key)),
  );
}
