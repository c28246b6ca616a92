import { z } from 'zod';
import { address, json, pointer } from './common.ts';

export const Match = z
  .object({
    path: pointer,
    value: json.describe('The value at `path`. The text is in it, or in the last key of `path`'),
    inherited: z
      .object({
        title: z.string().describe('What it comes from: "Cluster", "EC2NodeClass"'),
        name: z.string(),
        resource: address
          .optional()
          .describe('The resource that `path` leads into. Without it, `path` is an unset field of this one'),
      })
      .optional(),
  })
  .meta({ id: 'Match', description: 'Where a definition holds the text that was searched for' });
export type Match = z.infer<typeof Match>;

export const NotSearched = z
  .object({
    connection: z.string(),
    kind: z.string().optional(),
    parent: z.string().optional(),
    inherited: z.boolean().optional().describe('Its own values were searched, but not all that it inherits'),
    reason: z.string(),
  })
  .meta({ id: 'NotSearched', description: 'Where there may be matches that the answer lacks' });
export type NotSearched = z.infer<typeof NotSearched>;

export const ListGroup = z
  .object({
    name: z
      .string()
      .nullable()
      .describe("The cluster, or the label's value. Null where the label is not set"),
    total: z.int().describe('On all pages together'),
    failing: z.int(),
  })
  .meta({ id: 'ListGroup' });
export type ListGroup = z.infer<typeof ListGroup>;
