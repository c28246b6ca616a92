import { isObject, own, type Json } from '../json.ts';
import { getAt, isIndex, keysOf, type Pointer } from '../pointer.ts';
import { quickRegExp } from '../validation/patterns.ts';
import type { Schema, SchemaType } from './types.ts';

const resolvedByRoot = new WeakMap<Schema, WeakMap<Schema, Schema>>();

/** The schema that a local `$ref` names, if there is one. */
export function resolveRef(root: Schema, reference: string): Schema | undefined {
  if (!reference.startsWith('#')) return undefined;
  const target = getAt(root as Json, decodeURIComponent(reference.slice(1)));
  return isObject(target) ? target : undefined;
}

/**
 * One node with its `$ref` and `allOf` folded in, for reading its shape and annotations. The result keeps its
 * identity between calls. Validation does not use it, since folding can loosen a bound.
 */
export function resolve(root: Schema, schema: Schema): Schema {
  if (schema.$ref === undefined && schema.allOf === undefined) return schema;
  const cache = resolvedByRoot.get(root) ?? new WeakMap<Schema, Schema>();
  resolvedByRoot.set(root, cache);
  const resolved = cache.get(schema) ?? fold(root, schema, new Set());
  cache.set(schema, resolved);
  return resolved;
}

function fold(root: Schema, schema: Schema, seen: Set<Schema>): Schema {
  if (seen.has(schema)) return {};
  seen.add(schema);
  const { $ref, allOf = [], ...rest } = schema;
  const parts = $ref === undefined ? allOf : [resolveRef(root, $ref) ?? {}, ...allOf];
  return [...parts.map((part) => fold(root, part, seen)), rest].reduce(combine);
}

function combine(under: Schema, over: Schema): Schema {
  const combined = { ...under, ...over };
  if (under.required && over.required)
    combined.required = [...new Set([...under.required, ...over.required])];
  if (under['x-ui'] && over['x-ui']) combined['x-ui'] = { ...under['x-ui'], ...over['x-ui'] };
  if (under.properties && over.properties) {
    const overlaid = Object.entries(over.properties).map(([key, property]): [string, Schema] => {
      const beneath = own(under.properties, key);
      return [key, beneath ? { allOf: [beneath, property] } : property];
    });
    combined.properties = { ...under.properties, ...Object.fromEntries(overlaid) };
  }
  return combined;
}

/** The one type that a resolved schema describes, `null` aside, or undefined when it allows several. */
export function typeOf(schema: Schema): SchemaType | undefined {
  const declared = [schema.type ?? []].flat().filter((type) => type !== 'null');
  if (declared.length > 0) return declared.length === 1 ? declared[0] : undefined;
  if (schema.properties ?? isObject(schema.additionalProperties)) return 'object';
  return schema.items ? 'array' : undefined;
}

/** The resolved schema of a property, map entry or list item; undefined when the schema does not know it. */
export function childSchema(root: Schema, parent: Schema | undefined, key: string): Schema | undefined {
  const child = parent && findChild(root, resolve(root, parent), key, new Set());
  return child && resolve(root, child);
}

function findChild(root: Schema, parent: Schema, key: string, seen: Set<Schema>): Schema | undefined {
  if (seen.has(parent)) return undefined;
  seen.add(parent);
  if (parent.items && isIndex(key)) return parent.items;
  const property = own(parent.properties, key);
  if (property) return property;
  for (const branch of [...(parent.oneOf ?? []), ...(parent.anyOf ?? [])]) {
    const found = findChild(root, resolve(root, branch), key, seen);
    if (found) return found;
  }
  const patterned = Object.entries(parent.patternProperties ?? {}).find(([pattern]) =>
    quickRegExp(pattern, key)?.test(key),
  );
  if (patterned) return patterned[1];
  return typeof parent.additionalProperties === 'object' ? parent.additionalProperties : undefined;
}

/** The resolved schemas from the root down to `pointer`: one more than its keys, undefined where unknown. */
export function schemasAlong(root: Schema, pointer: Pointer): (Schema | undefined)[] {
  const chain: (Schema | undefined)[] = [resolve(root, root)];
  for (const key of keysOf(pointer)) chain.push(childSchema(root, chain.at(-1), key));
  return chain;
}

export function schemaAt(root: Schema, pointer: Pointer): Schema | undefined {
  return schemasAlong(root, pointer).at(-1);
}
