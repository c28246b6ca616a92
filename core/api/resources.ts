import { z } from 'zod';
import { address, json, jsonObject, nextCursor, pointer, refreshedAt } from './common.ts';
import { ListGroup, Match, NotSearched } from './search.ts';
import { Usage } from './usage.ts';

export const State = z.enum(['ready', 'pending', 'failing', 'deleting', 'unknown']).meta({ id: 'State' });
export type State = z.infer<typeof State>;

export const Condition = z
  .object({
    type: z.string(),
    status: z.enum(['True', 'False', 'Unknown']),
    reason: z.string().optional(),
    message: z.string().optional(),
    since: z.string().optional(),
  })
  .meta({ id: 'Condition' });
export type Condition = z.infer<typeof Condition>;

export const Status = z
  .object({
    state: State,
    label: z.string().describe('The state in a word or two: "Ready", "Reconciling"'),
    message: z.string().optional().describe('Why it is not ready'),
    since: z.string().optional(),
    conditions: z.array(Condition).optional(),
    details: jsonObject.optional().describe('Whatever else the provider reports, under its own names'),
  })
  .meta({ id: 'Status' });
export type Status = z.infer<typeof Status>;

export const Fact = z
  .object({
    label: z.string(),
    value: z.union([z.string(), z.number(), z.array(z.string())]),
    unit: z.string().optional(),
    minor: z.boolean().optional().describe('Left out of a crowded list'),
    kind: z
      .string()
      .optional()
      .describe('The value names other resources, of this kind under the same parent'),
  })
  .meta({
    id: 'Fact',
    description:
      'One thing worth knowing at a glance: a list column, or a line at the top of the detail page',
  });
export type Fact = z.infer<typeof Fact>;

export const Notice = z
  .object({
    severity: z.enum(['info', 'warning']),
    title: z.string(),
    message: z.string(),
    path: z
      .string()
      .optional()
      .describe('The field whose value causes it. A plan that changes it leaves the notice out'),
  })
  .meta({
    id: 'Notice',
    description: 'Something to know before editing, such as another tool that will undo the edit',
  });
export type Notice = z.infer<typeof Notice>;

export const Denials = z.partialRecord(z.enum(['create', 'update', 'delete']), z.string()).meta({
  id: 'Denials',
  description: 'Why each write is not possible. A write without an entry is allowed',
});
export type Denials = z.infer<typeof Denials>;

export const labels = z.record(z.string(), z.string());

export const Owner = z
  .object({
    tool: z
      .string()
      .describe(
        '"Argo CD", "Flux", "Helm", "Terraform", "Git" for a manifest that no tool marks, or the kind of the controlling object',
      ),
    name: z.string().optional().describe('The application, Kustomization, release or object'),
    repository: z.string().optional(),
    branch: z.string().optional(),
    path: z.string().optional().describe('The file, or the folder where the file is not known'),
    line: z.int().optional().describe('Only where a pull request can edit the file'),
  })
  .meta({ id: 'Owner', description: 'The tool that manages a resource, as far as it is known' });
export type Owner = z.infer<typeof Owner>;

export const Resource = address
  .extend({
    name: z.string(),
    parentName: z.string(),
    cluster: z.string().describe('The name of the cluster that it serves'),
    labels: labels.describe("Those of its connection and of its cluster; the cluster's win"),
    owner: Owner.optional(),
    document: jsonObject.describe('The editable part, in wire shape. Hidden values are absent'),
    status: Status,
    version: z.string(),
    secrets: z.record(z.string(), z.boolean()).describe('For each hidden value, whether it is set'),
    secretVersions: z
      .record(z.string(), z.string())
      .optional()
      .describe(
        'For each secret whose writing history has recorded, a mark that changes with every write. Lists leave it out',
      ),
    facts: z.array(Fact),
    notices: z.array(Notice),
    denied: Denials,
    createdAt: z.string().optional(),
    updatedAt: z.string().optional(),
  })
  .meta({ id: 'Resource' });
export type Resource = z.infer<typeof Resource>;

export const SavedResource = Resource.extend({
  write: z.object({
    notApplied: z
      .array(z.object({ path: pointer, expected: json.optional(), actual: json.optional() }))
      .describe('Changes that the provider accepted but does not show when read back'),
    suggestedActions: z
      .array(z.string())
      .describe('Actions worth running now, such as a roll after a change that reaches only new nodes'),
    awaitingRoll: z
      .array(pointer)
      .optional()
      .describe('The changes that running nodes get only when they are replaced'),
  }),
}).meta({ id: 'SavedResource' });
export type SavedResource = z.infer<typeof SavedResource>;

export type SortKey =
  | 'name'
  | 'kind'
  | 'connection'
  | 'parent'
  | 'cluster'
  | 'owner'
  | 'state'
  | 'updatedAt'
  | 'nodes'
  | 'cpu'
  | 'cost';

export type Grouping = 'cluster' | `label:${string}`;

export interface ResourceQuery {
  connection?: string;
  kind?: string;
  parent?: string;
  cluster?: string;
  /** Each is `KEY=VALUE`, and all must hold. */
  label?: string[];
  state?: State;
  q?: string;
  contains?: string;
  search?: string;
  group?: Grouping;
  /** A leading `-` reverses the order. */
  sort?: SortKey | `-${SortKey}`;
  limit?: number;
  cursor?: string;
}

export const ConnectionError = z
  .object({
    connection: z.string(),
    kind: z.string().optional(),
    parent: z.string().optional(),
    code: z.string(),
    message: z.string(),
  })
  .meta({ id: 'ConnectionError' });
export type ConnectionError = z.infer<typeof ConnectionError>;

export const ListItem = Resource.extend({
  usage: Usage.optional().describe('Absent while its nodes are being read for the first time'),
  matches: z.array(Match).optional().describe('With `contains` or `search`. Its own come first'),
  moreMatches: z.int().optional().describe('How many `matches` leaves out'),
}).meta({ id: 'ListItem' });
export type ListItem = z.infer<typeof ListItem>;

export const ResourcePage = z
  .object({
    items: z.array(ListItem),
    total: z.int(),
    nextCursor,
    errors: z.array(ConnectionError),
    refreshedAt,
    loading: z.array(z.string()).describe('Connections that are still being read for the first time'),
    notSearched: z
      .array(NotSearched)
      .optional()
      .describe('With `contains` or `search`. Empty when nothing was left out'),
    groups: z.array(ListGroup).optional().describe('With `group`, in the order of the items'),
    unranked: z
      .int()
      .optional()
      .describe('In an order by usage: how many come last because theirs is still being read'),
  })
  .meta({ id: 'ResourcePage' });
export type ResourcePage = z.infer<typeof ResourcePage>;

export const Node = z
  .object({
    name: z.string(),
    uid: z.string().optional().describe("Kubernetes' own id of the node, unique across clusters"),
    type: z.string().optional(),
    zone: z.string().optional(),
    lifecycle: z.enum(['spot', 'on-demand']).optional(),
    state: z.string().optional(),
    createdAt: z.string().optional(),
    vcpus: z.number().optional(),
    labels: z
      .record(z.string(), z.string())
      .describe(
        'Kubernetes labels, or their well-known equivalents where the provider reports the same facts',
      ),
  })
  .meta({ id: 'Node' });
export type Node = z.infer<typeof Node>;

export const NodeList = z
  .object({
    items: z.array(Node),
    unavailable: z
      .string()
      .optional()
      .describe('Why the nodes cannot be read. When present, `items` says nothing about their number'),
    retryAfterSeconds: z
      .number()
      .optional()
      .describe('With `unavailable`: how long the provider asks to be left alone'),
    vcpuLimit: z.number().optional().describe("The definition's ceiling on the vCPUs of all its nodes"),
    nodeLimit: z.number().optional().describe('Its ceiling on their number'),
  })
  .meta({ id: 'NodeList' });
export type NodeList = z.infer<typeof NodeList>;
