import type { Match } from '#core/api/search.ts';
import type { Json, JsonObject } from '#core/json.ts';
import { toPointer } from '#core/pointer.ts';
import { REDACTED_TEXT } from '#core/redaction/documents.ts';
import { redactCopies } from '#server/base/redaction/values.ts';

/** Finds one text, in any case, in the keys and values of searchable documents. `secrets` are those that their connection knows of. */
export interface TextFinder {
  matchesIn(document: JsonObject, secrets: string[]): Match[];
  /** Whether there are any. */
  isIn(document: JsonObject, secrets: string[]): boolean;
  mayBeAmong(terms: string): boolean;
}

export function textFinder(text: string): TextFinder {
  const pattern = new RegExp(text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'), 'i');
  const holds = (whole: string): boolean =>
    pattern.test(whole) && whole.split(REDACTED_TEXT).some((part) => pattern.test(part));

  /** Gives `found` each match, with its value unredacted, until that answers true. */
  function walk(
    document: JsonObject,
    secrets: string[],
    found: (keys: string[], value: Json) => boolean,
  ): boolean {
    const keys: string[] = [];
    const shows = (scalar: string | number | boolean): boolean =>
      holds(String(scalar)) && holds(String(redactCopies(scalar, secrets)));
    function visit(value: Json, keyMatches: boolean): boolean {
      const isScalar = typeof value !== 'object';
      if ((keyMatches || (isScalar && shows(value))) && found(keys, value)) return true;
      if (isScalar || value === null) return false;
      const isList = Array.isArray(value);
      for (const key of Object.keys(value)) {
        keys.push(key);
        if (visit((value as JsonObject)[key] ?? null, !isList && pattern.test(key))) return true;
        keys.pop();
      }
      return false;
    }
    return visit(document, false);
  }

  return {
    matchesIn(document, secrets) {
      const matches: Match[] = [];
      walk(document, secrets, (keys, value) => {
        matches.push({ path: toPointer(keys), value: redactCopies(value, secrets) });
        return false;
      });
      return matches;
    },
    isIn: (document, secrets) => walk(document, secrets, () => true),
    mayBeAmong: (terms) => pattern.test(terms),
  };
}
