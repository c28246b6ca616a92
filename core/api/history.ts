import { z } from 'zod';
import { jsonObject, namedAddress, nextCursor, pointer } from './common.ts';
import { Change } from './writes.ts';

export const Outcome = z
  .enum(['pending', 'succeeded', 'refused', 'failed', 'unknown'])
  .meta({ id: 'Outcome' });
export type Outcome = z.infer<typeof Outcome>;

export const HistoryEntry = z
  .object({
    id: z.string(),
    at: z.string(),
    resource: namedAddress,
    cluster: z.string().optional().describe('The cluster that the resource serves today, or would'),
    actor: z.string().nullable().describe('Null for a change made elsewhere, which was only noticed'),
    action: z.string().describe("`create`, `update`, `delete`, or an action's name"),
    outcome: Outcome,
    detail: z
      .string()
      .optional()
      .describe('Why it was refused or failed, or how an unknown outcome was settled'),
    note: z.string().nullable(),
    changes: z.array(Change),
    parameters: jsonObject.optional().describe("An action's parameters, or a write's options"),
    versions: z.array(z.enum(['before', 'after'])).describe("Which of the entry's two versions are stored"),
    change: z.string().optional().describe('The id of the stored change that it is an item of'),
    restored: z.boolean().optional().describe('A create that brought back a deleted resource'),
    overwritten: z
      .object({ id: z.string(), actor: z.string().nullable(), at: z.string(), paths: z.array(pointer) })
      .optional()
      .describe(
        "An earlier write landed after this one, and undid these of its changes. `id` is the landing's entry",
      ),
  })
  .meta({ id: 'HistoryEntry' });
export type HistoryEntry = z.infer<typeof HistoryEntry>;

export const HistoryPage = z
  .object({
    items: z.array(HistoryEntry),
    nextCursor,
    restoredAs: namedAddress
      .optional()
      .describe("In a deleted resource's history: the resource that brought it back under another id"),
  })
  .meta({ id: 'HistoryPage' });
export type HistoryPage = z.infer<typeof HistoryPage>;

export const PastVersion = z
  .object({
    document: jsonObject,
    omitted: z.array(pointer),
  })
  .meta({
    id: 'PastVersion',
    description:
      'A resource as it once was. History holds no secrets or sensitive text; `omitted` says where they were',
  });
export type PastVersion = z.infer<typeof PastVersion>;
