import type { Effect, Impact, Option, Ui } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';

/** Any further keywords, with `ui` as the short way to write `x-ui`. */
export type More = Schema & { ui?: Ui };

function field(shape: Schema, title: string, description: string, { ui, ...more }: More = {}): Schema {
  const annotations = { ...shape['x-ui'], ...more['x-ui'], ...ui };
  return {
    ...shape,
    title,
    ...(description && { description }),
    ...more,
    ...(Object.keys(annotations).length > 0 && { 'x-ui': annotations }),
  };
}

export const text = (title: string, description = '', more?: More): Schema =>
  field({ type: 'string' }, title, description, more);

export const integer = (title: string, description = '', more?: More): Schema =>
  field({ type: 'integer' }, title, description, more);

export const decimal = (title: string, description = '', more?: More): Schema =>
  field({ type: 'number' }, title, description, more);

export const flag = (title: string, description = '', more?: More): Schema =>
  field({ type: 'boolean' }, title, description, more);

/** Options in full, or as `{value: label}`. */
export type Options = Option[] | Record<string, string>;

const optionsOf = (options: Options): Option[] =>
  Array.isArray(options) ? options : Object.entries(options).map(([value, label]) => ({ value, label }));

/** A string that must be one of the options. For a list's items; a field of its own is a `choice`. */
export function among(options: Options): Schema {
  const listed = optionsOf(options);
  return { type: 'string', enum: listed.map(({ value }) => value), 'x-ui': { options: listed } };
}

/** Any string, with the options offered. */
export const suggesting = (options: Options): Schema => ({
  type: 'string',
  'x-ui': { options: optionsOf(options) },
});

export const choice = (title: string, description: string, options: Options, more?: More): Schema =>
  field(among(options), title, description, more);

export const block = (
  title: string,
  description: string,
  properties: Record<string, Schema>,
  more?: More,
): Schema => field({ type: 'object', properties }, title, description, more);

/** A list whose order matters. */
export const list = (title: string, description: string, items: Schema, more?: More): Schema =>
  field({ type: 'array', items }, title, description, more);

/** A list of distinct values in no order. */
export const set = (title: string, description: string, items: Schema, more?: More): Schema =>
  list(title, description, items, { uniqueItems: true, 'x-kubernetes-list-type': 'set', ...more });

export const map = (title: string, description: string, values: Schema, more?: More): Schema =>
  field({ type: 'object', additionalProperties: values }, title, description, more);

/** Spread into a list's keywords: its items are told apart, and merged, by these properties. */
export const keyedBy = (...keys: string[]): Schema => ({
  'x-kubernetes-list-type': 'map',
  'x-kubernetes-list-map-keys': keys,
});

/** Spread into a field's keywords. */
export const impact = (level: Impact, effect?: Effect): Schema => ({
  'x-impact': level,
  ...(effect && { 'x-effect': effect }),
});
