import { z } from 'zod';
import { LONGEST_PAUSE_SECONDS, LONGEST_TITLE, MOST_ITEMS } from '../bulk/limits.ts';
import { json, jsonObject } from './common.ts';
import { PullRequest } from './git.ts';
import { labels } from './resources.ts';
import { ActionBody, CreateBody, Plan, Problem, UpdateBody, WriteExtras } from './writes.ts';

const MOST_EDITS = 50;

const CHOICES = { architecture: ['amd64', 'arm64'], capacity: ['spot', 'on-demand'] };

const address = z.string().describe('`connection/kind/parent/id`, each segment percent-encoded');
const remark = z.string().max(2000);
const fieldPath = z.string().regex(/^(\/([^~/]|~[01])*)+$/, 'must be a JSON Pointer, such as /spec/weight');

export const Edit = z
  .discriminatedUnion('op', [
    z
      .strictObject({
        op: z.enum(['allow', 'forbid']),
        what: z.enum(['architecture', 'capacity', 'family']),
        value: z.string().min(1).max(100).describe('`amd64` or `arm64`; `spot` or `on-demand`; a family'),
      })
      .superRefine(({ what, value }, context) => {
        if (what === 'family' || CHOICES[what].includes(value)) return;
        context.addIssue({
          code: 'custom',
          path: ['value'],
          message: `must be ${CHOICES[what].join(' or ')}`,
        });
      }),
    z.strictObject({ op: z.literal('replace'), from: json, to: json }),
    z.strictObject({ op: z.literal('set'), path: fieldPath, value: json }),
    z.strictObject({ op: z.literal('unset'), path: fieldPath }),
  ])
  .meta({ id: 'Edit' });
export type Edit = z.infer<typeof Edit>;

export const NewItem = z
  .discriminatedUnion('type', [
    UpdateBody.extend({ type: z.literal('update').optional(), resource: address }),
    CreateBody.extend({
      type: z.literal('create'),
      resource: z.string().describe('Where it goes: `connection/kind/parent`'),
    }),
    WriteExtras.extend({ type: z.literal('delete'), resource: address }),
    ActionBody.extend({ type: z.literal('action'), resource: address, name: z.string().min(1) }),
  ])
  .meta({ id: 'NewItem', description: 'The body of a direct write, with its type and its address' });
export type NewItem = z.infer<typeof NewItem>;

export const Waves = z
  .strictObject({
    sizes: z.array(z.int().min(1)).min(1).max(MOST_ITEMS).describe('The last size repeats'),
    pauseSeconds: z.number().min(0).max(LONGEST_PAUSE_SECONDS).optional(),
    waitForRollout: z
      .boolean()
      .optional()
      .describe("Starts a wave only once the last one's nodes have been replaced"),
  })
  .meta({ id: 'Waves' });
export type Waves = z.infer<typeof Waves>;

export const Delivery = z.enum(['provider', 'pull-request']);
export type Delivery = z.infer<typeof Delivery>;

export const NewChange = z.strictObject({
  title: z.string().trim().min(1, 'must not be empty').max(LONGEST_TITLE),
  note: remark.optional(),
  delivery: Delivery.optional(),
  waves: Waves.optional().describe('Without it, all items are one wave'),
  items: z.array(NewItem).min(1).optional(),
  resources: z.array(address).min(1).optional().describe('With `edits`, in place of `items`'),
  edits: z.array(Edit).min(1).max(MOST_EDITS).optional(),
  options: jsonObject.optional().describe("With `edits`: each update's options"),
  digest: z.string().optional().describe("The dry run's: if the change is now another, the answer is 409"),
});
export type NewChange = z.infer<typeof NewChange>;

const shownDigest = z
  .string()
  .optional()
  .describe("The change's `digest` as it was shown: if it is now another, the answer is 409");

export const ApproveBody = z.strictObject({ digest: shownDigest, note: remark.optional() });
export type ApproveBody = z.infer<typeof ApproveBody>;

export const ReasonBody = z.strictObject({ reason: remark.optional() });
export type ReasonBody = z.infer<typeof ReasonBody>;

export const ApplyBody = z.strictObject({
  digest: shownDigest.describe(
    "The change's `digest` as it was shown. Where no approval is needed, it also accepts the stale items",
  ),
  retryFailed: z.boolean().optional().describe('Tries again the items that the provider refused'),
  ignoreHealth: z.boolean().optional().describe('Goes on although the last wave is less healthy than before'),
});
export type ApplyBody = z.infer<typeof ApplyBody>;

export const RevertBody = NewChange.pick({ title: true, note: true, waves: true, digest: true }).partial();
export type RevertBody = z.infer<typeof RevertBody>;

export const ChangeState = z.enum([
  'proposed',
  'ready',
  'applying',
  'in-git',
  'applied',
  'stopped',
  'rejected',
]);
export type ChangeState = z.infer<typeof ChangeState>;

export const ChangeView = z
  .enum(['waiting', 'mine', 'open', 'ended'])
  .describe('`waiting`: for an approval that the caller can give, or for the caller to apply it');
export type ChangeView = z.infer<typeof ChangeView>;

export const ItemState = z.enum(['pending', 'applied', 'in-git', 'skipped', 'stale', 'failed', 'unknown']);
export type ItemState = z.infer<typeof ItemState>;

export const ChangeItem = z
  .object({
    resource: address.describe("Its address. A create's ends in its name until the provider gives it an id"),
    name: z.string(),
    cluster: z.string().optional(),
    action: z.string().describe("`create`, `update`, `delete`, or an action's name"),
    state: ItemState,
    reason: z.string().optional().describe('Why it is skipped, stale, failed or unknown'),
    refused: z
      .object({
        invalid: z.boolean().describe('The edit would make it invalid'),
        labels: labels.describe("Its cluster's"),
      })
      .optional()
      .describe('For an item that is skipped although the edit would change it'),
    wave: z.int().optional().describe('From 1: the wave that it went in, or is expected to go in'),
    plan: Plan.optional().describe(
      'Absent where there is nothing to plan, in a list, and with `plans=false`',
    ),
    acceptedPlan: Plan.optional().describe('For a stale item: the plan that was proposed or approved'),
    caveat: z.string().optional().describe('What it does not achieve, such as what a revert cannot undo'),
    pullRequest: PullRequest.optional(),
    entry: z.string().optional().describe('The id of its entry in history, once it is sent'),
  })
  .meta({ id: 'ChangeItem' });
export type ChangeItem = z.infer<typeof ChangeItem>;

const Step = z.object({
  by: z.string().nullable().describe('Null for the gateway itself'),
  at: z.string(),
  reason: z.string().optional(),
});

export const CHANGE_ACTIONS = ['approve', 'reject', 'apply', 'stop', 'revert'] as const;
export type ChangeAction = (typeof CHANGE_ACTIONS)[number];

export const ChangeSummary = z
  .object({
    id: z.string().describe('Empty for a dry run'),
    title: z.string(),
    note: z.string().optional(),
    author: z.string(),
    createdAt: z.string(),
    state: ChangeState,
    delivery: Delivery,
    waves: Waves.optional(),
    counts: z.partialRecord(ItemState, z.int()).describe('Its items, by state'),
    approvals: z.array(z.object({ by: z.string(), at: z.string(), note: z.string().optional() })),
    approvalReasons: z.array(z.string()).describe('Why it needs an approval. Empty when it needs none'),
    approvers: z.string().describe('Who can approve it, in a sentence'),
    applied: Step.optional().describe('Who last started or resumed it'),
    stopped: Step.optional(),
    earlierRuns: z
      .array(z.object({ applied: Step.optional(), stopped: Step }))
      .optional()
      .describe('Each start and stop before the last resumption'),
    rejected: Step.optional().describe('When `by` is the author, it was withdrawn'),
    progress: z
      .object({
        wave: z.int(),
        waves: z.int(),
        nextWaveAt: z.string().optional().describe('When the pause after this wave ends'),
        waitingFor: z.string().optional().describe('What holds up the next wave'),
      })
      .optional()
      .describe('Once it has been started'),
    reverts: z.string().optional().describe('The id of the change that this one undoes'),
    revertedBy: z.string().optional().describe('The id of the latest change made to undo this one'),
    denied: z
      .partialRecord(z.enum(['propose', ...CHANGE_ACTIONS]), z.string())
      .describe('Why the caller cannot do each of these now. One without an entry is allowed'),
    digest: z.string().describe("Stands for the open items' changes and impact"),
    plannedAt: z.string(),
  })
  .meta({ id: 'ChangeSummary' });
export type ChangeSummary = z.infer<typeof ChangeSummary>;

export const StoredChange = ChangeSummary.extend({ items: z.array(ChangeItem) }).meta({
  id: 'StoredChange',
  description: 'A list of writes with one title, one review and one fate',
});
export type StoredChange = z.infer<typeof StoredChange>;

export const ChangePage = z
  .object({
    items: z.array(StoredChange.partial({ items: true })).describe('Newest first, without plans'),
    nextCursor: z.string().nullable(),
  })
  .meta({ id: 'ChangePage' });
export type ChangePage = z.infer<typeof ChangePage>;

/** One line of an answer to `Accept: application/x-ndjson`. The last holds the change or the problem. */
export const ChangeLine = z.union([
  z.object({ progress: z.object({ done: z.int(), total: z.int() }) }),
  z.object({ change: StoredChange }),
  z.object({ problem: Problem }),
]);
export type ChangeLine = z.infer<typeof ChangeLine>;
