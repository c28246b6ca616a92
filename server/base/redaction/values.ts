import type { JsonObject } from '#core/json.ts';
import { mapStrings } from '#core/map-strings.ts';
import type { Schema } from '#core/schema/types.ts';
import { hiddenTexts, redactText, redactTexts } from '#core/redaction/documents.ts';
import { asGatewayError, GatewayError } from '../gateway-error.ts';
import { holdsNoSecret, type Redacted } from './redacted.ts';

/** A shorter secret could equal an ordinary value by chance, and a document must stay fit to edit. */
const SHORTEST_UNMISTAKABLE = 16;

/** A copy of JSON-like data with `secrets` redacted from every string in it. */
export function redactStrings<Data>(data: Data, secrets: string[]): Redacted<Data> {
  return holdsNoSecret(mapStrings(data, (text) => redactText(text, secrets)));
}

/** For documents and their changes: only the secrets that are too long to occur by chance. */
export function redactCopies<Data>(data: Data, secrets: string[]): Data {
  const unmistakable = secrets.filter((secret) => secret.length >= SHORTEST_UNMISTAKABLE);
  return unmistakable.length === 0 ? data : redactStrings(data, unmistakable);
}

/** A document without the copies of its own secrets, or of `typed` ones, that a provider put in other fields. */
export function withoutCopies(schema: Schema, document: JsonObject, typed: Iterable<string>): JsonObject {
  return redactCopies(document, [...hiddenTexts(schema, document, 'secrets'), ...typed]);
}

/** Any error as the caller may read it. */
export function redactError(error: unknown, secrets: string[]): Redacted<GatewayError> {
  const { code, message, details } = asGatewayError(error);
  const [redacted = '', ...ofIssues] = redactTexts(
    [message, ...(details.issues ?? []).map((issue) => issue.message)],
    secrets,
  );
  const issues = details.issues?.map((issue, index) => ({ ...issue, message: ofIssues[index] ?? '' }));
  return holdsNoSecret(new GatewayError(code, redacted, { ...details, issues }));
}
