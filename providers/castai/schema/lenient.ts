import type { Schema } from '#core/schema/types.ts';
import { strings } from '../../kit/facts.ts';

/**
 * For files, which no adapter has tidied: any field may be null, and an enum may be in lower case or say that it
 * is unspecified.
 */
export function asCastWritesIt(schema: Schema): Schema {
  const { properties, items, required = [] } = schema;
  const loosened = Object.entries(properties ?? {}).map(([key, field]): [string, Schema] => [
    key,
    required.includes(key) ? asCastWritesIt(field) : orNull(asCastWritesIt(field)),
  ]);
  return {
    ...schema,
    ...(properties && { properties: Object.fromEntries(loosened) }),
    ...(items && { items: asCastWritesIt(items) }),
    ...(schema.enum && { enum: spellingsOf(strings(schema.enum)) }),
  };
}

const orNull = (schema: Schema): Schema => ({
  ...schema,
  nullable: true,
  ...(schema.enum && { enum: [...schema.enum, null] }),
});

/** The prefixes that CAST AI's enums give to every value, `UNSPECIFIED` among them. */
const PREFIX = /^(FAMILY|OS_DISK_TYPE|PLACEMENT|ACCELERATED_NETWORKING_MODE|GPU_SHARING_STRATEGY)_/;

function spellingsOf(values: string[]): string[] {
  const prefix = values.includes('CAPACITY_BLOCK')
    ? 'CAPACITY_RESERVATION_TYPE_'
    : PREFIX.exec(values[0] ?? '')?.[0];
  const all = [...values, values.includes('ENABLED') ? 'NOT_SET' : `${prefix ?? ''}UNSPECIFIED`];
  const lowered = (value: string) =>
    value === value.toUpperCase() ? value.toLowerCase() : value.replace(/^./, (first) => first.toLowerCase());
  return [...new Set([...all, ...all.map(lowered)])];
}
