import { randomUUID } from 'node:crypto';
import { isObject, type Json, type JsonObject } from '#core/json.ts';
import { keepHidden } from '#core/keep-hidden.ts';
import { getAt, parentPointer, setAt, type Pointer } from '#core/pointer.ts';
import { rootNode } from '#core/schema-node.ts';
import type { Schema } from '#core/schema/types.ts';
import { hiddenPlaces, replaceHidden } from '#core/secrets.ts';
import { KEPT } from '#core/validation/hidden.ts';
import type { Stored } from '#providers/provider.ts';

/**
 * A stored document with a random token in place of each secret, withheld ones included. Merging, validating and
 * comparing see only the tokens, so no answer depends on a secret's value: typing the current one is a change too.
 */
export class Sealed {
  readonly document: JsonObject;
  readonly #schema: Schema;
  /** Undefined for a secret that the provider withholds. */
  readonly #secretsByToken = new Map<Json, Json | undefined>();

  constructor(schema: Schema, { document, withheld = [] }: Pick<Stored, 'document' | 'withheld'>) {
    this.#schema = schema;
    this.document = withheld
      .filter((path) => isObject(getAt(document, parentPointer(path))))
      .reduce(
        (sealed, path) => setAt(sealed, path, this.#tokenFor(undefined)),
        this.#mapSecrets(document, (secret) => this.#tokenFor(secret)),
      );
  }

  /** A document made from this one, with the mark that validation accepts for a value it cannot see. */
  forValidation(document: JsonObject): JsonObject {
    return this.#mapSecrets(document, (value) => (this.#secretsByToken.has(value) ? KEPT : value));
  }

  /** What the adapter gets: kept secrets are back, and a withheld one is absent when kept and null when cleared. */
  open(document: JsonObject): JsonObject {
    const opened = this.#mapSecrets(document, (value) =>
      this.#secretsByToken.has(value) ? this.#secretsByToken.get(value) : value,
    );
    return this.#clearedWithheld(document).reduce((cleared, path) => setAt(cleared, path, null), opened);
  }

  #clearedWithheld(document: JsonObject): Pointer[] {
    const hadTheyBeenKept = keepHidden(this.#schema, this.document, document, 'secrets');
    return hiddenPlaces(rootNode(this.#schema), hadTheyBeenKept, 'secrets')
      .filter(
        ({ path, value }) =>
          value !== undefined &&
          getAt(document, path) === undefined &&
          this.#secretsByToken.get(value) === undefined,
      )
      .map(({ path }) => path);
  }

  #tokenFor(secret: Json | undefined): string {
    const token = randomUUID();
    this.#secretsByToken.set(token, secret);
    return token;
  }

  #mapSecrets(document: JsonObject, replace: (secret: Json) => Json | undefined): JsonObject {
    return replaceHidden(rootNode(this.#schema), document, 'secrets', replace);
  }
}
