import type { KindDescription } from '#core/api/kinds.ts';
import { lockReason, type Field } from '#core/form/field.ts';
import { sectionsOf } from '#core/form/layout.ts';
import { listFields } from '#core/form/search.ts';
import { isGroup } from '#core/form/shape.ts';
import { describeValue } from '#core/form/words.ts';
import type { Json, JsonObject } from '#core/json.ts';
import type { Pointer } from '#core/pointer.ts';
import { holdsHidden, isHidden, nodeAt, nodesAlong } from '#core/schema-node.ts';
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

const LONGEST_VALUE_IN_TITLE = 60;

/** " to 64 vCPU". Everyone who sees a change reads its title, so a hidden value gives nothing, as does a long one. */
export function valueInTitle(root: Schema, path: Pointer, value: Json): string {
  const node = nodeAt(root, path);
  if (nodesAlong(root, path).some((each) => isHidden(each, 'sensitive')) || holdsHidden(node, 'sensitive'))
    return '';
  const words = describeValue(node.schema, value);
  return words.length > LONGEST_VALUE_IN_TITLE || words.includes('\n') ? '' : ` to ${words}`;
}
