import { celList, celMap, type CelInput, type CelList } from '@bufbuild/cel';
import { isObject, type Json } from '../../json.ts';
import { childSchema, typeOf } from '../../schema/resolve.ts';
import type { Schema } from '../../schema/types.ts';

/** Lists of type `set` or `map`, which are equal in any order. */
export const unorderedLists = new WeakSet<CelList>();

/** Reads text of a format as the CEL value that it stands for; undefined for a format that stays text. */
export type FormatReader = (format: string, text: string) => CelInput | undefined;

const UNTYPED: Schema = {};
const convertedBySchema = new WeakMap<Schema, WeakMap<object, CelInput>>();

/** A JSON value with the types that an API server gives it in a rule. */
export function toCel(root: Schema, schema: Schema, value: Json, readFormat: FormatReader): CelInput {
  if (typeof value === 'number')
    return Number.isInteger(value) && typeOf(schema) !== 'number' ? BigInt(value) : value;
  if (typeof value === 'string' && schema.format !== undefined)
    return readFormat(schema.format, value) ?? value;
  if (typeof value !== 'object' || value === null) return value;

  const known = convertedBySchema.get(schema) ?? new WeakMap<object, CelInput>();
  convertedBySchema.set(schema, known);
  const child = (key: string, item: Json): CelInput =>
    toCel(root, childSchema(root, schema, key) ?? UNTYPED, item, readFormat);
  const converted =
    known.get(value) ??
    (isObject(value) ? toMap(Object.entries(value), child) : toList(schema, value, child));
  known.set(value, converted);
  return converted;
}

type Convert = (key: string, value: Json) => CelInput;

function toMap(entries: [string, Json | undefined][], convert: Convert): CelInput {
  const map = new Map<string, CelInput>();
  for (const [key, value] of entries) {
    if (value !== undefined && value !== null) map.set(key, convert(key, value));
  }
  return celMap(map);
}

function toList(schema: Schema, items: Json[], convert: Convert): CelInput {
  const list = celList(items.map((item) => convert('0', item)));
  if ((schema['x-kubernetes-list-type'] ?? 'atomic') !== 'atomic') unorderedLists.add(list);
  return list;
}
