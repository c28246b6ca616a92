import type { Json } from '../json.ts';
import { getAt } from '../pointer.ts';
import type { Option } from '../schema/annotations.ts';
import { isShown, lineage, type Field } from './field.ts';
import { childFields, type FormSection } from './layout.ts';
import { isGroup } from './shape.ts';

export interface FoundField {
  field: Field;
  section: FormSection;
}

/** Without case or accents, so that "zurich" finds Zürich. */
const fold = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

const termsOf = (query: string): string[] => fold(query).split(/\s+/).filter(Boolean);

/** Every field of the form, mounted or not, in order. */
export function listFields(sections: FormSection[], document: Json): FoundField[] {
  const visit = (field: Field): Field[] => {
    if (!isShown(field, document)) return [];
    const value = getAt(document, field.path);
    // A schema may refer to itself, so an absent object is entered only the first time that it is met.
    const recurs = value === undefined && isRecurrence(field);
    const holdsFields = isGroup(field.schema) || (Array.isArray(value) && typeof value[0] === 'object');
    return holdsFields && !recurs ? [field, ...childFields(field, value).flatMap(visit)] : [field];
  };
  return sections.flatMap((section) => section.fields.flatMap(visit).map((field) => ({ field, section })));
}

/** An object inside another of the same schema. */
export function isRecurrence(field: Field): boolean {
  const { properties } = field.schema;
  for (let above = field.parent; properties && above; above = above.parent) {
    if (above.schema.properties === properties) return true;
  }
  return false;
}

/** The fields that match every word of `query`: by label first, then by wire name or place, then by help. */
export function findFields(fields: FoundField[], query: string): FoundField[] {
  const terms = termsOf(query);
  const ranked = fields.map((found) => {
    const { field, section } = found;
    const place = [section.title, field.path, ...lineage(field).map(({ label }) => label)].join(' ');
    const texts = [field.label, place, `${place} ${field.schema.description ?? ''}`];
    return { found, rank: texts.findIndex((text) => terms.every((term) => fold(text).includes(term))) };
  });
  return ranked
    .filter(({ rank }) => rank >= 0)
    .toSorted((a, b) => a.rank - b.rank)
    .map(({ found }) => found);
}

/** The options that match every word of `query`: anywhere in the id, or at the start of a word of its meaning. */
export function findOptions(options: Option[], query: string): Option[] {
  const terms = termsOf(query);
  if (terms.length === 0) return options;
  return options.filter(({ value, label, description, group, keywords = [] }) => {
    const id = fold(String(value));
    const words = fold([label, description, group, ...keywords].join(' ')).split(/[\s,;:()/·]+/);
    return terms.every((term) => id.includes(term) || words.some((word) => word.startsWith(term)));
  });
}
