import { addressPath, type Place } from '#core/address.ts';
import { editsBetween } from '#core/form/edits.ts';
import { isObject, type JsonObject } from '#core/json.ts';
import { getAt, isWithin, type Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { hide } from '#core/secrets.ts';

/** Unsaved edits as the browser keeps them. Later releases must go on reading this format. */
export interface StoredDraft {
  format: 1;
  savedAt: string;
  /** The version that was being edited, so that the edits can be merged onto a newer one. */
  base: JsonObject;
  draft: JsonObject;
  /** Secrets and sensitive text that had been edited. They are never stored. */
  omitted: Pointer[];
}

export const draftKey = (subject: string, address: Place): string =>
  `fleetform.draft/${encodeURIComponent(subject)}/${addressPath(address)}`;

export function toStored(schema: Schema, base: JsonObject, draft: JsonObject): StoredDraft {
  const [before, after] = [hide(schema, base, 'sensitive'), hide(schema, draft, 'sensitive')];
  const edited = [...editsBetween(base, draft).keys()];
  const omitted = Object.keys({ ...before.hidden, ...after.hidden }).filter(
    (path) =>
      getAt(base, path) !== getAt(draft, path) &&
      edited.some((edit) => isWithin(path, edit) || isWithin(edit, path)),
  );
  return {
    format: 1,
    savedAt: new Date().toISOString(),
    base: before.document,
    draft: after.document,
    omitted,
  };
}

/** Storage can be blocked or full. Editing then goes on without drafts. */
export function readDraft(key: string): StoredDraft | undefined {
  try {
    const stored: unknown = JSON.parse(localStorage.getItem(key) ?? 'null');
    const whole =
      isObject(stored) &&
      stored.format === 1 &&
      isObject(stored.base) &&
      isObject(stored.draft) &&
      Array.isArray(stored.omitted);
    return whole ? (stored as unknown as StoredDraft) : undefined;
  } catch {
    return undefined;
  }
}

export function writeDraft(key: string, draft: StoredDraft | undefined): void {
  try {
    if (draft) localStorage.setItem(key, JSON.stringify(draft));
    else localStorage.removeItem(key);
  } catch {
    // As above. The browser still asks before the page is left.
  }
}
