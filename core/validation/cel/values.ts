import { celEnv, celList, celMap, isCelError, parse, plan, type CelList, type CelValue } from '@bufbuild/cel';
import { isObject, own, type Json, type JsonObject } from '../../json.ts';
import { childSchema, typeOf } from '../../schema/resolve.ts';
import type { Schema } from '../../schema/types.ts';
import { kubernetesFormat } from '../kubernetes/formats.ts';
import { cached } from './cache.ts';

/** Lists of type `set` or `map`, which are equal in any order. */
export const unorderedLists = new WeakMap<CelList, 'set' | 'map'>();

const UNTYPED: Schema = {};
const convertedBySchema = new WeakMap<Schema, WeakMap<object, CelValue>>();

const CONVERSIONS: Record<string, string> = {
  duration: 'duration(text)',
  'date-time': 'timestamp(text)',
  date: "timestamp(text + 'T00:00:00Z')",
};
const converter = cached((conversion) => plan(celEnv(), parse(conversion)));

/** Text that does not convert stays text, so a rule that needs the type is left to the provider. */
function fromText(format: string | undefined, text: string): CelValue {
  if (format === 'byte' && kubernetesFormat(format)?.accepts(text)) {
    return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  }
  const conversion = own(CONVERSIONS, format ?? '');
  const converted = conversion === undefined ? text : converter(conversion)({ text });
  return isCelError(converted) ? text : converted;
}

/** A JSON value with the types that an API server gives it in a rule. */
export function toCel(root: Schema, schema: Schema, value: Json): CelValue {
  if (typeof value === 'number')
    return Number.isInteger(value) && typeOf(schema) !== 'number' ? BigInt(value) : value;
  if (typeof value === 'string') return fromText(schema.format, value);
  if (typeof value !== 'object' || value === null) return value;

  const known = convertedBySchema.get(schema) ?? new WeakMap<object, CelValue>();
  convertedBySchema.set(schema, known);
  const child = (key: string, item: Json): CelValue =>
    toCel(root, childSchema(root, schema, key) ?? UNTYPED, item);
  const converted =
    known.get(value) ?? (isObject(value) ? toMap(schema, value, child) : toList(schema, value, child));
  known.set(value, converted);
  return converted;
}

type Convert = (key: string, value: Json) => CelValue;

function toMap(schema: Schema, object: JsonObject, convert: Convert): CelValue {
  const map = new Map<string, CelValue>();
  for (const [key, value] of Object.entries(object)) {
    // A null property is unset, but a map keeps a null entry.
    const isSet = value !== undefined && (value !== null || isObject(schema.additionalProperties));
    if (isSet) map.set(key, convert(key, value));
  }
  return celMap(map);
}

function toList(schema: Schema, items: Json[], convert: Convert): CelValue {
  const list = celList(items.map((item) => convert('0', item)));
  const listType = schema['x-kubernetes-list-type'] ?? 'atomic';
  if (listType !== 'atomic') unorderedLists.set(list, listType);
  return list;
}
