import { z } from 'zod';
import { ConnectionError } from './resources.ts';

export const PlacePage = z
  .object({
    items: z.array(
      z.object({
        connection: z.string(),
        kind: z.string(),
        parent: z.string(),
        parentName: z.string().optional().describe('Absent for a kind without parents'),
        detail: z.string().optional(),
        cluster: z.string(),
        labels: z.record(z.string(), z.string()),
        denied: z.string().optional().describe('Why the caller cannot create one here'),
      }),
    ),
    total: z.int(),
    errors: z.array(ConnectionError).describe('Connections whose places may be missing'),
  })
  .meta({ id: 'PlacePage', description: 'Where a resource of one kind can be created' });
export type PlacePage = z.infer<typeof PlacePage>;
