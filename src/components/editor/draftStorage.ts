import { addressPath, type Place } from '#core/address.ts';
import { editsBetween } from '#core/form/edits.ts';
import { strayEdits } from '#core/form/strays.ts';
import { equal, isObject, type JsonObject } from '#core/json.ts';
import { keepHidden } from '#core/keep-hidden.ts';
import { getAt, setAt, type Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { hide } from '#core/secrets.ts';

/** Unsaved edits as the browser keeps them. Later releases must go on reading this format. */
export interface StoredDraft {
  format: 1;
  savedAt: string;
  /** The version that was being edited, so that the edits can be merged onto a newer one. */
  base: JsonObject;
  draft: JsonObject;
  /** Secrets and sensitive text that resuming cannot bring back. They are never stored. */
  omitted: Pointer[];
}

export const draftKey = (subject: string, address: Place): string =>
  `fleetform.draft/${encodeURIComponent(subject)}/${addressPath(address)}`;

export function toStored(schema: Schema, base: JsonObject, draft: JsonObject): StoredDraft {
  const [before, after] = [hide(schema, base, 'sensitive'), hide(schema, draft, 'sensitive')];
  const withheld = strayEdits(schema, base, draft, editsBetween(before.document, after.document));
  const kept = withheld.reduce(
    (rest, path) => setAt(rest, path, getAt(before.document, path)),
    after.document,
  );
  const resumed = keepHidden(schema, base, kept, 'sensitive');
  const lost = Object.keys({ ...hide(schema, resumed, 'sensitive').hidden, ...after.hidden }).filter(
    (path) => !equal(getAt(resumed, path), getAt(draft, path)),
  );
  return {
    format: 1,
    savedAt: new Date().toISOString(),
    base: before.document,
    draft: kept,
    omitted: [...lost, ...withheld],
  };
}

/** One editor's use of a key that all tabs share. A draft that it has to overwrite is put back when it is done. */
export class DraftSlot {
  /** What was there when the editor opened. */
  readonly found: StoredDraft | undefined;
  readonly #key: string;
  #own: StoredDraft | undefined;
  #displaced: StoredDraft | undefined;

  constructor(key: string) {
    this.#key = key;
    this.found = readDraft(key);
  }

  hold(draft: StoredDraft): void {
    if (!this.#holds(this.#own)) this.#displaced = readDraft(this.#key);
    this.#own = draft;
    writeDraft(this.#key, draft);
  }

  release(): void {
    if (this.#holds(this.#own)) writeDraft(this.#key, this.#displaced);
  }

  /** The draft that was found has been resumed or discarded. */
  dropFound(): void {
    if (this.#displaced?.savedAt === this.found?.savedAt) this.#displaced = undefined;
    if (this.#holds(this.found)) writeDraft(this.#key, undefined);
  }

  #holds(draft: StoredDraft | undefined): boolean {
    return draft !== undefined && readDraft(this.#key)?.savedAt === draft.savedAt;
  }
}

/** Storage can be blocked or full. Editing then goes on without drafts. */
function readDraft(key: string): StoredDraft | undefined {
  try {
    const stored: unknown = JSON.parse(localStorage.getItem(key) ?? 'null');
    const whole =
      isObject(stored) &&
      stored.format === 1 &&
      typeof stored.savedAt === 'string' &&
      isObject(stored.base) &&
      isObject(stored.draft) &&
      Array.isArray(stored.omitted) &&
      stored.omitted.every((path) => typeof path === 'string');
    return whole ? (stored as unknown as StoredDraft) : undefined;
  } catch {
    return undefined;
  }
}

function writeDraft(key: string, draft: StoredDraft | undefined): void {
  try {
    if (draft) localStorage.setItem(key, JSON.stringify(draft));
    else localStorage.removeItem(key);
  } catch {
    // As above. The browser still asks before the page is left.
  }
}
