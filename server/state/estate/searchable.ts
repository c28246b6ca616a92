import { equal, type Json, type JsonObject } from '#core/json.ts';
import { hiddenTexts, visibleDocument } from '#core/redaction/documents.ts';
import type { Schema } from '#core/schema/types.ts';
import { redactCopies } from '#server/base/redaction/values.ts';

/**
 * A document without what is hidden from anyone, or copies of that. It is the document itself, or shares all that it
 * can with it. Hidden values are taken out before a search, so that not even its duration depends on them.
 */
export function searchablePart(schema: Schema, document: JsonObject): JsonObject {
  const visible = visibleDocument(schema, document);
  if (visible === document) return document;
  const clean = redactCopies(visible, hiddenTexts(schema, document, 'sensitive'));
  return equal(clean, visible) ? visible : clean;
}

/** Each distinct key and value of the documents, one a line. A text that is not in it is in none of them. */
export function termsIn(documents: Iterable<JsonObject>): string {
  const terms = new Set<Json>();
  const seen = new Set<Json>();
  function visit(value: Json): void {
    if (typeof value !== 'object') return void terms.add(value);
    if (value === null || seen.has(value)) return;
    seen.add(value);
    if (!Array.isArray(value)) for (const key of Object.keys(value)) terms.add(key);
    for (const item of Object.values(value)) visit(item);
  }
  for (const document of documents) visit(document);
  return [...terms].map(String).join('\n');
}
