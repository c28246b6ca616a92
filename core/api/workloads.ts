import { z } from 'zod';
import { jsonObject } from './common.ts';

const address = z.string().describe('`connection/kind/parent/id`, each segment percent-encoded');

const workload = z.object({
  namespace: z.string(),
  kind: z.string().describe('That of the top owner, such as Deployment. `Pod` for a bare pod'),
  name: z.string(),
});

export const DisplacedWorkload = workload
  .extend({
    pods: z.int().describe('Those on this pool that no longer fit it'),
    reason: z.string().describe('What follows its name: "does not tolerate team=payments"'),
  })
  .meta({ id: 'DisplacedWorkload' });
export type DisplacedWorkload = z.infer<typeof DisplacedWorkload>;

export const Workloads = z
  .object({
    checked: z.boolean().describe('False when the pods could not be read. The lists then say nothing'),
    isBeingRead: z
      .boolean()
      .optional()
      .describe('The pods were not ready in time: planning again may check them'),
    total: z.int().optional().describe('How many workloads on the pool were judged'),
    stranded: z.array(DisplacedWorkload).describe('They run on the pool now, and afterwards fit no pool'),
    moved: z
      .array(
        DisplacedWorkload.extend({
          to: z
            .object({ resource: address, name: z.string() })
            .optional()
            .describe('Absent for a pool outside your scopes'),
          certain: z.boolean().describe('False when part of the fit was not checked'),
        }),
      )
      .describe('They no longer fit the pool, but fit another'),
    alreadyUnfit: z
      .array(DisplacedWorkload)
      .describe('They fit the pool neither before nor afterwards, and their nodes stay'),
    overLimit: z
      .string()
      .optional()
      .describe('The pool is above a limit afterwards, and starts no node until it shrinks'),
    droppedDaemonSets: z.array(workload).describe("They run on the pool's nodes, and would not on new ones"),
    blocked: z
      .array(z.object({ node: z.string(), reason: z.string() }))
      .describe('The nodes that would be replaced or removed, but are held'),
    notChecked: z.array(z.string()).describe('What the lists leave out, in sentences'),
    readAt: z.string().optional().describe('When the pods were read'),
  })
  .meta({ id: 'Workloads', description: 'What a write does to the pods that run on a pool' });
export type Workloads = z.infer<typeof Workloads>;

export const RolloutState = z.enum(['current', 'drifted', 'held', 'replacing', 'starting']);
export type RolloutState = z.infer<typeof RolloutState>;

export const RolloutNode = z
  .object({
    name: z.string(),
    state: RolloutState,
    image: z.string().optional(),
    reason: z.string().optional().describe('What holds it, or else why it has drifted'),
    since: z.string().optional().describe('When it drifted'),
  })
  .meta({ id: 'RolloutNode' });
export type RolloutNode = z.infer<typeof RolloutNode>;

export const Rollout = z
  .object({
    items: z.array(RolloutNode).describe('Empty for a kind whose nodes do not drift'),
    unavailable: z.string().optional().describe('Why it cannot be read'),
    notChecked: z.array(z.string()).describe('Why a node that is shown as drifted may be held'),
  })
  .meta({ id: 'Rollout', description: "How far a resource's nodes are from its definition" });
export type Rollout = z.infer<typeof Rollout>;

export const PoolVerdict = z
  .object({
    resource: address,
    name: z.string(),
    fits: z.boolean().nullable().describe('Null for not checked'),
    reasons: z
      .array(z.object({ message: z.string() }))
      .describe('Why it does not fit, or what was not checked'),
    denied: z.string().optional().describe('Why the caller cannot make `edit`'),
    edit: z.array(z.string()).optional().describe('The steps of the smallest edit that would admit it'),
  })
  .meta({ id: 'PoolVerdict' });
export type PoolVerdict = z.infer<typeof PoolVerdict>;

export const PendingPod = z
  .object({
    connection: z.string(),
    namespace: z.string(),
    name: z.string(),
    workload: workload.omit({ namespace: true }),
    pods: z.int().describe('With `group`, how many pods this one stands for. Otherwise 1'),
    since: z.string().optional(),
    message: z.string().optional().describe('What the scheduler says of the nodes that run now'),
    pools: z.array(PoolVerdict).describe('Nearest first'),
  })
  .meta({ id: 'PendingPod' });
export type PendingPod = z.infer<typeof PendingPod>;

export const PendingPods = z
  .object({
    items: z.array(PendingPod).describe('The longest waiting first'),
    total: z.int().describe('All the pods that wait, whatever `limit` and `group`'),
    checked: z.boolean().describe('False when no pods could be read'),
    notChecked: z.array(z.string()),
  })
  .meta({ id: 'PendingPods', description: 'The pods that wait for a node' });
export type PendingPods = z.infer<typeof PendingPods>;

export const PodAdmission = z
  .object({
    edit: z
      .object({ steps: z.array(z.string()), draft: jsonObject })
      .optional()
      .describe('Absent when the pod no longer waits, fits already, or no small edit would admit it'),
  })
  .meta({ id: 'PodAdmission' });
export type PodAdmission = z.infer<typeof PodAdmission>;
