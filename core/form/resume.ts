import type { Issue } from '../issue.ts';
import { equal, type JsonObject } from '../json.ts';
import { keepHidden } from '../redaction/keep-hidden.ts';
import { mergeDrafts } from '../merge.ts';
import { getAt, type Pointer } from '../pointer.ts';
import { afterResolving, withDraft, type Editing, type Outcome } from './editing.ts';
import { editsBetween } from './edits.ts';
import { toStored, type StoredDraft } from './stored-draft.ts';

/** The pane holds one text, so a draft with text of its own must wait until that in the pane is dealt with. */
export const canResume = ({ yaml }: Editing, stored: StoredDraft): boolean =>
  !stored.yaml || yaml?.applied !== false;

/** `start`, if the draft grew from it. */
const startOf = (
  { schema, base }: Editing,
  stored: StoredDraft,
  start?: JsonObject,
): JsonObject | undefined =>
  start && equal(stored.start, toStored(schema, base, start).draft) ? start : undefined;

/** What resuming would change in an editor that opened with `start`, and what it could not bring back. */
export function preview(
  editing: Editing,
  stored: StoredDraft,
  start?: JsonObject,
): { edited: Pointer[]; omitted: Pointer[] } {
  const hasStart = startOf(editing, stored, start) !== undefined;
  const omitted = (hasStart && stored.omittedSinceStart) || stored.omitted;
  const edits = editsBetween((hasStart && stored.start) || stored.base, stored.draft);
  return { edited: [...edits.keys(), ...omitted].filter((path) => path !== ''), omitted };
}

/**
 * Merges a stored draft first with what colleagues have changed since, then with the edits of this visit, as one
 * step of Undo. `start` is the copy, import or earlier version that this editor opened with.
 */
export function resume(editing: Editing, stored: StoredDraft, start?: JsonObject): Outcome {
  const { schema, base, draft } = editing;
  const earlierBase = keepHidden(schema, base, stored.base, 'sensitive');
  // A draft made from the same copy or import replaces it. Any other copy or import is merged as an ordinary edit.
  const ownStart = startOf(editing, stored, start);
  const earlierDraft = keepHidden(schema, ownStart ?? earlierBase, stored.draft, 'sensitive');
  const updated = mergeDrafts(schema, { base: earlierBase, theirs: base, mine: earlierDraft });

  return afterResolving('colleague-since-draft', updated, (resumed) => {
    const sides = { base: ownStart ?? base, theirs: resumed, mine: draft };
    return afterResolving('draft', mergeDrafts(schema, sides), (resolved) => ({
      ...withDraft(editing, resolved),
      yaml: stored.yaml ? { ...stored.yaml, spelled: [], applied: false, focused: false } : editing.yaml,
    }));
  });
}

/** A warning at each field whose text the draft could not keep, unless it has been entered again already. */
export function notesOnResuming(editing: Editing, stored: StoredDraft, start?: JsonObject): Issue[] {
  const { base, draft } = editing;
  const { omitted } = preview(editing, stored, start);
  // Reopening the same copy or import has restored its own warnings already.
  const marked = startOf(editing, stored, start) ? [] : (stored.marked ?? []);
  const at = (paths: string[], message: string): Issue[] =>
    paths
      .filter((path) => path !== '' && equal(getAt(start ?? base, path), getAt(draft, path)))
      .map((path) => ({ path, severity: 'warning', message, listed: true }));
  return [
    ...at(omitted, 'Drafts do not keep this value. Enter it again.'),
    ...at(
      marked.filter((path) => !omitted.includes(path)),
      'The import or copy that the draft began as could not fill this in. Check the value.',
    ),
    ...at(stored.unreadable ?? [], 'The draft did not keep unfinished text here. Check the value.'),
  ];
}
