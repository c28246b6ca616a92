import { randomUUID } from 'node:crypto';
import type { Issue } from '#core/issue.ts';
import { equal, isObject, type Json, type JsonObject } from '#core/json.ts';
import { keepHidden } from '#core/redaction/keep-hidden.ts';
import { getAt, parentPointer, setAt, type Pointer } from '#core/pointer.ts';
import { rootNode, type Secrecy } from '#core/schema-node.ts';
import type { Schema } from '#core/schema/types.ts';
import { hiddenPlaces, hiddenTexts, REDACTED_TEXT, replaceHidden } from '#core/redaction/documents.ts';
import { KEPT } from '#core/validation/hidden.ts';
import type { Stored } from '#providers/provider.ts';
import { redactCopies } from '#server/base/redaction/values.ts';
import { mapLeaves } from './leaves.ts';

/**
 * A stored document as editors see it, with a random token in place of each secret, unreturned ones included.
 * Merging, validating and comparing see only this, so no answer depends on a secret's value: typing the current one
 * is a change like any other. For a proposer, the same goes for sensitive text.
 */
export class SecretPlaceholders {
  readonly document: JsonObject;
  readonly #schema: Schema;
  readonly #level: Secrecy;
  readonly #original: JsonObject;
  /** Undefined for a secret that the provider never returns. */
  readonly #secretsByToken = new Map<Json, Json | undefined>();
  /** Copies of a secret were redacted from other fields. */
  readonly #hasCopies: boolean;

  constructor(
    schema: Schema,
    { document, unreturned = [] }: Stored,
    typedSecrets: Iterable<string>,
    level: Secrecy = 'secrets',
  ) {
    this.#level = level;
    this.#schema = schema;
    this.#original = document;
    const tokenised = unreturned
      .filter((path) => isObject(getAt(document, parentPointer(path))))
      .reduce(
        (withPlaceholders, path) => setAt(withPlaceholders, path, this.#tokenFor(undefined)),
        this.#mapSecrets(document, (secret) => this.#tokenFor(secret)),
      );
    this.document = redactCopies(tokenised, [...hiddenTexts(schema, document, 'secrets'), ...typedSecrets]);
    this.#hasCopies = !equal(this.document, tokenised);
  }

  /** A document made from this one, with the mark that validation accepts for a value it cannot see. */
  forValidation(document: JsonObject): JsonObject {
    return this.#mapSecrets(document, (value) => (this.#secretsByToken.has(value) ? KEPT : value));
  }

  /** What the adapter gets: kept secrets are back, and an unreturned one is absent when kept and null when cleared. */
  open(document: JsonObject): { document: JsonObject; issues: Issue[] } {
    const issues: Issue[] = [];
    const restored = !this.#hasCopies
      ? document
      : mapLeaves(this.#schema, document, this.document, (leaf, origin, path) => {
          if (typeof leaf !== 'string' || !leaf.includes(REDACTED_TEXT)) return leaf;
          if (leaf === origin.value) return getAt(this.#original, origin.path);
          issues.push({
            path,
            severity: 'error',
            message: `${REDACTED_TEXT} stands for a secret. To edit this value, write it out in full.`,
          });
          return leaf;
        });
    const opened = this.#mapSecrets(restored, (value) =>
      this.#secretsByToken.has(value) ? this.#secretsByToken.get(value) : value,
    );
    return {
      document: this.#clearedUnreturned(document).reduce(
        (cleared, path) => setAt(cleared, path, null),
        opened,
      ),
      issues,
    };
  }

  #clearedUnreturned(document: JsonObject): Pointer[] {
    const hadTheyBeenKept = keepHidden(this.#schema, this.document, document, 'secrets');
    return hiddenPlaces(rootNode(this.#schema), hadTheyBeenKept, 'secrets')
      .filter(({ value }) => value !== undefined && this.#secretsByToken.get(value) === undefined)
      .map(({ path }) => path)
      .filter((path) => getAt(document, path) === undefined);
  }

  #tokenFor(secret: Json | undefined): string {
    const token = randomUUID();
    this.#secretsByToken.set(token, secret);
    return token;
  }

  #mapSecrets(document: JsonObject, replace: (secret: Json) => Json | undefined): JsonObject {
    return replaceHidden(rootNode(this.#schema), document, this.#level, replace);
  }
}
