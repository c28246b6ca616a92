import type { Issue } from '#core/issue.ts';
import { own } from '#core/json.ts';
import { toPointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { fault } from '#core/validation/fault.ts';
import { atNamedField } from '#core/validation/present.ts';
import { sentence, type Cause } from '../client/refusals.ts';

const STRING_MAP: Schema = { additionalProperties: { type: 'string' } };
const METADATA: Schema = { properties: { labels: STRING_MAP, annotations: STRING_MAP } };

/** A server's cause at its field. */
export function issueOf(schema: Schema, { field, message }: Cause): Issue {
  const keys = keysOfField({ properties: { ...schema.properties, metadata: METADATA } }, field);
  const named = atNamedField(schema, { ...fault('rule', message, toPointer(keys)), reads: new Set() });
  return { path: named.path, message: sentence(named.message), severity: 'error' };
}

/** The server does not quote keys (`labels.example.com/team`), so only the schema can tell where one ends. */
function keysOfField(schema: Schema | undefined, field: string): string[] {
  const rest = field.replace(/^\./, '');
  if (rest === '') return [];
  const values = typeof schema?.additionalProperties === 'object' ? schema.additionalProperties : undefined;

  const [bracket, inside] = /^\[([^\]]*)\]/.exec(rest) ?? [];
  if (bracket && inside !== undefined) {
    return [inside, ...keysOfField(schema?.items ?? values, rest.slice(bracket.length))];
  }
  const property = Object.keys(schema?.properties ?? {})
    .filter((name) => rest.startsWith(name) && /^([.[]|$)/.test(rest.slice(name.length)))
    .toSorted((a, b) => b.length - a.length)[0];
  const key = property ?? (values ? mapKey(values, rest) : (/^.[^.[]*/s.exec(rest)?.[0] ?? rest));
  return [key, ...keysOfField(own(schema?.properties, key) ?? values, rest.slice(key.length))];
}

/** A map's key runs up to the first thing that its values can hold. */
function mapKey(values: Schema, text: string): string {
  for (const { index } of text.matchAll(/[.[]/g)) {
    const next = text.slice(index);
    const name = /^\.([^.[]+)/.exec(next)?.[1] ?? '';
    if (next.startsWith('[') ? values.items : own(values.properties, name)) return text.slice(0, index);
  }
  return text;
}
