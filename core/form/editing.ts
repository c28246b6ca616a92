import type { Conflict } from '../api/writes.ts';
import { equal, type JsonObject } from '../json.ts';
import type { MergedDocument } from '../merge.ts';
import { setAt, type Pointer } from '../pointer.ts';
import type { Schema } from '../schema/types.ts';
import { applyEdits, editsBetween, type Edits } from './edits.ts';
import { convertTimeline, record, type Timeline } from './undo.ts';

/** A version of a resource, as an editor knows it. */
export interface Version {
  base: JsonObject;
  /** Whether each hidden value is set. Absent while creating, when there is nothing stored to differ from. */
  secrets?: Record<Pointer, boolean>;
  /** For each hidden value, a mark that changes whenever someone replaces or clears it. */
  secretVersions?: Record<Pointer, string>;
}

/** Text that was typed into the YAML pane. */
export interface TypedYaml {
  text: string;
  /** The draft that the text last stood for. Whatever is typed next is a change of this. */
  document: JsonObject;
  /** The secrets in the text at that time. Deleting one's line removes it; a secret typed into the form stays. */
  spelled: Pointer[];
  /** The marks as they were then, since the text may spell out a secret that has not reached the draft. */
  secretVersions?: Record<Pointer, string>;
  /** False while the text cannot be read, or clashes with the form. */
  applied: boolean;
  /** The caret is in it, so it must not be rewritten. */
  focused: boolean;
}

/** All that an editor could lose. Each transition takes one of these, and gives the next or a `Question`. */
export interface Editing extends Version {
  schema: Schema;
  edits: Edits;
  /** `base` with `edits` laid on it. */
  draft: JsonObject;
  timeline: Timeline<Edits>;
  yaml: TypedYaml | undefined;
}

/** Who or what the user's edits clash with. */
export type ClashKind = 'colleague' | 'colleague-since-draft' | 'draft' | 'yaml' | 'unreadable';

/** A transition that would drop one side's change. Until it is resolved, nothing has happened. */
export interface Question {
  kind: ClashKind;
  conflicts: Conflict[];
  /** Goes on, given the conflicts at which `theirs` was chosen. */
  resolve: (yielded: Conflict[]) => Outcome;
}

export type Outcome = Editing | Question;

export const isQuestion = (outcome: Outcome): outcome is Question => 'conflicts' in outcome;

/** A merged document with their value at each of these conflicts. */
export const withTheirs = (document: JsonObject, yielded: Conflict[]): JsonObject =>
  yielded.reduce((resolved, { path, theirs }) => setAt(resolved, path, theirs), document);

/** Goes on with the merged document: at once, or when its conflicts are resolved. `kept` are those that mine won. */
export function afterResolving(
  kind: ClashKind,
  { document, conflicts }: MergedDocument,
  next: (resolved: JsonObject, kept: Conflict[]) => Outcome,
): Outcome {
  const resolve = (yielded: Conflict[]): Outcome =>
    next(
      withTheirs(document, yielded),
      conflicts.filter((conflict) => !yielded.includes(conflict)),
    );
  return conflicts.length > 0 ? { kind, conflicts, resolve } : resolve([]);
}

/** Takes a whole draft as one step. Steps with the same `subject` undo together. */
export function withDraft(editing: Editing, draft: JsonObject, subject?: string): Editing {
  if (equal(draft, editing.draft)) return editing;
  const timeline = record(editing.timeline, editing.edits, subject);
  return { ...editing, draft, edits: editsBetween(editing.base, draft), timeline };
}

/** Moves to another version. `carry` says what each draft that Undo or Redo leads to becomes there. */
export function onVersion(
  editing: Editing,
  { base, secrets, secretVersions }: Version,
  draft: JsonObject,
  carry: (step: JsonObject) => JsonObject = (step) => step,
): Editing {
  const { past, future } = convertTimeline(
    editing.timeline,
    draft,
    (edits) => carry(applyEdits(editing.schema, editing.base, edits)),
    equal,
  );
  const editsOf = (step: JsonObject): Edits => editsBetween(base, step);
  const timeline = { past: past.map(editsOf), future: future.map(editsOf) };
  return { ...editing, base, secrets, secretVersions, draft, edits: editsOf(draft), timeline };
}
