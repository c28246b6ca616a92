import type { Issue } from '../issue.ts';
import { isObject, own, unionOfKeys, type Json, type JsonObject } from '../json.ts';
import { keepHidden } from '../keep-hidden.ts';
import { getAt, setAt, type Pointer } from '../pointer.ts';
import { rootNode } from '../schema-node.ts';
import type { Schema } from '../schema/types.ts';
import { replaceHidden } from '../secrets.ts';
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

/** A document from elsewhere as a draft of a stored one: hidden values and locked fields stay as they are. */
export function asDraftOf(
  schema: Schema,
  stored: JsonObject,
  document: JsonObject,
): { draft: JsonObject; notes: Issue[] } {
  const wanted = keepHidden(schema, stored, document, 'sensitive');
  const locked = [...editsBetween(stored, wanted).keys()].filter((path) =>
    lockReason(fieldAt(schema, path), stored),
  );
  return {
    draft: locked.reduce((draft, path) => setAt(draft, path, getAt(stored, path)), wanted),
    notes: locked.map((path) => ({
      path,
      severity: 'warning',
      message: 'This field is locked, so it keeps its current value.',
    })),
  };
}

/** Asks again for each hidden value that a copy could not bring along. */
export function askForHidden(omitted: Pointer[], draft: JsonObject): Issue[] {
  return omitted
    .filter((path) => getAt(draft, path) === undefined)
    .map((path) => ({
      path,
      severity: 'warning',
      message: 'This hidden value was not copied. Enter it again.',
    }));
}
