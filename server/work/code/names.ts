import { isIndex, keysOf, type Pointer } from '#core/pointer.ts';
import { camel, type FieldMapping } from '#providers/kit/code/mapping.ts';

/** The formats that have names of their own for a kind's fields. */
export type Dialect = 'terraform' | 'pulumi' | 'crossplane';

export function nameIn(dialect: Dialect, name: string, field?: FieldMapping): string {
  if (dialect === 'terraform') return name;
  const own = field?.pulumi ?? (field?.sort === 'block' ? field.pulumiList : undefined);
  return (dialect === 'pulumi' ? own : undefined) ?? camel(name);
}

/** A string literal for JSON and TypeScript that stays on one line, also in a comment. */
export const quote = (text: string): string =>
  JSON.stringify(text).replaceAll(
    /[\u007f-\u009f\u2028\u2029\ufeff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** A pointer as people write a field: `spec.taints[0].key`, `labels["example.com/team"]`. */
export function fieldName(pointer: Pointer): string {
  const step = (key: string): string =>
    /^[a-z_][\w-]*$/i.test(key) ? `.${key}` : `[${isIndex(key) ? key : quote(key)}]`;
  return keysOf(pointer).map(step).join('').replace(/^\./, '');
}
