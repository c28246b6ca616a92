import type { Issue } from '../issue.ts';
import { isObject, own, unionOfKeys, type Json, type JsonObject } from '../json.ts';
import { keepHidden } from '../redaction/keep-hidden.ts';
import { getAt, setAt, type Pointer } from '../pointer.ts';
import { rootNode } from '../schema-node.ts';
import type { Schema } from '../schema/types.ts';
import { replaceHidden } from '../redaction/documents.ts';
import { editsBetween } from './edits.ts';
import { fieldAt, lockReason } from './field.ts';

/** The draft as the gateway reads it. There, sensitive text that is left out is kept, so removing it is a null. */
export function withClears(schema: Schema, base: JsonObject, draft: JsonObject): JsonObject {
  const kept = keepHidden(schema, base, draft, 'sensitive');
  return replaceHidden(rootNode(schema), kept, 'sensitive', (value, path) =>
    getAt(draft, path) === undefined ? null : value,
  );
}

/** `over` laid on `under`: objects merge by key, and anything else is replaced. */
export function layOver(under: JsonObject, over: JsonObject): JsonObject {
  const entries = unionOfKeys(under, over).map((key): [string, Json] => {
    const [below, above] = [own(under, key), own(over, key)];
    return [key, isObject(below) && isObject(above) ? layOver(below, above) : (above ?? below ?? null)];
  });
  return Object.fromEntries(entries);
}

/** A draft that came whole from elsewhere, with a note on whatever it could not bring along. */
export interface NotedDraft {
  draft: JsonObject;
  notes: Issue[];
}

export const listedWarning = (path: Pointer, message: string): Issue => ({
  path,
  message,
  severity: 'warning',
  listed: true,
});

/** `wanted` as a draft of a stored document, whose locked fields stay as they are. */
export function withLockedKept(schema: Schema, stored: JsonObject, wanted: JsonObject): NotedDraft {
  const locked = [...editsBetween(stored, wanted).keys()].filter((path) =>
    lockReason(fieldAt(schema, path), stored),
  );
  return {
    draft: locked.reduce((draft, path) => setAt(draft, path, getAt(stored, path)), wanted),
    notes: locked.map((path) => listedWarning(path, 'This field is locked, so it keeps its current value.')),
  };
}

/** Asks again for each hidden value that a copy could not bring along. */
export function askForHidden(omitted: Pointer[], draft: JsonObject): Issue[] {
  return omitted
    .filter((path) => getAt(draft, path) === undefined)
    .map((path) => listedWarning(path, 'This hidden value was not copied. Enter it again.'));
}
