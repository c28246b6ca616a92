import { equal, isObject, type Json, type JsonObject } from '../json.ts';
import { keepHidden } from '../redaction/keep-hidden.ts';
import { getAt, setAt, type Pointer } from '../pointer.ts';
import { holdsHidden, rootNode } from '../schema-node.ts';
import type { Schema } from '../schema/types.ts';
import { redactDocument } from '../redaction/documents.ts';
import type { Editing } from './editing.ts';
import { editsBetween } from './edits.ts';
import { strayEdits } from './strays.ts';

/** Unsaved edits as the browser keeps them. Later releases must go on reading this format. */
export interface StoredDraft {
  format: 1;
  savedAt: string;
  /** The version that was being edited, so that the edits can be merged onto a newer one. */
  base: JsonObject;
  draft: JsonObject;
  /** Secrets and sensitive text that resuming cannot bring back. They are never stored. */
  omitted: Pointer[];
  /** The copy, import or earlier version that the editor opened with. */
  start?: JsonObject;
  /** Those of `omitted` that the same start does not bring back either. */
  omittedSinceStart?: Pointer[];
  /** Fields that were marked as not carried over. The marks' words can quote a file, so they are not kept. */
  marked?: Pointer[];
  /** YAML that had not reached the draft, and the draft that it last stood for. */
  yaml?: { text: string; document: JsonObject };
  /** Where there was text that had not reached the draft, and is not kept. The empty pointer is the YAML pane. */
  unreadable?: Pointer[];
}

/** In text that cannot be read, nothing tells a hidden value from the rest. So it is kept only where there are none. */
export const canKeepYaml = (schema: Schema): boolean => !holdsHidden(rootNode(schema), 'sensitive');

/** What to keep of an editor; undefined if it has nothing to lose. `unreadable` are the fields with half-typed text. */
export function snapshot(
  { schema, base, draft, yaml }: Editing,
  start: JsonObject | undefined,
  unreadable: Pointer[],
  marked: Pointer[] = [],
): StoredDraft | undefined {
  const waiting = yaml?.applied === false ? yaml : undefined;
  if (!waiting && unreadable.length === 0 && equal(base, draft)) return undefined;
  const kept =
    waiting && canKeepYaml(schema) ? { text: waiting.text, document: waiting.document } : undefined;
  const lost = waiting && !kept ? ['', ...unreadable] : unreadable;
  return {
    ...toStored(schema, base, draft),
    ...(start && {
      start: toStored(schema, base, start).draft,
      omittedSinceStart: toStored(schema, start, draft).omitted,
    }),
    ...(marked.length > 0 && { marked }),
    ...(kept && { yaml: kept }),
    ...(lost.length > 0 && { unreadable: [...new Set(lost)] }),
  };
}

export function toStored(schema: Schema, base: JsonObject, draft: JsonObject): StoredDraft {
  const [before, after] = [
    redactDocument(schema, base, 'sensitive'),
    redactDocument(schema, draft, 'sensitive'),
  ];
  const strays = strayEdits(schema, base, draft, editsBetween(before.document, after.document));
  const kept = strays.reduce((rest, path) => setAt(rest, path, getAt(before.document, path)), after.document);
  const resumed = keepHidden(schema, base, kept, 'sensitive');
  const lost = Object.keys({
    ...redactDocument(schema, resumed, 'sensitive').hidden,
    ...after.hidden,
  }).filter((path) => !equal(getAt(resumed, path), getAt(draft, path)));
  return {
    format: 1,
    savedAt: new Date().toISOString(),
    base: before.document,
    draft: kept,
    omitted: [...lost, ...strays],
  };
}

const isPointers = (value: Json | undefined): boolean =>
  Array.isArray(value) && value.every((path) => typeof path === 'string');

export function isStoredDraft(stored: unknown): stored is StoredDraft {
  if (!isObject(stored)) return false;
  const {
    format,
    savedAt,
    base,
    draft,
    omitted,
    start = {},
    yaml,
    unreadable = [],
    omittedSinceStart = [],
    marked = [],
  } = stored;
  return (
    format === 1 &&
    typeof savedAt === 'string' &&
    [base, draft, start].every(isObject) &&
    [omitted, unreadable, omittedSinceStart, marked].every(isPointers) &&
    (yaml === undefined || (isObject(yaml) && typeof yaml.text === 'string' && isObject(yaml.document)))
  );
}
