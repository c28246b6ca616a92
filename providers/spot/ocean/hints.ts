import type { Hint } from '#core/api/kinds.ts';
import type { Issue } from '#core/issue.ts';
import { isObject, own, type Json, type JsonObject } from '#core/json.ts';
import { childPointer, getAt, setAt, type Pointer } from '#core/pointer.ts';
import { childNode, holdsHidden, nodeAt, type SchemaNode } from '#core/schema-node.ts';
import type { Schema } from '#core/schema/types.ts';
import { strings } from '../../kit/facts.ts';
import { documentOf } from '../wire.ts';
import type { Flavour } from './flavour.ts';

type Setting = [field: SchemaNode, value: Json, source: Pointer];

function settingsUnder(node: SchemaNode, value: Json | undefined, source: Pointer): Setting[] {
  if (node.schema === undefined || value === undefined) return [];
  if (node.schema.properties && isObject(value)) {
    return Object.entries(value).flatMap(([key, child]) =>
      settingsUnder(childNode(node, key), child, childPointer(source, key)),
    );
  }
  return [[node, value, source]];
}

function inheritedSettings({ schema, inherits }: Flavour, cluster: JsonObject): Setting[] {
  const settings = documentOf(cluster);
  return Object.entries(inherits).flatMap(([field, source]) =>
    settingsUnder(nodeAt(schema, field), getAt(settings, source), source),
  );
}

/** Viewers see hints too, so a sensitive value never becomes one. */
export function inheritedHints(flavour: Flavour, cluster: JsonObject): Record<Pointer, Hint> {
  return Object.fromEntries(
    inheritedSettings(flavour, cluster)
      .filter(([node]) => !holdsHidden(node, 'sensitive'))
      .map(([{ path }, value, sourcePath]) => [path, { value, source: 'from the cluster', sourcePath }]),
  );
}

/** The group that sets nothing itself. */
export function inheritedDocument(flavour: Flavour, cluster: JsonObject): JsonObject {
  return inheritedSettings(flavour, cluster).reduce<JsonObject>(
    (document, [{ path }, value]) => setAt(document, path, value),
    {},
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
