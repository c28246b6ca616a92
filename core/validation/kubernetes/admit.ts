import { isObject, own, type Json, type JsonObject } from '../../json.ts';
import { childPointer, type Pointer } from '../../pointer.ts';
import { childSchema, resolve } from '../../schema/resolve.ts';
import type { Schema } from '../../schema/types.ts';
import { objectMeta } from './metadata.ts';

export interface Admitted<Value = JsonObject> {
  document: Value;
  /** The fields that were pruned. Under strict field validation each is an error. */
  unknown: Pointer[];
  /** The resources inside it. */
  embedded: Pointer[];
}

const KEEPS_UNKNOWN = 'x-kubernetes-preserve-unknown-fields';
const ANYTHING: Schema = { [KEEPS_UNKNOWN]: true, nullable: true };
/** Under `additionalProperties: true` any key stays, but nothing beneath it is known. */
const LEAF: Schema = { nullable: true };
const TEXT: Schema = { type: 'string' };
/** Every resource has these, whatever its schema says. */
const RESOURCE_FIELDS: Record<string, Schema> = { apiVersion: TEXT, kind: TEXT, metadata: objectMeta };

const admittedBySchema = new WeakMap<Schema, WeakMap<object, Admitted<Json>>>();

/**
 * What an API server does to a manifest before it validates and stores it: prunes unknown fields, drops nulls and
 * applies defaults. The same subtree always gives the same result, so unchanged parts keep their identity.
 */
export function admit(root: Schema, manifest: JsonObject): Admitted {
  const top = resolve(root, root);

  function visit(schema: Schema, value: Json): Admitted<Json> {
    if (typeof value !== 'object' || value === null || schema === ANYTHING)
      return { document: value, unknown: [], embedded: [] };
    const known = admittedBySchema.get(schema) ?? new WeakMap<object, Admitted<Json>>();
    admittedBySchema.set(schema, known);
    const admitted =
      known.get(value) ?? (isObject(value) ? visitObject(schema, value) : visitList(schema, value));
    known.set(value, admitted);
    return admitted;
  }

  function visitList(schema: Schema, items: Json[]): Admitted<Json> {
    const declared = childSchema(root, schema, '0') ?? (schema === LEAF ? LEAF : ANYTHING);
    const itemSchema =
      schema[KEEPS_UNKNOWN] && !declared[KEEPS_UNKNOWN] ? { ...declared, [KEEPS_UNKNOWN]: true } : declared;
    const results = items.map((item) => visit(itemSchema, orDefault(itemSchema, item) ?? null));
    return {
      document: results.map(({ document }) => document),
      unknown: results.flatMap(({ unknown }, index) => unknown.map((path) => `/${index}${path}`)),
      embedded: results.flatMap(({ embedded }, index) => embedded.map((path) => `/${index}${path}`)),
    };
  }

  function visitObject(schema: Schema, object: JsonObject): Admitted {
    // An object where something else belongs is one fault, its type, and not one for each of its fields.
    if (schema['x-kubernetes-int-or-string'] || (schema.type ?? 'object') !== 'object')
      return { document: object, unknown: [], embedded: [] };
    const isResource = schema === top || schema['x-kubernetes-embedded-resource'] === true;
    const undeclared = schema[KEEPS_UNKNOWN]
      ? ANYTHING
      : schema.additionalProperties === true
        ? LEAF
        : undefined;
    const entries: [string, Json][] = [];
    const unknown: Pointer[] = [];
    const embedded: Pointer[] = isResource && schema !== top ? [''] : [];
    for (const key of new Set([...Object.keys(object), ...Object.keys(schema.properties ?? {})])) {
      const child =
        (isResource ? own(RESOURCE_FIELDS, key) : undefined) ?? childSchema(root, schema, key) ?? undeclared;
      if (!child) unknown.push(childPointer('', key));
      const value = child && orDefault(child, own(object, key));
      if (!child || value === undefined) continue;
      const admitted = visit(child, value);
      entries.push([key, admitted.document]);
      for (const path of admitted.unknown) unknown.push(childPointer('', key) + path);
      for (const path of admitted.embedded) embedded.push(childPointer('', key) + path);
    }
    return { document: Object.fromEntries(entries), unknown, embedded };
  }

  return visitObject(top, manifest);
}

function orDefault(schema: Schema, value: Json | undefined): Json | undefined {
  const isUnset = value === undefined || (value === null && !schema.nullable);
  return isUnset ? (schema.default ?? undefined) : value;
}
