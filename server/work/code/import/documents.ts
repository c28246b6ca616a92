import type { Format } from '#core/api/code.ts';
import { isObject, type Json, type JsonObject } from '#core/json.ts';
import { childSchema, resolve } from '#core/schema/resolve.ts';
import type { Schema } from '#core/schema/types.ts';
import { camel } from '#providers/kit/code/mapping.ts';
import type { CodeKind } from '../kinds.ts';
import { childNode, InputError, listNode, objectNode, textOf, type Node, type ObjectNode } from '../tree.ts';
import { readArguments } from './attributes.ts';
import type { Definition } from './definition.ts';
import { manifestScalars, Reading, wireScalars } from './reading.ts';

/** The objects inside lists and envelopes: kubectl's `List`, a provider's reply, a reply of our own. */
export function unwrapped(node: Node): ObjectNode[] {
  if (node.kind === 'list') return node.items.flatMap(unwrapped);
  if (node.kind !== 'object')
    throw new InputError('Expected a definition here, with fields and their values.', node.line);
  const isResource = node.entries.has('apiVersion') && !textOf(childNode(node, 'kind'))?.endsWith('List');
  const inner = ['items', 'response', 'document']
    .map((key) => childNode(node, key))
    .find((child) => child && child.kind !== 'scalar');
  return inner && !isResource ? unwrapped(inner) : [node];
}

function readObject(node: ObjectNode, reading: Reading): JsonObject {
  const value = reading.value(node, resolve(reading.root, reading.root), '');
  return isObject(value) ? value : {};
}

function manifestDefinitions(node: ObjectNode, format: Format, kinds: CodeKind[]): Definition[] {
  const reading = new Reading({}, manifestScalars, node.line);
  const document = readObject(node, reading);
  const metadata = childNode(node, 'metadata');
  const manifest = {
    format,
    line: node.line,
    document,
    reading,
    parent: textOf(childNode(metadata, 'namespace')),
  };

  const kind = kinds.find(
    ({ mapping: { crossplane } }) =>
      crossplane && crossplane.apiVersion === document.apiVersion && crossplane.kind === document.kind,
  );
  const spec = childNode(node, 'spec');
  const forProvider = childNode(spec, 'forProvider');
  if (!kind || !forProvider || spec?.kind !== 'object') return [manifest];
  const managed = readArguments(kind, 'crossplane', forProvider, node.line);
  for (const [key, { line }] of spec.entries) {
    if (key !== 'forProvider')
      managed.reading.note('', line, `${JSON.stringify(key)} is left out: only Crossplane acts on it.`);
  }
  return [manifest, { kind, format: 'crossplane', line: node.line, ...managed }];
}

/** How much of a value a schema knows: a point for each field that it has, less one for each that it lacks. */
function fit(root: Schema, schema: Schema | undefined, value: Json): number {
  if (!schema) return -1;
  if (Array.isArray(value))
    return schema.items ? 1 + fit(root, childSchema(root, schema, '0'), value[0] ?? null) : 0;
  if (!isObject(value)) return 1;
  if (!schema.properties) return schema.items ? 0 : 1;
  return Object.entries(value).reduce(
    (sum, [key, child]) => sum + fit(root, childSchema(root, schema, key), child),
    1,
  );
}

function wireDefinition(outer: ObjectNode, format: Format, kind: CodeKind): Definition {
  const { mapping, schema } = kind;
  const wrapped = childNode(outer, mapping.wrapper ?? '');
  const node = wrapped?.kind === 'object' ? wrapped : outer;
  const reading = new Reading(schema, wireScalars, node.line);
  const object = readObject(node, reading);
  const document = mapping.fromWire(object);
  return {
    kind,
    format,
    line: outer.line,
    document,
    parent: textOf(childNode(node, camel(mapping.parentAttribute ?? ''))),
    id: Object.hasOwn(document, 'id') ? undefined : textOf(childNode(node, 'id')),
    reading,
  };
}

const SAMPLE_WIDTH = 100;

/** The start of every long map and list: enough to tell the kind without reading a large file once for each. */
function sampleOf({ entries, line }: ObjectNode): ObjectNode {
  const shorten = (node: Node): Node => {
    if (node.kind === 'list') return listNode(node.items.slice(0, SAMPLE_WIDTH).map(shorten), node.line);
    return node.kind === 'object' ? sampleOf(node) : node;
  };
  const kept = [...entries].slice(0, SAMPLE_WIDTH).map(([key, child]) => [key, shorten(child)] as const);
  return objectNode(new Map(kept), line);
}

function bestKinds(node: ObjectNode, format: Format, kinds: CodeKind[]): CodeKind[] {
  const sample = sampleOf(node);
  const scores = kinds.map((kind) => {
    const { schema } = kind;
    const { document } = wireDefinition(sample, format, kind);
    const missing = (schema.required ?? []).filter((key) => !Object.hasOwn(document, key));
    return fit(schema, schema, document) - 1 - missing.length / 10;
  });
  const best = Math.max(...scores);
  return best > 0 ? kinds.filter((_, index) => scores[index] === best) : [];
}

/** What one object of a YAML or JSON file defines: a manifest, or a document of the kinds that it fits best. */
export function documentDefinitions(
  node: ObjectNode,
  format: Format,
  kinds: CodeKind[],
  given?: CodeKind,
): Definition[] {
  const isManifest = node.entries.has('apiVersion') || (node.entries.has('kind') && node.entries.has('spec'));
  const readings = isManifest
    ? manifestDefinitions(node, format, kinds)
    : (given ? [given] : bestKinds(node, format, kinds)).map((kind) => wireDefinition(node, format, kind));
  const origin = Symbol();
  return readings.map((definition) => ({ ...definition, origin }));
}
