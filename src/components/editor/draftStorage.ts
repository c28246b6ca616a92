import { addressPath, type Place } from '#core/address.ts';
import { isStoredDraft, type StoredDraft } from '#core/form/stored-draft.ts';

export const draftKey = (subject: string, address: Place): string =>
  `fleetform.draft/${encodeURIComponent(subject)}/${addressPath(address)}`;

const contentOf = (draft: StoredDraft | undefined): string =>
  JSON.stringify({ ...draft, savedAt: undefined });

/** One editor's place among the drafts of a resource. Each writes under a key of its own, so none overwrites another. */
export class DraftSlot {
  /** The different drafts that were there when the editor opened, newest first. */
  readonly found: StoredDraft[];
  readonly ownKey: string;
  readonly #shared: string;

  constructor(key: string, editorId: string) {
    this.#shared = key;
    this.ownKey = `${key}#${editorId}`;
    const drafts = this.#otherKeys()
      .flatMap((other) => readDraft(other) ?? [])
      .toSorted((a, b) => b.savedAt.localeCompare(a.savedAt));
    const contents = drafts.map(contentOf);
    this.found = drafts.filter((draft, at) => contents.indexOf(contentOf(draft)) === at);
  }

  /** Stores this editor's draft, or removes it. Returns false if the browser refused. */
  hold(draft: StoredDraft | undefined): boolean {
    return contentOf(readDraft(this.ownKey)) === contentOf(draft) || writeDraft(this.ownKey, draft);
  }

  /** A found draft has been resumed or discarded. One that its tab has gone on editing stays. */
  drop(found: StoredDraft): void {
    for (const key of this.#otherKeys())
      if (contentOf(readDraft(key)) === contentOf(found)) writeDraft(key, undefined);
  }

  /** Earlier releases wrote under the shared key itself. */
  #otherKeys(): string[] {
    try {
      return Array.from({ length: localStorage.length }, (_, at) => localStorage.key(at) ?? '').filter(
        (key) => key !== this.ownKey && (key === this.#shared || key.startsWith(`${this.#shared}#`)),
      );
    } catch {
      return [];
    }
  }
}

/** Storage can be blocked or full. Editing then goes on without drafts. */
function readDraft(key: string): StoredDraft | undefined {
  try {
    const stored: unknown = JSON.parse(localStorage.getItem(key) ?? 'null');
    return isStoredDraft(stored) ? stored : undefined;
  } catch {
    return undefined;
  }
}

function writeDraft(key: string, draft: StoredDraft | undefined): boolean {
  try {
    if (draft) localStorage.setItem(key, JSON.stringify(draft));
    else localStorage.removeItem(key);
    return true;
  } catch {
    // As above. The browser still asks before the page is left.
    return false;
  }
}
