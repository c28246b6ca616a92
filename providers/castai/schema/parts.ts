import type { Option, Rule } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import { impact, integer, text, type More } from '../../kit/schema.ts';

const INT32_MAX = 2_147_483_647;

export const count = (title: string, description: string, more?: More): Schema =>
  integer(title, description, { minimum: 0, maximum: INT32_MAX, ...more });

export const notBlank: Schema = { pattern: '\\S', 'x-ui': { patternHint: 'Must not be blank.' } };

export const name = text('Name', 'Unique in its cluster, and permanent.', {
  ...notBlank,
  'x-immutable': 'To rename it, duplicate it and delete this one.',
});

/** Any text, with these offered if there are any. */
export const offering = (options: Option[] = []): Schema => ({
  type: 'string',
  ...(options.length > 0 && { 'x-ui': { options } }),
});

/** For a field that does not apply here: drawn only if it holds something, so that nothing is sent unseen. */
export const onlyWhileSet = (schema: Schema): Schema => ({
  ...schema,
  'x-ui': { ...schema['x-ui'], showWhen: { field: '/name', is: [] } },
});

export const onlyIf = (applies: boolean, schema: Schema): Schema => (applies ? schema : onlyWhileSet(schema));

/** Gives each field that states no impact of its own this one. Fields that we do not know stay unknown. */
export function forNewNodes(fields: Record<string, Schema>, note: string): Record<string, Schema> {
  const usual = impact('new-nodes', { likely: true, note });
  return Object.fromEntries(
    Object.entries(fields).map(([key, field]) => [key, field['x-impact'] ? field : { ...field, ...usual }]),
  );
}

export const inOrder = (least: string, most: string, message: string): Rule => ({
  rule: `!has(self.${least}) || !has(self.${most}) || self.${least} <= self.${most}`,
  message,
  fieldPath: `.${most}`,
});
