import { mapStrings } from '#core/map-strings.ts';
import { strike } from '#core/secrets.ts';

/** A copy of JSON-like data with `secrets` struck from every string in it. */
export function strikeAll<Data>(data: Data, secrets: string[]): Data {
  return mapStrings(data, (text) => strike(text, secrets));
}
