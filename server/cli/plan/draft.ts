import type { KindDescription } from '#core/api/kinds.ts';
import type { Resource } from '#core/api/resources.ts';
import { asNew } from '#core/form/copies.ts';
import type { NotedDraft } from '#core/form/drafts.ts';
import { importedOver } from '#core/form/import-over.ts';
import { equal, isObject, own, type Json, type JsonObject } from '#core/json.ts';
import { childPointer, getAt, overlaps, type Pointer } from '#core/pointer.ts';
import { schemaAt } from '#core/schema/resolve.ts';
import type { Schema } from '#core/schema/types.ts';
import { isHidden } from '#core/validation/hidden.ts';
import type { Draft } from '#server/work/code/import/drafts.ts';
import { fieldName } from '#server/work/code/names.ts';

const MOST_NAMED = 8;

/** Leaving it out of a file changes nothing: it is empty, or what the server fills in. */
function isImplied(root: Schema, value: Json, path: Pointer): boolean {
  if (value === null || equal(schemaAt(root, path)?.default, value)) return true;
  if (Array.isArray(value)) return value.length === 0;
  return (
    isObject(value) &&
    Object.entries(value).every(([key, child]) => isImplied(root, child, childPointer(path, key)))
  );
}

/** The live fields that a file leaves out. */
function unmentioned(root: Schema, live: JsonObject, given: Json | undefined, path: Pointer = ''): Pointer[] {
  return Object.entries(live).flatMap(([key, value]) => {
    const at = childPointer(path, key);
    const written = isObject(given) ? own(given, key) : undefined;
    if (isObject(value) && isObject(written)) return unmentioned(root, value, written, at);
    return written !== undefined || isImplied(root, value, at) ? [] : at;
  });
}

/**
 * The draft that a file asks for. A manifest is the whole of what is wanted, so a field that it lacks is removed, as
 * the tool that applies it would do. Any other file leaves such a field to its provider: it is kept, and named.
 */
export function draftFor(kind: KindDescription, file: Draft, live: Resource | undefined): NotedDraft {
  const placed = asNew(kind, file.document);
  const notes = [...file.notes.filter(({ isAboutParent }) => !isAboutParent), ...placed.notes];
  if (!live) return { draft: placed.draft, notes };

  const absent = unmentioned(kind.schema, live.document, placed.draft).filter(
    (path) => !file.unread.some((gap) => overlaps(gap, path)),
  );
  // Other tools write labels and annotations of their own. A proposer cannot see hidden text, so no role removes it.
  const removed =
    file.kindPath === undefined
      ? absent.filter((path) => !path.startsWith('/metadata/') && !isHidden(schemaAt(kind.schema, path)))
      : [];
  const over = importedOver(kind, live, {
    ...file,
    document: placed.draft,
    unset: [...file.unset, ...removed],
    notes,
  });
  const kept = absent
    .filter((path) => !path.startsWith('/metadata/') && getAt(over.draft, path) !== undefined)
    .map(fieldName);
  if (kept.length === 0) return over;
  const more = kept.length > MOST_NAMED ? ` and ${kept.length - MOST_NAMED} more` : '';
  const message = `Not in the file, and planned as they are now: ${kept.slice(0, MOST_NAMED).join(', ')}${more}.`;
  return { ...over, notes: [...over.notes, { path: '', severity: 'warning', message }] };
}
