import { isObject } from './json.ts';

/** A copy of JSON-like data with every string value converted. Keys stay as they are. */
export function mapStrings<Data>(data: Data, convert: (text: string) => string): Data {
  const visit = (value: unknown): unknown => {
    if (typeof value === 'string') return convert(value);
    if (Array.isArray(value)) return value.map(visit);
    if (!isObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, visit(item)]));
  };
  return visit(data) as Data;
}
