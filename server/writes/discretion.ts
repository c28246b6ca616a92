import type { ProviderRequest } from '#core/api/writes.ts';
import { isObject, type Json, type JsonObject } from '#core/json.ts';
import { childPointer, isIndex, keysOf, toPointer, type Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { hiddenTexts, hide, MASK, strike, textsIn } from '#core/secrets.ts';
import type { Services } from '../services.ts';

/** A shorter line of a script, such as `fi`, gives nothing away and occurs everywhere. */
const SHORTEST_TELLING = 8;
const MOST_REMEMBERED = 100;

/** Everything that one write must not repeat. */
export class Discretion {
  readonly #connections: Services['connections'];
  readonly #conceal: (values: string[]) => void;
  readonly #typed = new Set<string>();
  readonly #stored = new Set<string>();
  readonly #fragments = new Set<string>();
  /** Without their list indexes. */
  readonly #secretPaths = new Set<Pointer>();
  /** What the caller sent in plain fields, and so knows already. */
  readonly #known = new Set<string>();

  constructor(connections: Services['connections'], conceal: (values: string[]) => void) {
    this.#connections = connections;
    this.#conceal = conceal;
  }

  get typed(): string[] {
    return [...this.#typed];
  }

  /** Takes note of something that the caller sent. */
  given(schema: Schema, document: JsonObject): void {
    for (const text of textsIn(hide(schema, document, 'secrets').document)) this.#known.add(text);
    this.#learn(schema, document, this.#typed);
  }

  /** Takes note of something that the provider holds. */
  read(schema: Schema, document: JsonObject): void {
    this.#learn(schema, document, this.#stored);
  }

  /** Text from a provider or a note, fit for a reply or for history. */
  strike(text: string): string {
    return strike(text, [...this.#fragments, ...this.#connections.credentials()]);
  }

  /**
   * A request as the review shows it. Its body may wrap the document or be a patch, so secrets are found by the end
   * of their path and by value. A plain field that equals a stored secret stays: masking it would confirm a guess.
   */
  show({ method, url, body }: ProviderRequest): ProviderRequest {
    const unseen = [...this.#typed, ...this.#stored, ...this.#connections.credentials()];
    const mask = (value: Json, path: Pointer): Json => {
      if (value !== null && [...this.#secretPaths].some((secret) => path.endsWith(secret))) return MASK;
      if (typeof value === 'string') return strike(value, this.#known.has(value) ? this.typed : unseen);
      if (Array.isArray(value)) return value.map((item) => mask(item, path));
      if (!isObject(value)) return value;
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [
          key,
          mask(item, isIndex(key) ? path : childPointer(path, key)),
        ]),
      );
    };
    return { method, url: strike(url, unseen), ...(body !== undefined && { body: mask(body, '') }) };
  }

  /** A provider that is about to get these secrets may quote them in a status long after. They stay in memory only. */
  rememberIn(typedSecrets: Set<string>): void {
    for (const secret of this.#typed) if (secret.length >= SHORTEST_TELLING) typedSecrets.add(secret);
    for (const oldest of [...typedSecrets].slice(0, -MOST_REMEMBERED)) typedSecrets.delete(oldest);
  }

  #learn(schema: Schema, document: JsonObject, secrets: Set<string>): void {
    for (const secret of hiddenTexts(schema, document, 'secrets')) secrets.add(secret);
    for (const [path, isSet] of Object.entries(hide(schema, document, 'secrets').hidden))
      if (isSet) this.#secretPaths.add(toPointer(keysOf(path).filter((key) => !isIndex(key))));

    const fragments = hiddenTexts(schema, document, 'sensitive').flatMap(fragmentsOf);
    for (const fragment of fragments) this.#fragments.add(fragment);
    this.#conceal(fragments);
  }
}

/** A provider may quote one line of a script, and may decode it first. */
function fragmentsOf(text: string): string[] {
  const decoded = /^[\w+/-]+=*$/.test(text) ? Buffer.from(text, 'base64').toString() : '';
  const lines = [text, decoded.includes('\uFFFD') ? '' : decoded].flatMap((whole) => whole.split('\n'));
  return [text, ...lines.map((line) => line.trim()).filter((line) => line.length >= SHORTEST_TELLING)];
}
