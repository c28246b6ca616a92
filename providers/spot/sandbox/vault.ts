import { randomUUID } from 'node:crypto';
import type { Json, JsonObject } from '#core/json.ts';
import type { Pointer } from '#core/pointer.ts';
import { nodeAt, rootNode } from '#core/schema-node.ts';
import type { Schema } from '#core/schema/types.ts';
import { replaceHidden } from '#core/redaction/documents.ts';

const REFERENCE = 'vault:';
/** For seed data: a secret that is set. */
export const SET_SECRET = `${REFERENCE}seed`;
const FORGOTTEN = '# The sandbox forgets scripts and secrets when it restarts.\n';

/**
 * Spot returns secrets and scripts in full, but people type real ones into a sandbox. They stay in memory, and the
 * saved state holds only a reference.
 */
export interface Vault {
  deposit(schema: Schema, item: JsonObject): JsonObject;
  withdraw(schema: Schema, item: JsonObject): JsonObject;
}

const mapHidden = (
  schema: Schema,
  item: JsonObject,
  change: (value: Json, path: Pointer) => Json,
): JsonObject =>
  replaceHidden(rootNode(schema), item, 'sensitive', (value, path) =>
    value === undefined || value === null ? value : change(value, path),
  );

export function createVault(): Vault {
  const kept = new Map<string, Json>();
  return {
    deposit: (schema, item) =>
      mapHidden(schema, item, (value) => {
        const reference = REFERENCE + randomUUID();
        kept.set(reference, value);
        return reference;
      }),
    withdraw: (schema, item) =>
      mapHidden(schema, item, (value, path) => {
        if (typeof value !== 'string' || !value.startsWith(REFERENCE)) return value;
        const { type, 'x-ui': ui } = nodeAt(schema, path).schema ?? {};
        if (type === 'object') return kept.get(value) ?? {};
        return kept.get(value) ?? (ui?.encoding === 'base64' ? btoa(FORGOTTEN) : FORGOTTEN);
      }),
  };
}
