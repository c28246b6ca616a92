import { z } from 'zod';
import { Money } from './machines.ts';

const running = z.object({
  nodes: z.number(),
  spotNodes: z.number(),
  vcpus: z.number(),
  monthly: z.array(Money).describe('A month of these nodes at list prices: one sum for each currency'),
  unpricedNodes: z.number().describe('Nodes that `monthly` leaves out, because their price is unknown'),
  estimatedNodes: z.number().describe('Nodes whose price is an estimate, not from a price list'),
});

export const Usage = running
  .extend({
    vcpuLimit: z.number().optional().describe("The definition's ceiling on the vCPUs of all its nodes"),
    nodeLimit: z.number().optional().describe('Its ceiling on their number'),
    unavailable: z.string().optional().describe('Why the nodes cannot be read. The figures then say nothing'),
    unreported: z.boolean().optional().describe('This kind never reports nodes, so nothing has failed'),
  })
  .meta({ id: 'Usage', description: 'What runs under one resource' });
export type Usage = z.infer<typeof Usage>;

export const UsageTotal = running
  .extend({
    unread: z.number().describe('Resources that are left out, because their nodes could not be read'),
    pending: z.number().describe('Resources that are left out, because their nodes are still being read'),
    unreported: z.number().describe('Resources of kinds that never report nodes'),
  })
  .meta({ id: 'UsageTotal', description: 'What runs under several resources, each node counted once' });
export type UsageTotal = z.infer<typeof UsageTotal>;

export type Running = z.infer<typeof running>;
