import type { Json } from '#core/json.ts';
import type { Pointer } from '#core/pointer.ts';
import type { Option } from '#core/schema/annotations.ts';
import { among, suggesting, type Options } from '../../kit/schema.ts';
import { textAt } from '../../kit/read.ts';
import { note, type Note, type Notes } from './overlay.ts';

/** Labels for a field's allowed values, or suggestions where it allows any. */
export const offering = (labels: Options): Note => ({ ui: suggesting(labels)['x-ui'] });

/** For a field whose CRD takes any text although only these values work. */
export const expectedValues = (labels: Options): Note => ({
  ...offering(labels),
  'x-advice': { enum: among(labels).enum },
});

/** A list or map, with what one entry is called. */
export const entries = (title: string, description: string, itemName: string, more: Note = {}): Note =>
  note(title, description, { ...more, ui: { itemName, ...more.ui } });

/** A number, with its unit. */
export const measure = (title: string, description: string, unit: string, more: Note = {}): Note =>
  note(title, description, { ...more, ui: { unit, ...more.ui } });

/** A range that the CRD leaves open, but that its provider keeps to. */
export const advisedRange = (minimum: number, maximum?: number): Note => ({
  'x-advice': { minimum, ...(maximum !== undefined && { maximum }) },
});

/** For a map of labels whose CRD leaves their syntax to the controller. */
export const labelSyntax = (consequence: string): Note => ({
  'x-advice': {
    propertyNames: { format: 'label-key' },
    additionalProperties: { format: 'label-value' },
    description: consequence,
  },
});

/** The values that other objects hold at a path, each once, as suggestions. */
export function valuesIn(objects: Json[] | undefined, path: Pointer): Option[] {
  const values = new Set(objects?.flatMap((object) => textAt(object, path) ?? []));
  return [...values].toSorted().map((value) => ({ value }));
}

/** No note at all without options, so that the field stays plain text. */
export const suggestingAt = (path: Pointer, options: Option[]): Notes =>
  options.length > 0 ? { [path]: offering(options) } : {};
