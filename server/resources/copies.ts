import type { JsonObject } from '#core/json.ts';
import type { Schema } from '#core/schema/types.ts';
import { hiddenTexts } from '#core/secrets.ts';
import { strikeAll } from '../strike-all.ts';

/** A shorter secret could equal an ordinary value by chance, and a document must stay fit to edit. */
const SHORTEST_UNMISTAKABLE = 16;

export function strikeUnmistakable<Data>(data: Data, secrets: string[]): Data {
  const unmistakable = secrets.filter((secret) => secret.length >= SHORTEST_UNMISTAKABLE);
  return unmistakable.length === 0 ? data : strikeAll(data, unmistakable);
}

/** A document without the copies of its own secrets, or of `typed` ones, that a provider put in other fields. */
export function withoutCopies(schema: Schema, document: JsonObject, typed: Iterable<string>): JsonObject {
  return strikeUnmistakable(document, [...hiddenTexts(schema, document, 'secrets'), ...typed]);
}
