import { z } from 'zod';
import { address, impact, json, jsonObject, jsonSchema, namedAddress, pointer } from './common.ts';
import { Denials } from './resources.ts';

export const KindSummary = z
  .object({
    id: z.string(),
    title: z.string().describe('"Fleet", "AKS virtual node group"'),
    pluralTitle: z.string(),
    description: z.string().describe('One sentence on what it defines'),
    parentTitle: z
      .string()
      .optional()
      .describe('What its parents are called ("Cluster", "Namespace"); absent when it has none'),
    createDenied: z.string().optional().describe('Why nobody can create one'),
  })
  .meta({ id: 'KindSummary' });
export type KindSummary = z.infer<typeof KindSummary>;

export const Parent = z
  .object({
    id: z.string(),
    name: z.string(),
    detail: z.string().optional().describe('A region or the like, to tell parents apart'),
    cluster: z.string().optional().describe('The cluster that a resource there serves. The gateway adds it'),
  })
  .meta({ id: 'Parent' });
export type Parent = z.infer<typeof Parent>;

export const Hint = z
  .object({
    value: json,
    source: z.string(),
    sourcePath: pointer.optional().describe('The field that holds it there'),
    resource: address.optional().describe('The source, where it is a resource that the caller may read'),
  })
  .meta({
    id: 'Hint',
    description: 'The value that applies while a field is unset, and where it comes from: "from the cluster"',
  });
export type Hint = z.infer<typeof Hint>;

export const Action = z
  .object({
    name: z.string(),
    title: z.string(),
    effect: z.string().describe('What will happen, for the confirmation'),
    impact,
    parameters: jsonSchema.optional(),
    appliesChanges: z.boolean().optional().describe('Offered after a save that reaches only new nodes'),
  })
  .meta({ id: 'Action', description: 'Something that can be done to a resource, other than editing it' });
export type Action = z.infer<typeof Action>;

export const Operation = z
  .object({
    id: z.string(),
    action: z.string(),
    title: z.string(),
    state: z.enum(['running', 'succeeded', 'failed', 'stopped']),
    detail: z.string().optional().describe('"Batch 2 of 5"'),
    percent: z.number().optional(),
    startedAt: z.string().optional(),
    steps: z.array(z.object({ name: z.string(), state: z.string() })).optional(),
    stop: z
      .object({ action: z.string(), parameters: jsonObject })
      .optional()
      .describe('The action that stops it, with its parameters'),
  })
  .meta({ id: 'Operation', description: 'An action that is under way or lately ended' });
export type Operation = z.infer<typeof Operation>;

export const ResourceOperation = Operation.extend({
  resource: namedAddress,
}).meta({ id: 'ResourceOperation' });
export type ResourceOperation = z.infer<typeof ResourceOperation>;

export const Activity = z
  .object({
    actions: z
      .array(Action.extend({ denied: z.string().optional() }))
      .describe('`denied` says why an action cannot run at the moment'),
    operations: z.array(Operation),
    unavailable: z.string().optional().describe('Why `operations` could not be read'),
  })
  .meta({ id: 'Activity', description: 'What can be done to one resource now, and what is under way' });
export type Activity = z.infer<typeof Activity>;

export const Starter = z
  .object({
    name: z.string(),
    title: z.string(),
    description: z.string(),
    parameters: jsonSchema,
    required: z.boolean().optional().describe('The kind cannot be created from a blank form'),
  })
  .meta({
    id: 'Starter',
    description:
      'A way to begin a new resource from something that the provider already has, such as a node pool',
  });
export type Starter = z.infer<typeof Starter>;

export const KindDescription = KindSummary.extend({
  schema: jsonSchema,
  namePath: pointer.describe('The field that names a resource'),
  blank: jsonObject.describe(
    "What a new resource's document starts as: only what cannot be left out, such as `apiVersion`",
  ),
  notCopied: z
    .array(pointer)
    .optional()
    .describe(
      "Fields that tie a resource to its origin, such as a tool's tracking label, and that a duplicate leaves out",
    ),
  hints: z.record(z.string(), Hint),
  actions: z.array(Action),
  starters: z.array(Starter),
  options: z
    .partialRecord(z.enum(['create', 'update', 'delete']), jsonSchema)
    .describe("Schemas for each write's `options`"),
  denied: Denials,
  cluster: z.string().optional().describe('With a parent: the cluster that a resource there serves'),
  hasPolicies: z.boolean().describe('A policy matches under this parent, so a form should check its draft'),
  hasRollout: z.boolean().describe('Its nodes drift, and the rollout route answers for it'),
  choosesMachines: z.boolean().describe('The machines route answers for it'),
}).meta({ id: 'KindDescription' });
export type KindDescription = z.infer<typeof KindDescription>;
