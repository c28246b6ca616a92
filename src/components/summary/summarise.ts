import type { Resource } from '#core/api/resources.ts';
import { isShown, rootField, type Field } from '#core/form/field.ts';
import { childFields, sectionsOf } from '#core/form/layout.ts';
import { isGroup } from '#core/form/shape.ts';
import { isObject, own, type Json, type JsonObject } from '#core/json.ts';
import { getAt, isWithin } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';

/** One line of a definition as it is read: a value, a hidden value, nothing, or more lines. */
export type SummaryItem = { field: Field } & (
  | { is: 'value'; value: Json }
  | { is: 'hidden' }
  | { is: 'unset' }
  | { is: 'group'; entries: SummaryItem[] }
);

export interface SummarySection {
  title: string;
  entries: SummaryItem[];
}

type Source = Pick<Resource, 'document' | 'secrets'>;

const isNested = (value: Json): boolean => typeof value === 'object' && value !== null;

function entriesOf(fields: Field[], source: Source, withUnset: boolean): SummaryItem[] {
  const hidden = Object.keys(source.secrets).filter((path) => source.secrets[path]);
  return fields.flatMap((field): SummaryItem[] => {
    if (own(source.secrets, field.path)) return [{ field, is: 'hidden' }];
    const value = getAt(source.document, field.path) ?? undefined;
    const holdsHidden = hidden.some((path) => isWithin(path, field.path));
    if (value === undefined && !holdsHidden) {
      return withUnset && isShown(field, source.document) ? [{ field, is: 'unset' }] : [];
    }
    if (value !== undefined && !holdsHidden && !hasLines(field, value))
      return [{ field, is: 'value', value }];

    const entries = entriesOf(childFields(field, value), source, withUnset);
    const [only] = field.ui.widget === 'single' && entries.length === 1 ? entries : [];
    if (only) return [{ ...only, field }];
    if (entries.length > 0) return [{ field, is: 'group', entries }];
    // Its children may all be drawn in other sections; only an empty one has something to say itself.
    if (value === undefined) return [{ field, is: 'hidden' }];
    return Object.keys(value).length === 0 ? [{ field, is: 'value', value }] : [];
  });
}

/** False for what reads well as one value: a scalar, a list of scalars, a map of scalars. */
function hasLines(field: Field, value: Json): boolean {
  if (Array.isArray(value)) return value.some(isNested);
  if (!isObject(value)) return false;
  return (
    !field.known ||
    isGroup(field.schema) ||
    field.schema.oneOf !== undefined ||
    Object.values(value).some(isNested)
  );
}

/** The definition in the form's own sections and order. Sections with nothing to show are left out. */
export function summarise(schema: Schema, source: Source, withUnset: boolean): SummarySection[] {
  return sectionsOf(schema, source.document)
    .map(({ title, fields }) => {
      const entries = entriesOf(fields, source, withUnset);
      const [first] = entries;
      const repeatsTitle = entries.length === 1 && first?.is === 'group' && first.field.label === title;
      return { title, entries: repeatsTitle && isGroup(first.field.schema) ? first.entries : entries };
    })
    .filter(({ entries }) => entries.length > 0);
}

/** Data that no schema describes, such as a provider's status. */
export function summariseData(document: JsonObject): SummaryItem[] {
  return entriesOf(childFields(rootField({}), document), { document, secrets: {} }, false);
}
