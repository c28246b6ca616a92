import { equal, isObject, own, unionOfKeys, type Json, type JsonObject } from '../json.ts';
import { childPointer, getAt, isWithin, setAt, type Pointer } from '../pointer.ts';
import { holdsHidden, nodeAt } from '../schema-node.ts';
import type { Schema } from '../schema/types.ts';
import { fieldAt, lineage, type Field } from './field.ts';
import { holdsEntries, isBlock } from './shape.ts';

/** What the user did to a document: a new value by pointer, undefined for one that was unset. */
export type Edits = ReadonlyMap<Pointer, Json | undefined>;

export const NO_EDITS: Edits = new Map();

/** One more edit. It takes the place of those beneath it, whose values it already holds. */
export function withEdit(edits: Edits, pointer: Pointer, value: Json | undefined): Edits {
  return new Map([...edits].filter(([path]) => !isWithin(path, pointer))).set(pointer, value);
}

/** The draft: `base` with the edits laid on it. Without edits it is `base` itself. */
export function applyEdits(schema: Schema, base: JsonObject, edits: Edits): JsonObject {
  let draft = base;
  for (const [pointer, value] of edits) {
    const field = fieldAt(schema, pointer);
    if (value !== undefined) draft = setAt(withLists(draft, field), pointer, value);
    else if (pointer !== '') draft = prune(setAt(draft, pointer, undefined), field.parent, base, edits);
  }
  return draft;
}

/** A missing parent is created as an object unless the schema says that it is a list. */
function withLists(draft: JsonObject, field: Field): JsonObject {
  const lists = lineage(field).filter((above) => above !== field && above.schema.items);
  return lists.reduce(
    (filled, { path }) => ((getAt(filled, path) ?? null) === null ? setAt(filled, path, []) : filled),
    draft,
  );
}

/** Unsetting the last field of an optional object unsets the object, unless its emptiness was someone's choice. */
function prune(draft: JsonObject, object: Field | undefined, base: JsonObject, edits: Edits): JsonObject {
  if (!object?.parent || !equal(getAt(draft, object.path), {})) return draft;
  const field = object.parent.ui.widget === 'single' ? object.parent : object;
  const empty = field === object ? {} : [{}];
  const stored = getAt(base, field.path);
  const isEntry = field.parent !== undefined && holdsEntries(field.parent.schema);
  const laid = laidAt(edits, field.path);
  const meant = isEntry || equal(stored, empty) || equal(laid, empty);
  // An object that looks empty may still hold a secret, which would go with it.
  const guarded =
    field.required || isBlock(object.schema) || holdsHidden(nodeAt(field.root, field.path), 'sensitive');
  const needed = stored === undefined ? laid !== undefined && isBlock(object.schema) : guarded;
  if (meant || needed || !equal(getAt(draft, field.path), empty)) return draft;
  return prune(setAt(draft, field.path, undefined), field.parent, base, edits);
}

/** What an edit at or above `pointer` put there, as a copy or a resumed draft does. */
function laidAt(edits: Edits, pointer: Pointer): Json | undefined {
  const nearest = [...edits].findLast(([path]) => isWithin(pointer, path));
  return nearest && getAt(nearest[1], pointer.slice(nearest[0].length));
}

/** The edits that turn `base` into `draft`. */
export function editsBetween(base: Json | undefined, draft: Json | undefined, pointer: Pointer = ''): Edits {
  if (equal(base, draft)) return NO_EDITS;
  if (!isObject(base) || !isObject(draft) || equal(draft, {})) return new Map([[pointer, draft]]);
  // Removals come last, so that an object is never empty, and pruned, on the way.
  const keys = unionOfKeys(draft, base);
  return new Map(
    keys.flatMap((key) => [...editsBetween(own(base, key), own(draft, key), childPointer(pointer, key))]),
  );
}
