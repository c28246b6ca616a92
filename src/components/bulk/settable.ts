import type { KindDescription } from '#core/api/kinds.ts';
import { lockReason, type Field } from '#core/form/field.ts';
import { sectionsOf } from '#core/form/layout.ts';
import { listFields } from '#core/form/search.ts';
import { isGroup } from '#core/form/shape.ts';
import type { JsonObject } from '#core/json.ts';
import type { Schema } from '#core/schema/types.ts';

/** The fields that mean the same in every resource of a kind. `sample` is one of its documents. */
export function settableFields({ schema, namePath }: KindDescription, sample: JsonObject): Field[] {
  return listFields(sectionsOf(schema, sample), sample)
    .map(({ field }) => field)
    .filter((field) => field.known && !field.inList && !isGroup(field.schema))
    .filter((field) => field.path !== namePath && lockReason(field, sample) === undefined);
}

/** A form of this field alone, at `/value`, so that it gets its own widget and checks. */
export function formOf({ root, schema, ui, label }: Field): Schema {
  const value = { ...schema, title: label, 'x-ui': { ...ui, showWhen: undefined } };
  // Without the root's dialect, which would ask for a whole manifest.
  return { $defs: root.$defs, type: 'object', properties: { value }, required: ['value'] };
}
