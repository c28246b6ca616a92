// Ways to make one kind's schema from the fields of another's.
import type { Pointer } from '#core/pointer.ts';
import { schemaAt } from '#core/schema/resolve.ts';
import type { Schema } from '#core/schema/types.ts';
import { neededWhen } from './rules.ts';

export function fieldOf(schema: Schema, pointer: Pointer): Schema {
  const field = schemaAt(schema, pointer);
  if (!field) throw new RangeError(`${schema.title} has no field ${pointer}`);
  return field;
}

/** Some fields of a block, to be spread into another's. */
export const borrowed = (schema: Schema, parent: Pointer, ...keys: string[]): Record<string, Schema> =>
  Object.fromEntries(keys.map((key) => [key, fieldOf(schema, `${parent}/${key}`)]));

/** A block with further fields, or with others in place of some. */
export const withFields = (block: Schema, fields: Record<string, Schema>): Schema => ({
  ...block,
  properties: { ...block.properties, ...fields },
});

/** A group's field as its cluster's own: without the words about what it inherits. */
export function restated(field: Schema, description = ''): Schema {
  const { whenUnset: _inherited, ...ui } = field['x-ui'] ?? {};
  return { ...field, description, 'x-ui': ui };
}

/** A block that cannot be without these. With `required`, every update of the block would send them again. */
export function needing(block: Schema, ...keys: string[]): Schema {
  const marked = Object.entries(borrowed(block, '', ...keys)).map(([key, field]) => [
    key,
    { ...field, 'x-ui': { ...field['x-ui'], required: true } },
  ]);
  const rules = keys.map((key) => neededWhen('true', key, 'Required.'));
  return {
    ...withFields(block, Object.fromEntries(marked)),
    'x-kubernetes-validations': [...(block['x-kubernetes-validations'] ?? []), ...rules],
  };
}
