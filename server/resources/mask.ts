import type { Hint } from '#core/api/kinds.ts';
import { isObject, type Json, type JsonObject } from '#core/json.ts';
import { childPointer, getAt, isIndex, keysOf, type Pointer } from '#core/pointer.ts';
import { schemasAlong } from '#core/schema/resolve.ts';
import type { Schema } from '#core/schema/types.ts';
import { hide, strike } from '#core/secrets.ts';
import type { Stored } from '#providers/provider.ts';

export type MaskLevel = 'secrets' | 'sensitive';

export interface Masked extends Omit<Stored, 'withheld'> {
  secrets: Record<Pointer, boolean>;
}

function textsIn(value: Json | undefined): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

/** The texts that `hide` takes out of a document. */
export function hiddenTexts(schema: Schema, document: JsonObject, level: MaskLevel): string[] {
  return Object.keys(hide(schema, document, level).hidden).flatMap((path) => textsIn(getAt(document, path)));
}

/** A copy of JSON-like data with `secrets` struck from every string in it. */
export function strikeAll<Data>(data: Data, secrets: string[]): Data {
  const visit = (value: unknown): unknown => {
    if (typeof value === 'string') return strike(value, secrets);
    if (Array.isArray(value)) return value.map(visit);
    if (!isObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, visit(item)]));
  };
  return secrets.length === 0 ? data : (visit(data) as Data);
}

function withoutKeys(object: JsonObject, keys: Set<string>): JsonObject {
  const visit = (value: Json): Json => {
    if (Array.isArray(value)) return value.map(visit);
    return isObject(value) ? withoutKeys(value, keys) : value;
  };
  const kept = Object.entries(object).filter(([key]) => !keys.has(key));
  return Object.fromEntries(kept.map(([key, value]) => [key, visit(value)]));
}

/** A resource without its hidden values, or any copy of them in what the provider says about it. */
export function mask(schema: Schema, stored: Stored, level: MaskLevel, credentials: string[]): Masked {
  const { withheld = [], status, facts, notices, denied, ...rest } = stored;
  const { document, hidden } = hide(schema, stored.document, level);
  const paths = Object.keys(hidden);
  const texts = paths.flatMap((path) => textsIn(getAt(stored.document, path)));

  // A status can hold an earlier value of a hidden field, which no comparison would find: it goes by its name.
  const names = [...paths, ...withheld].flatMap(
    (path) => keysOf(path).findLast((key) => !isIndex(key)) ?? [],
  );
  const details = status.details && withoutKeys(status.details, new Set(names));
  const { state, ...reported } = { ...status, details };
  const said = strikeAll({ reported, facts, notices, denied }, [...texts, ...credentials]);

  return {
    ...rest,
    document,
    secrets: { ...hidden, ...Object.fromEntries(withheld.map((path) => [path, true])) },
    status: { state, ...said.reported },
    facts: said.facts,
    notices: said.notices,
    denied: said.denied,
  };
}

/** A parent's values are hints for its resources, and some are as private as the fields they stand in for. */
export function maskHints(
  schema: Schema,
  hints: Record<Pointer, Hint>,
  level: MaskLevel,
): Record<Pointer, Hint> {
  const isHidden = (node: Schema | undefined): boolean =>
    node?.writeOnly === true || (level === 'sensitive' && node?.['x-sensitive'] === true);
  const holdsHidden = (path: Pointer, value: Json): boolean =>
    schemasAlong(schema, path).some(isHidden) ||
    (typeof value === 'object' &&
      Object.entries(value ?? {}).some(([key, child]) => holdsHidden(childPointer(path, key), child)));
  return Object.fromEntries(Object.entries(hints).filter(([path, { value }]) => !holdsHidden(path, value)));
}
