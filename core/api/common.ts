import { z } from 'zod';
import type { Address } from '../address.ts';
import type { Issue } from '../issue.ts';
import { isObject, type Json, type JsonObject } from '../json.ts';
import type { Impact } from '../schema/annotations.ts';
import type { Schema } from '../schema/types.ts';

export const pointer = z.string().meta({ id: 'Pointer', description: 'An RFC 6901 JSON Pointer' });

export const json = z.custom<Json>((value) => value !== undefined);

/** A document. It passes through untouched, where `z.record` would drop a `__proto__` key. */
export const jsonObject = z.custom<JsonObject>(isObject, 'must be a JSON object').meta({ type: 'object' });

export const refreshedAt = z
  .string()
  .nullable()
  .describe('When the stalest connection behind it was last read');

export const jsonSchema = z
  .custom<Schema>(isObject)
  .meta({ id: 'Schema', type: 'object', description: 'A JSON Schema, with annotations such as `x-impact`' });

export const nextCursor = z.string().nullable().describe('The `cursor` of the next page; null on the last');

export const listOf = <Item extends z.ZodType>(item: Item): z.ZodObject<{ items: z.ZodArray<Item> }> =>
  z.object({ items: z.array(item) });

export const address = z.object({
  connection: z.string(),
  kind: z.string(),
  parent: z.string().describe('A cluster or namespace, or `-` for a kind that has none'),
  id: z.string(),
}) satisfies z.ZodType<Address>;

export const namedAddress = address.extend({ name: z.string() }).meta({ id: 'NamedAddress' });

export const impact = z
  .enum(['none', 'new-nodes', 'running-nodes', 'replaces-nodes', 'unknown'] satisfies Impact[])
  .meta({ id: 'Impact', description: 'What a change does to nodes' });

export const issue = z
  .object({
    path: pointer,
    message: z.string(),
    severity: z.enum(['error', 'warning']).describe('An error blocks a save; a warning does not'),
    line: z.int().optional().describe('For an issue in a file'),
    file: z
      .string()
      .optional()
      .describe("Among several files. The notes of a definition are in the definition's"),
    deferred: z.boolean().optional().describe('A rule that only the provider can evaluate'),
    listed: z.boolean().optional().describe('A warning that is also listed above the form'),
  })
  .meta({ id: 'Issue' }) satisfies z.ZodType<Issue>;
