import { fieldAt, labelsAlong } from '#core/form/field.ts';
import { own } from '#core/json.ts';
import type { Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';

/** "Limits › CPU limit". Empty for the whole document. */
export const nameOfField = (schema: Schema, path: Pointer): string => labelsAlong(schema, path).join(' › ');

/** For a title: "CPU limit". A map's key says too little alone, so it is "cpu limit" or "team in Labels". */
export function shortNameOfField(schema: Schema, path: Pointer): string {
  const { parent, key, label } = fieldAt(schema, path);
  if (!parent?.parent || !parent.schema.additionalProperties || own(parent.schema.properties, key))
    return label;
  return parent.ui.itemName ? `${key} ${parent.ui.itemName}` : `${key} in ${parent.label}`;
}

/** A word that starts with a slash, without the punctuation after it. */
const POINTER = /(?<=^|\s)\/\S*[^\s:.,]/g;

/** The gateway's messages name fields by pointer. A path that is no field, such as `/dev/xvda`, stays. */
export function withFieldNames(schema: Schema, message: string): string {
  return message.replace(POINTER, (path) => (fieldAt(schema, path).known ? nameOfField(schema, path) : path));
}
