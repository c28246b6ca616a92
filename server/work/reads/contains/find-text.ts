import type { Match } from '#core/api/search.ts';
import { equal, type Json, type JsonObject } from '#core/json.ts';
import { toPointer } from '#core/pointer.ts';
import { hiddenTexts, REDACTED_TEXT, redactDocument } from '#core/redaction/documents.ts';
import type { Schema } from '#core/schema/types.ts';
import { redactCopies } from '#server/base/redaction/values.ts';

const searchables = new WeakMap<JsonObject, { schema: Schema; searchable: JsonObject }>();

/**
 * A document without what is hidden from anyone, or copies of that. It is the document itself, or shares all that it
 * can with it. Hidden values are taken out before a search, so that not even its duration depends on them.
 */
function searchablePart(schema: Schema, document: JsonObject): JsonObject {
  const known = searchables.get(document);
  if (known?.schema === schema) return known.searchable;
  const visible = redactDocument(schema, document, 'sensitive').document;
  const clean =
    visible === document ? visible : redactCopies(visible, hiddenTexts(schema, document, 'sensitive'));
  const searchable = equal(clean, visible) ? visible : clean;
  searchables.set(document, { schema, searchable });
  return searchable;
}

/** `secrets` are those that the connection knows of, apart from the document's own. */
export type FindText = (schema: Schema, document: JsonObject, secrets: string[]) => Match[];

/** Finds `text`, in any case, in the keys and values of documents. */
export function textFinder(text: string): FindText {
  const pattern = new RegExp(text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'), 'i');
  const holds = (whole: string): boolean =>
    pattern.test(whole) && whole.split(REDACTED_TEXT).some((part) => pattern.test(part));

  return (schema, document, secrets) => {
    const matches: Match[] = [];
    const keys: string[] = [];
    function visit(value: Json, keyMatches: boolean): void {
      const isScalar = typeof value !== 'object';
      if (keyMatches || (isScalar && holds(String(value)))) {
        const shown = redactCopies(value, secrets);
        if (keyMatches || (typeof shown !== 'object' && holds(String(shown))))
          matches.push({ path: toPointer(keys), value: shown });
      }
      if (isScalar || value === null) return;
      const isList = Array.isArray(value);
      for (const key of Object.keys(value)) {
        keys.push(key);
        visit((value as JsonObject)[key] ?? null, !isList && pattern.test(key));
        keys.pop();
      }
    }
    visit(searchablePart(schema, document), false);
    return matches;
  };
}
