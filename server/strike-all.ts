import { isObject } from '#core/json.ts';
import { striker } from '#core/strike.ts';

const REMEMBERED = 32;
const strikers = new Map<string, (text: string) => string>();

/** Working out a secret's spellings costs more than looking for them, and the same credentials come up each time. */
function strikerOf(secrets: string[]): (text: string) => string {
  const key = JSON.stringify(secrets);
  const strike = strikers.get(key) ?? striker(secrets);
  if (strikers.size >= REMEMBERED) strikers.clear();
  strikers.set(key, strike);
  return strike;
}

/** A copy of JSON-like data with `secrets` struck from every string in it. */
export function strikeAll<Data>(data: Data, secrets: string[]): Data {
  const strike = strikerOf(secrets);
  const visit = (value: unknown): unknown => {
    if (typeof value === 'string') return strike(value);
    if (Array.isArray(value)) return value.map(visit);
    if (!isObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, visit(item)]));
  };
  return visit(data) as Data;
}
