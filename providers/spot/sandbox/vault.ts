import { randomUUID } from 'node:crypto';
import type { JsonObject } from '#core/json.ts';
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
  change: (text: string, path: Pointer) => string,
): JsonObject =>
  replaceHidden(rootNode(schema), item, 'sensitive', (value, path) =>
    typeof value === 'string' ? change(value, path) : value,
  );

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
      mapHidden(schema, item, (text, path) => {
        if (!text.startsWith(REFERENCE)) return text;
        const encoded = nodeAt(schema, path).schema?.['x-ui']?.encoding === 'base64';
        return kept.get(text) ?? (encoded ? btoa(FORGOTTEN) : FORGOTTEN);
      }),
  };
}
