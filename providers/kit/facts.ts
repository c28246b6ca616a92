import type { Fact } from '#core/api/resources.ts';
import type { Json, JsonObject } from '#core/json.ts';
import { getAt, type Pointer } from '#core/pointer.ts';
import { schemaAt } from '#core/schema/resolve.ts';
import type { Schema } from '#core/schema/types.ts';

/** A fact from a value in a document, to be spread into a list: none when the value is unset or empty. */
export function fact(
  label: string,
  value: Json | undefined,
  more: Pick<Fact, 'unit' | 'minor' | 'kind'> = {},
): Fact[] {
  const shown = Array.isArray(value) ? strings(value) : value;
  if (typeof shown === 'number') return [{ label, value: shown, ...more }];
  if (typeof shown !== 'string' && !Array.isArray(shown)) return [];
  return shown.length > 0 ? [{ label, value: shown, ...more }] : [];
}

/** The strings in what ought to be a list of them. */
export function strings(value: Json | undefined): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];
}

/** A string with something in it, or undefined. */
export const textOf = (value: Json | undefined): string | undefined =>
  typeof value === 'string' && value !== '' ? value : undefined;

/** A chosen value as the form words it. */
export function labelOf(schema: Schema, document: JsonObject, pointer: Pointer): string | undefined {
  const chosen = textOf(getAt(document, pointer));
  return schemaAt(schema, pointer)?.['x-ui']?.options?.find(({ value }) => value === chosen)?.label ?? chosen;
}
