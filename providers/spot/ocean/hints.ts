import type { Hint } from '#core/api/kinds.ts';
import type { Issue } from '#core/issue.ts';
import { isObject, own, type Json, type JsonObject } from '#core/json.ts';
import { getAt, type Pointer } from '#core/pointer.ts';
import { childNode, holdsHidden, nodeAt, type SchemaNode } from '#core/schema-node.ts';
import type { Schema } from '#core/schema/types.ts';
import { strings } from '../../kit/facts.ts';
import { documentOf } from '../wire.ts';
import type { Flavour } from './flavour.ts';

/** Viewers see hints too, so a sensitive value never becomes one. */
function hintsUnder(node: SchemaNode, value: Json | undefined): [Pointer, Hint][] {
  if (node.schema === undefined || value === undefined) return [];
  if (node.schema.properties && isObject(value)) {
    return Object.entries(value).flatMap(([key, child]) => hintsUnder(childNode(node, key), child));
  }
  return holdsHidden(node, 'sensitive') ? [] : [[node.path, { value, source: 'from the cluster' }]];
}

export function inheritedHints({ schema, inherits }: Flavour, cluster: JsonObject): Record<Pointer, Hint> {
  const settings = documentOf(cluster);
  return Object.fromEntries(
    Object.entries(inherits).flatMap(([field, source]) =>
      hintsUnder(nodeAt(schema, field), getAt(settings, source)),
    ),
  );
}

/** A group's subnets, zones and the like are mostly some of its cluster's, so those are offered. */
export function withSuggestions(schema: Schema, hints: Record<Pointer, Hint>): Schema {
  const fields = Object.entries(schema.properties ?? {}).map(([key, field]) => {
    const options = strings(own(hints, `/${key}`)?.value).map((value) => ({ value }));
    const { items } = field;
    const isFreeText = items?.type === 'string' && !items['x-ui']?.options;
    if (!isFreeText || options.length === 0) return [key, field];
    return [key, { ...field, items: { ...items, 'x-ui': { ...items['x-ui'], options } } }];
  });
  return { ...schema, properties: Object.fromEntries(fields) };
}

/** Only a warning, since a cluster may be read with defaults filled in that it does not really set. */
export function clashesWithCluster({ yieldsTo }: Flavour, cluster: JsonObject, sent: JsonObject): Issue[] {
  const isSet = (object: JsonObject, pointer: Pointer): boolean => (getAt(object, pointer) ?? null) !== null;
  const message = 'The cluster sets this itself. Spot allows it on a group only while the cluster does not.';
  return Object.entries(yieldsTo)
    .filter(([field, rivals]) => isSet(sent, field) && rivals.some((rival) => isSet(cluster, rival)))
    .map(([path]) => ({ path, message, severity: 'warning' }));
}
