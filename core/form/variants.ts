import { equal, isObject, own, type Json } from '../json.ts';
import { typeOf } from '../schema/resolve.ts';
import type { Schema } from '../schema/types.ts';

/** Whether a value has the JSON type that a schema describes. An unset value fits anything. */
export function fitsType(schema: Schema, value: Json | undefined): boolean {
  const type = typeOf(schema);
  if (value === undefined || value === null || type === undefined) return true;
  if (type === 'array') return Array.isArray(value);
  if (type === 'object') return isObject(value);
  return typeof value === (type === 'integer' ? 'number' : type);
}

/** The one value that a schema allows, if it allows only one. */
export function constantOf(schema: Schema): Json | undefined {
  return schema.const ?? (schema.enum?.length === 1 ? schema.enum[0] : undefined);
}

/** The index of the branch that a value most looks like; -1 when it is unset or looks like none. */
export function closestBranch(branches: Schema[], value: Json | undefined): number {
  if (value === undefined || value === null) return -1;
  const scores = branches.map((branch) => likeness(branch, value));
  const best = Math.max(...scores);
  return best < 0 ? -1 : scores.indexOf(best);
}

/** Whether a value can be drawn as this branch. A number on its way through text, such as "1,", still can. */
export function suitsBranch(branch: Schema, value: Json): boolean {
  const numeric = typeOf(branch) === 'integer' || typeOf(branch) === 'number';
  return (numeric && typeof value === 'string') || likeness(branch, value) >= 0;
}

function likeness(branch: Schema, value: Json): number {
  if (!fitsType(branch, value)) return -1;
  if (!isObject(value)) return 0;
  let score = 0;
  for (const [key, item] of Object.entries(value)) {
    const property = own(branch.properties, key);
    const tag = property && constantOf(property);
    if (tag !== undefined && !equal(tag, item)) return -1;
    if (property) score += 1;
  }
  return score;
}

/** What a value starts as when it is added. It holds no default: only the constants that the schema demands. */
export function emptyValue(schema: Schema): Json {
  const type = typeOf(schema);
  if (type === 'array') return schema['x-ui']?.widget === 'single' ? [{}] : [];
  if (type === 'boolean') return false;
  if (type !== 'object') return schema.oneOf?.[0] ? emptyValue(schema.oneOf[0]) : (constantOf(schema) ?? '');
  const tags = Object.entries(schema.properties ?? {}).flatMap(([key, property]): [string, Json][] => {
    const tag = constantOf(property);
    return tag !== undefined && (property.const !== undefined || schema.required?.includes(key))
      ? [[key, tag]]
      : [];
  });
  return Object.fromEntries(tags);
}

/** A value moved to another branch: it keeps every property but those that only the old branch declared. */
export function carryOver(value: Json | undefined, from: Schema | undefined, to: Schema): Json {
  const start = emptyValue(to);
  if (!isObject(value) || !isObject(start)) return start;
  const kept = Object.entries(value).filter(
    ([key]) => own(to.properties, key) ?? !own(from?.properties, key),
  );
  return { ...Object.fromEntries(kept), ...start };
}
