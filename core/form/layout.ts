import type { Json } from '../json.ts';
import { childValue, getAt, type Pointer } from '../pointer.ts';
import type { Schema } from '../schema/types.ts';
import {
  allChildren,
  childField,
  choiceOf,
  fieldAt,
  isInline,
  lineage,
  rootField,
  type Field,
} from './field.ts';
import { isGroup } from './shape.ts';

export interface FormSection {
  title: string;
  description?: string;
  folded: boolean;
  fields: Field[];
}

interface Placement {
  /** Fields that a section draws. */
  placed: Set<Pointer>;
  /** Objects that have such a field beneath them. */
  split: Set<Pointer>;
}

const placements = new WeakMap<Schema, Placement>();

function placementOf(root: Schema): Placement {
  const cached = placements.get(root);
  if (cached) return cached;
  const fields = (rootField(root).ui.sections ?? [])
    .flatMap((section) => section.fields.map((pointer) => fieldAt(root, pointer)))
    .flatMap(sidesOfChoice);
  const placement = {
    placed: new Set(fields.map((field) => field.path)),
    split: new Set(fields.flatMap((field) => lineage(field).slice(0, -1)).map((field) => field.path)),
  };
  placements.set(root, placement);
  return placement;
}

/** A field with the others among which it is chosen, or alone. */
export function sidesOfChoice(field: Field): Field[] {
  const { parent } = field;
  const sides = parent && choiceOf(field)?.among.map((key) => childField(parent, key));
  return sides?.filter((side) => side.known) ?? [field];
}

/** The children drawn inside a field: not those that a section places, and an inline object's in its stead. */
export function childFields(field: Field, value: Json | undefined): Field[] {
  const { placed, split } = placementOf(field.root);
  return allChildren(field, value).flatMap((child) => {
    if (placed.has(child.path)) return [];
    const dissolves = isInline(child) || split.has(child.path);
    return dissolves ? childFields(child, childValue(value, child.key)) : [child];
  });
}

/** The form's sections, which between them reach every field of the schema and of the document. */
export function sectionsOf(schema: Schema, document: Json): FormSection[] {
  const root = rootField(schema);
  if (!isGroup(root.schema)) return [{ title: root.label, folded: false, fields: [root] }];

  const declared = (root.ui.sections ?? []).map(({ title, description, folded = false, fields }) => {
    const placed = fields.map((pointer) => fieldAt(schema, pointer)).flatMap(sidesOfChoice);
    const drawn = [...new Set(placed)]
      .filter(
        (field) => field.ui.widget !== 'hidden' && (field.known || getAt(document, field.path) !== undefined),
      )
      .flatMap((field) => (isInline(field) ? childFields(field, getAt(document, field.path)) : [field]));
    return { title, description, folded, fields: drawn };
  });

  const rest = childFields(root, document);
  const ownSections = rest
    .filter(deservesSection)
    .map((field) => ({ title: field.label, folded: false, fields: [field] }));
  const loose = rest.filter((field) => !deservesSection(field));
  const sections =
    declared.length > 0
      ? [...declared, ...ownSections, { title: 'Other settings', folded: false, fields: loose }]
      : [{ title: 'General', folded: false, fields: loose }, ...ownSections];
  return sections.filter((section) => section.fields.length > 0);
}

function deservesSection(field: Field): boolean {
  return isGroup(field.schema) && !choiceOf(field) && !field.ui.showWhen;
}
