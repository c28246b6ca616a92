import type { ProviderRequest } from '#core/api/writes.ts';
import { isObject, type Json, type JsonObject } from '#core/json.ts';
import { childPointer, isIndex, keysOf, toPointer, type Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import {
  hiddenTexts,
  redactDocument,
  REDACTED_TEXT,
  redactText,
  textsIn,
  visibleDocument,
} from '#core/redaction/documents.ts';
import type { GatewayError } from '../gateway-error.ts';
import { holdsNoSecret, type Redacted } from './redacted.ts';
import { redactError } from './values.ts';

/** A shorter line of a script, such as `fi`, gives nothing away and occurs everywhere. */
const SHORTEST_REVEALING = 8;
const MOST_REMEMBERED = 100;

/** Learns the hidden values that one request comes across, and redacts them from what the request says. */
export class Redactor {
  readonly #credentials: () => string[];
  readonly #typed = new Set<string>();
  readonly #stored = new Set<string>();
  readonly #fragments = new Set<string>();
  /** Without their list indexes. */
  readonly #secretPaths = new Set<Pointer>();
  /** What the caller sent in plain fields, and so knows already. */
  readonly #known = new Set<string>();

  constructor(credentials: () => string[]) {
    this.#credentials = credentials;
  }

  get typed(): string[] {
    return [...this.#typed];
  }

  /** Takes note of something that the caller sent. */
  learnTyped(schema: Schema, document: JsonObject): void {
    for (const text of textsIn(visibleDocument(schema, document, 'secrets'))) this.#known.add(text);
    this.#learn(schema, document, this.#typed);
  }

  /** Takes note of something that the provider holds. */
  learnStored(schema: Schema, document: JsonObject): void {
    this.#learn(schema, document, this.#stored);
  }

  /** Text from a provider or a note, fit for a reply or for history. */
  text(text: string): Redacted<string> {
    return holdsNoSecret(redactText(text, [...this.#fragments, ...this.#credentials()]));
  }

  error(error: unknown): Redacted<GatewayError> {
    return redactError(error, [...this.#fragments, ...this.#credentials()]);
  }

  /**
   * A request as the review shows it. Its body may wrap the document or be a patch, so secrets are found by the end
   * of their path and by value. A plain field that equals a stored secret stays: redacting it would confirm a guess.
   */
  request({ method, url, body }: ProviderRequest): ProviderRequest {
    const unseen = [...this.#typed, ...this.#stored, ...this.#credentials()];
    const redactValue = (value: Json, path: Pointer): Json => {
      if (value !== null && [...this.#secretPaths].some((secret) => path.endsWith(secret)))
        return REDACTED_TEXT;
      if (typeof value === 'string') return redactText(value, this.#known.has(value) ? this.typed : unseen);
      if (Array.isArray(value)) return value.map((item) => redactValue(item, path));
      if (!isObject(value)) return value;
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [
          key,
          redactValue(item, isIndex(key) ? path : childPointer(path, key)),
        ]),
      );
    };
    return {
      method,
      url: redactText(url, unseen),
      ...(body !== undefined && { body: redactValue(body, '') }),
    };
  }

  /** A provider that is about to get these secrets may quote them in a status long after. They stay in memory only. */
  rememberIn(typedSecrets: Set<string>): void {
    for (const secret of this.#typed) if (secret.length >= SHORTEST_REVEALING) typedSecrets.add(secret);
    for (const oldest of [...typedSecrets].slice(0, -MOST_REMEMBERED)) typedSecrets.delete(oldest);
  }

  #learn(schema: Schema, document: JsonObject, secrets: Set<string>): void {
    for (const secret of hiddenTexts(schema, document, 'secrets')) secrets.add(secret);
    for (const [path, isSet] of Object.entries(redactDocument(schema, document, 'secrets').hidden))
      if (isSet) this.#secretPaths.add(toPointer(keysOf(path).filter((key) => !isIndex(key))));

    const fragments = hiddenTexts(schema, document, 'sensitive').flatMap(fragmentsOf);
    for (const fragment of fragments) this.#fragments.add(fragment);
  }
}

/** A provider may quote one line of a script, and may decode it first. */
function fragmentsOf(text: string): string[] {
  const decoded = /^[\w+/-]+=*$/.test(text) ? Buffer.from(text, 'base64').toString() : '';
  const lines = [text, decoded.includes('\uFFFD') ? '' : decoded].flatMap((whole) => whole.split('\n'));
  return [text, ...lines.map((line) => line.trim()).filter((line) => line.length >= SHORTEST_REVEALING)];
}
