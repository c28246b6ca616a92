import type { Json } from '../json.ts';
import type { SchemaType } from '../schema/types.ts';

export const REQUIRED = 'Required.';

const TYPE_NAMES: Record<SchemaType, string> = {
  object: 'a set of fields',
  array: 'a list',
  string: 'text',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  null: 'null',
};

/** "a", "a or b", and past `most` words, "a, b, c or 4 more". */
export function joinWords(words: readonly string[], conjunction: 'and' | 'or', most = Infinity): string {
  const shown =
    words.length > most ? [...words.slice(0, most - 1), `${words.length - most + 1} more`] : words;
  return shown.length < 2
    ? shown.join('')
    : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

/** For a sentence about fields, which must stay a sentence when there are thousands. */
export const joinPaths = (places: readonly { path: string }[]): string =>
  joinWords(
    places.map(({ path }) => path),
    'and',
    10,
  );

export function typeMessage(types: readonly SchemaType[]): string {
  const named = types.length > 1 ? types.filter((type) => type !== 'null') : types;
  return `Must be ${joinWords([...new Set(named.map((type) => TYPE_NAMES[type]))], 'or')}.`;
}

export const NOT_AN_OPTION = 'Not one of the options.';
export const DUPLICATE = 'Listed more than once.';

export function optionsMessage(options: readonly Json[]): string {
  if (options.length === 0 || options.length > 8) return NOT_AN_OPTION;
  return `Must be ${joinWords(
    options.map((option) => JSON.stringify(option)),
    'or',
  )}.`;
}

/** The same sentence for a bound that we only assume. */
export function asAssumedBound(message: string): string {
  return message === REQUIRED ? 'Should be set.' : message.replace(/^Must /, 'Should ');
}
