import { z } from 'zod';
import { namedAddress } from './common.ts';
import { ConnectionSummary } from './connections.ts';
import { Operation } from './kinds.ts';
import { Status } from './resources.ts';
import { UsageTotal } from './usage.ts';

export const MAX_OVERVIEW_ROWS = 500;

const row = namedAddress.extend({ cluster: z.string(), kindTitle: z.string() });
const status = Status.pick({ state: true, label: true, message: true, since: true });

const firstOf = <Item extends z.ZodType>(item: Item) => z.object({ total: z.int(), items: z.array(item) });

export const Overview = z
  .object({
    resources: z.int(),
    clusters: z.int().describe('Those that hold a resource'),
    connections: z.int(),
    unhealthy: z
      .array(
        ConnectionSummary.pick({ id: true, health: true }).extend({
          resources: z.int().describe('How many of its resources are counted, as they last were'),
        }),
      )
      .describe('Every figure leaves these connections out, or counts them as they last were'),
    refreshedAt: z.string().optional().describe('When the stalest connection was last checked'),
    failing: firstOf(row.extend({ status })).extend({
      unknown: z.int().describe('Resources that do not say whether they work'),
    }),
    nearLimit: firstOf(row.extend({ used: z.number(), limit: z.number(), unit: z.enum(['vCPU', 'nodes']) })),
    changing: firstOf(
      row.extend({
        status,
        operation: Operation.pick({ title: true, detail: true, percent: true, startedAt: true })
          .extend({
            stalled: z
              .boolean()
              .optional()
              .describe('Every node that is left to replace is known to be held'),
          })
          .optional(),
      }),
    ).extend({
      searching: z.boolean().describe('The operations of some resources have not been read'),
    }),
    waitingPods: z
      .object({
        total: z.int(),
        clusters: z.array(z.object({ name: z.string(), pods: z.int() })).describe('The most pods first'),
        read: z.int().describe('Kubernetes connections whose pods are counted'),
        unread: z.int().describe('Those that are left out, in whole or in part'),
      })
      .describe('The pods that wait for a node'),
    usage: UsageTotal,
    costs: z
      .array(
        z.object({
          currency: z.string(),
          amount: z.number(),
          clusters: firstOf(z.object({ name: z.string(), amount: z.number() })),
        }),
      )
      .describe('A month in each currency, with the clusters that cost most in it'),
  })
  .meta({
    id: 'Overview',
    description: 'What is failing, near its limit and changing, and what it all costs',
  });
export type Overview = z.infer<typeof Overview>;
export type OverviewRow = z.infer<typeof row>;
