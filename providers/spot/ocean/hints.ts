import type { Hint } from '#core/api/kinds.ts';
import { isObject, own, type Json, type JsonObject } from '#core/json.ts';
import { childPointer, getAt, type Pointer } from '#core/pointer.ts';
import { schemaAt } from '#core/schema/resolve.ts';
import type { Schema } from '#core/schema/types.ts';
import { documentOf } from '../wire.ts';
import type { Flavour } from './flavour.ts';

const holdsSensitive = (schema: Schema): boolean =>
  schema['x-sensitive'] === true ||
  [schema.items, ...Object.values(schema.properties ?? {})].some((child) => child && holdsSensitive(child));

/** Viewers see hints too, so a sensitive value never becomes one. */
function hintsUnder(
  schema: Schema | undefined,
  pointer: Pointer,
  value: Json | undefined,
): [Pointer, Hint][] {
  if (schema === undefined || value === undefined) return [];
  if (!schema.properties)
    return holdsSensitive(schema) ? [] : [[pointer, { value, source: 'from the cluster' }]];
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([key, child]) =>
    hintsUnder(own(schema.properties, key), childPointer(pointer, key), child),
  );
}

export function inheritedHints({ schema, inherits }: Flavour, cluster: JsonObject): Record<Pointer, Hint> {
  const settings = documentOf(cluster);
  return Object.fromEntries(
    Object.entries(inherits).flatMap(([field, source]) =>
      hintsUnder(schemaAt(schema, field), field, getAt(settings, source)),
    ),
  );
}
