import { hkdfSync } from 'node:crypto';
import { CompactEncrypt, compactDecrypt } from 'jose';
import { equal, type JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import { hiddenPlaces, replaceHidden, visibleDocument } from '#core/redaction/documents.ts';
import { rootNode } from '#core/schema-node.ts';
import type { Schema } from '#core/schema/types.ts';
import { invalid, type GatewayError } from '#server/base/gateway-error.ts';
import type { ChangeRequest } from '../writes/request.ts';

const ALGORITHMS = { alg: 'dir', enc: 'A256GCM' };

/** A key of its own, so that the one that signs tokens has one use. */
const keyFrom = (secret: string): Uint8Array =>
  new Uint8Array(hkdfSync('sha256', secret, '', 'fleetform stored changes', 32));

/**
 * A request as a change keeps it: without the sensitive text that it leaves alone, and to be laid over whatever the
 * resource holds by then. Its digest is what keeps that to what was reviewed.
 */
export function forKeeping(schema: Schema, request: ChangeRequest): ChangeRequest {
  const kept = { ...request, digest: undefined };
  if (kept.type !== 'update') return kept;
  const opened = visibleDocument(schema, kept.base, 'secrets');
  const draft = replaceHidden(rootNode(schema), kept.draft, 'sensitive', (value, path) =>
    !kept.baseIsRedacted && equal(value, getAt(opened, path)) ? undefined : value,
  );
  const base = visibleDocument(schema, opened);
  return { ...kept, base, draft, baseIsRedacted: true, overrides: true };
}

export const holdsHiddenValue = (schema: Schema, draft: JsonObject): boolean =>
  hiddenPlaces(rootNode(schema), draft, 'sensitive').some(
    ({ value }) => value !== undefined && value !== null,
  );

export const cannotEncrypt = (): GatewayError =>
  invalid(
    'It sets a secret or sensitive text, which is only stored encrypted, and this gateway has no auth.secret. Add one to its configuration, or leave that value out.',
  );

/** Encrypts the whole request, since other fields may hold a copy of its hidden value. */
export function encrypt(secret: string, request: ChangeRequest): Promise<string> {
  return new CompactEncrypt(Buffer.from(JSON.stringify(request)))
    .setProtectedHeader(ALGORITHMS)
    .encrypt(keyFrom(secret));
}

/** Reads what `encrypt` or `JSON.stringify` made of a request. */
export async function unpack(secret: string | undefined, text: string | undefined): Promise<ChangeRequest> {
  if (text === undefined) throw invalid('The change has ended, and its requests are erased.');
  if (text.startsWith('{')) return JSON.parse(text) as ChangeRequest;
  const { plaintext } = await compactDecrypt(text, keyFrom(secret ?? ''), {
    keyManagementAlgorithms: [ALGORITHMS.alg],
  }).catch(() => {
    throw invalid('Its hidden values were encrypted under another auth.secret. Propose it again.');
  });
  return JSON.parse(Buffer.from(plaintext).toString()) as ChangeRequest;
}
