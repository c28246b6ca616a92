import { z } from 'zod';
import { impact, issue, json, jsonObject, pointer } from './common.ts';
import { GitPlan } from './git.ts';
import { CostForecast, MachineChange } from './machines.ts';
import { BrokenPolicy } from './policies.ts';
import { labels, Notice } from './resources.ts';
import { Workloads } from './workloads.ts';

export const Difference = z
  .object({
    path: pointer,
    before: json.optional(),
    after: json.optional(),
  })
  .meta({ id: 'Difference', description: 'One difference between two documents. An absent side is unset' });
export type Difference = z.infer<typeof Difference>;

export const Change = Difference.extend({
  impact,
  hidden: z
    .enum(['set', 'replaced', 'cleared'])
    .optional()
    .describe(
      'The value is a secret or sensitive: this says what happens to it, in place of `before` and `after`',
    ),
  note: z.string().optional().describe("The effect in the provider's words"),
  likely: z.boolean().optional(),
}).meta({ id: 'Change' });
export type Change = z.infer<typeof Change>;

export const Consequences = z
  .object({
    sentence: z.string().describe('"Replaces 12 of 14 nodes, at most 10% at a time"'),
    resizes: z.boolean().optional().describe('It sets how many nodes run, which no forecast of cost covers'),
    disruptive: z
      .boolean()
      .describe(
        'It replaces or evicts, its effect is unknown, or an earlier write may yet land: the user must acknowledge it',
      ),
    nodes: z
      .object({ names: z.array(z.string()), total: z.int(), exact: z.boolean() })
      .optional()
      .describe('The nodes touched, where they could be read. `exact` is false for "up to"'),
    notes: z.array(z.string()),
  })
  .meta({
    id: 'Consequences',
    description: 'What a write does to running nodes, all changes taken together',
  });
export type Consequences = z.infer<typeof Consequences>;

export const ProviderRequest = z
  .object({
    method: z.string(),
    url: z.string(),
    body: json.optional(),
  })
  .meta({ id: 'ProviderRequest', description: 'A call to a provider, without its credentials' });
export type ProviderRequest = z.infer<typeof ProviderRequest>;

export const Plan = z
  .object({
    target: z
      .object({
        connection: z.string(),
        parentTitle: z.string().optional(),
        parentName: z.string(),
        cluster: z.string(),
        labels,
      })
      .describe(
        'Where the write goes. `parentTitle` is the kind\'s word for its parent, if it has one: "Cluster"',
      ),
    notices: z.array(Notice).describe('What to know before writing, such as another tool that will undo it'),
    unsettled: z
      .array(z.object({ id: z.string(), at: z.string(), actor: z.string().nullable(), action: z.string() }))
      .describe('Earlier writes to the resource that got no answer, and may yet land on top of this one'),
    changes: z.array(Change),
    impact: impact.describe('The gravest impact among the changes'),
    consequences: Consequences,
    workloads: Workloads.optional().describe('For an edit or a delete that may reach pods'),
    differsAt: z
      .array(pointer)
      .optional()
      .describe(
        'For an update that sends nothing: where the provider holds other values than the draft, as it changed since `base`',
      ),
    issues: z.array(issue),
    policies: z.array(BrokenPolicy).describe('The rules that the write breaks, gravest first'),
    request: ProviderRequest.nullable().describe(
      'What would be sent, secrets redacted; null when nothing would be',
    ),
    applyDenied: z.string().optional().describe('Why the caller may only propose it'),
    options: jsonObject.optional().describe("Its options or an action's parameters, without hidden values"),
    cost: CostForecast.optional().describe('In a change, for an existing resource that chooses machines'),
    machines: MachineChange.optional().describe(
      'In a change, where it edits what chooses or limits machines',
    ),
    machinesNotCompared: z.string().optional().describe('Why `machines` could not be worked out'),
    git: GitPlan.optional().describe('In a change that is delivered as a pull request'),
    approvers: z.string().optional().describe('Who can approve it, where it has to be proposed'),
    digest: z.string(),
    changeDigest: z
      .string()
      .describe(
        'Like `digest`, but the same while an earlier try is unsettled. An idempotency key may be made of this one only',
      ),
  })
  .meta({ id: 'Plan' });
export type Plan = z.infer<typeof Plan>;

export const Conflict = z
  .object({
    path: pointer,
    base: json.optional(),
    theirs: json.optional(),
    mine: json.optional(),
    hidden: z
      .object({ actor: z.string().nullable(), at: z.string() })
      .optional()
      .describe(
        'For a secret, in place of the values: who wrote it since the draft was begun. Null for another tool',
      ),
  })
  .meta({ id: 'Conflict' });
export type Conflict = z.infer<typeof Conflict>;

const LONGEST_NOTE = 2000;

/** What any write may carry. Strict: a `dryRun` in the body must never become a real write. */
export const WriteExtras = z.strictObject({
  note: z.string().max(LONGEST_NOTE).optional().describe('Kept in history'),
  options: jsonObject.optional(),
  digest: z
    .string()
    .optional()
    .describe("The reviewed plan's digest: if the plan is now another, the answer is 409"),
});
export type WriteExtras = z.infer<typeof WriteExtras>;

export const CreateBody = WriteExtras.extend({
  draft: jsonObject,
  restores: z.string().optional().describe('The id of the deleted resource that this one brings back'),
});
export type CreateBody = z.infer<typeof CreateBody>;

export const UpdateBody = WriteExtras.extend({
  base: jsonObject,
  draft: jsonObject,
  secretVersions: z
    .record(z.string(), z.string())
    .optional()
    .describe("The resource's, as it was opened: writing a secret that was written since is then 409"),
});
export type UpdateBody = z.infer<typeof UpdateBody>;

export const ActionBody = WriteExtras.extend({ parameters: jsonObject.optional() });
export type ActionBody = z.infer<typeof ActionBody>;

export const ActionResult = z
  .object({
    message: z.string(),
  })
  .meta({ id: 'ActionResult' });
export type ActionResult = z.infer<typeof ActionResult>;

export const Problem = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    detail: z.string().describe('For people'),
    code: z.string().describe('Stable, for programs'),
    requestId: z.string().optional(),
    issues: z.array(issue).optional(),
    policies: z.array(BrokenPolicy).optional(),
    conflicts: z.array(Conflict).optional(),
    plan: Plan.optional(),
    mode: z
      .enum(['local', 'token', 'oidc'])
      .optional()
      .describe('With a 401: how this gateway signs people in'),
  })
  .meta({ id: 'Problem', description: 'An RFC 9457 problem document' });
export type Problem = z.infer<typeof Problem>;
