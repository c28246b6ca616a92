import { resolveRef } from '../schema/resolve.ts';
import type { Schema } from '../schema/types.ts';

function subschemas(root: Schema, schema: Schema): Schema[] {
  return [
    ...Object.values(schema.properties ?? {}),
    ...Object.values(schema.patternProperties ?? {}),
    ...[schema.allOf ?? [], schema.anyOf ?? [], schema.oneOf ?? []].flat(),
    schema.$ref === undefined ? undefined : resolveRef(root, schema.$ref),
    schema.additionalProperties,
    schema.propertyNames,
    schema.items,
    schema.not,
    schema.if,
    schema.then,
    schema.else,
    schema['x-advice'],
  ].filter((part) => typeof part === 'object');
}

/** Whether `start`, or any schema that it leads to, passes the test. */
export function someSchema(root: Schema, start: Schema, test: (schema: Schema) => boolean): boolean {
  const reached = new Set([start]);
  for (const schema of reached) {
    if (test(schema)) return true;
    for (const part of subschemas(root, schema)) reached.add(part);
  }
  return false;
}
