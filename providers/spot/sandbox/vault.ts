import { randomUUID } from 'node:crypto';
import { isObject, own, type Json, type JsonObject } from '#core/json.ts';
import type { Schema } from '#core/schema/types.ts';

const REFERENCE = 'vault:';
const FORGOTTEN = '# The sandbox forgets scripts and secrets when it restarts.\n';

/**
 * Spot returns secrets and scripts in full, but people type real ones into a sandbox. They stay in memory, and the
 * saved state holds only a reference.
 */
export interface Vault {
  deposit(schema: Schema, item: JsonObject): JsonObject;
  withdraw(schema: Schema, item: JsonObject): JsonObject;
}

function mapHidden(
  schema: Schema,
  item: JsonObject,
  change: (text: string, schema: Schema) => string,
): JsonObject {
  const visit = (node: Schema | undefined, value: Json): Json => {
    if (!node) return value;
    if (Array.isArray(value)) return value.map((entry) => visit(node.items, entry));
    if (isObject(value)) return mapHidden(node, value, change);
    return typeof value === 'string' && (node.writeOnly ?? node['x-sensitive']) ? change(value, node) : value;
  };
  return Object.fromEntries(
    Object.entries(item).map(([key, value]) => [key, visit(own(schema.properties, key), value)]),
  );
}

export function createVault(): Vault {
  const kept = new Map<string, string>();
  return {
    deposit: (schema, item) =>
      mapHidden(schema, item, (text) => {
        const reference = REFERENCE + randomUUID();
        kept.set(reference, text);
        return reference;
      }),
    withdraw: (schema, item) =>
      mapHidden(schema, item, (text, field) => {
        if (!text.startsWith(REFERENCE)) return text;
        return kept.get(text) ?? (field['x-ui']?.encoding === 'base64' ? btoa(FORGOTTEN) : FORGOTTEN);
      }),
  };
}
