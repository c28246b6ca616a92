import { z } from 'zod';
import { namedAddress, refreshedAt } from './common.ts';
import { ConnectionError, labels, Owner, State, Status } from './resources.ts';
import { Usage, UsageTotal } from './usage.ts';

const gaps = {
  errors: z
    .array(ConnectionError)
    .describe('What could not be read. It is left out, or counted as it last was'),
  loading: z.array(z.string()).describe('Connections that are still being read for the first time'),
};

export const ClusterMember = z
  .object({
    connection: z.string(),
    providerTitle: z.string(),
    parent: z.string().optional().describe("The provider's id for the cluster, where it has several"),
    name: z.string().optional().describe("The provider's name for it"),
    detail: z.string().optional(),
    joinedBy: z.enum(['configuration', 'identifier']).optional().describe('Absent when nothing was joined'),
  })
  .meta({ id: 'ClusterMember', description: 'A connection that serves a cluster' });
export type ClusterMember = z.infer<typeof ClusterMember>;

export const ClusterSummary = z
  .object({
    name: z.string(),
    labels: labels.describe('Its own, and those of its connections where they do not disagree'),
    resources: z.int(),
    nodes: z.int(),
    complete: z
      .boolean()
      .describe('False when `nodes` leaves something out. `usage`, `errors` and `loading` say what'),
    states: z.partialRecord(State, z.int()).describe('Its resources, by state'),
    members: z.array(ClusterMember),
    usage: UsageTotal,
    limits: z
      .object({
        nodes: z.int(),
        vcpus: z.number(),
        vcpuLimit: z.number(),
        pools: z.int(),
        poolsWithout: z.int(),
      })
      .describe('The nodes, vCPUs and limits of the pools that have a limit, and how many pools have none'),
    ...gaps,
  })
  .meta({ id: 'ClusterSummary', description: 'As much of a cluster as the caller may read' });
export type ClusterSummary = z.infer<typeof ClusterSummary>;

export const ClusterList = z
  .object({ items: z.array(ClusterSummary), ...gaps, refreshedAt })
  .meta({ id: 'ClusterList' });
export type ClusterList = z.infer<typeof ClusterList>;

const briefResource = namedAddress.extend({
  kindTitle: z.string(),
  status: Status.pick({ state: true, label: true, message: true }),
});

export const ClusterResource = briefResource
  .extend({ owner: Owner.optional(), usage: Usage.optional() })
  .meta({ id: 'ClusterResource' });
export type ClusterResource = z.infer<typeof ClusterResource>;

const some = z.object({ items: z.array(ClusterResource), total: z.int() });

export const Cluster = ClusterSummary.extend({
  pools: some.describe('The resources that choose machines, the largest first'),
  others: some.describe('The rest, such as node classes'),
  notReady: some.describe('What is failing or changing, the failures first'),
  refreshedAt,
}).meta({ id: 'Cluster' });
export type Cluster = z.infer<typeof Cluster>;

export const Relations = z
  .object({
    uses: z.array(briefResource),
    usedBy: z.array(briefResource),
    missing: z
      .array(z.object({ kindTitle: z.string(), id: z.string() }))
      .describe('What it names, and the provider does not list'),
    complete: z.boolean().describe('False when part of the connection could not be read'),
  })
  .meta({
    id: 'Relations',
    description: 'What a resource depends on and what depends on it, within your scopes',
  });
export type Relations = z.infer<typeof Relations>;
export type BriefResource = z.infer<typeof briefResource>;
