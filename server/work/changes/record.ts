import type { Address } from '#core/address.ts';
import type { ChangeState, ChangeSummary, Delivery, ItemState, Waves } from '#core/api/changes.ts';
import type { PullRequest } from '#core/api/git.ts';
import type { State } from '#core/api/resources.ts';
import type { Caller } from '#server/base/access/caller.ts';
import type { Redacted } from '#server/base/redaction/redacted.ts';
import { hashOf } from '../writes/context.ts';

/** A change as it is stored, apart from its items. It holds no hidden value. */
export interface ChangeHead extends Pick<
  ChangeSummary,
  'id' | 'createdAt' | 'plannedAt' | 'stopped' | 'earlierRuns' | 'rejected' | 'reverts' | 'revertedBy'
> {
  title: Redacted<string>;
  note?: Redacted<string>;
  state: ChangeState;
  author: Caller;
  /** The author may not write every item. */
  byProposer: boolean;
  delivery: Delivery;
  waves?: Waves;
  connections: string[];
  /** All its connections were sandboxes, so it is kept with the sandbox's history. */
  sandbox: boolean;
  /** Keeps the digest from confirming a guess at sensitive text. */
  salt: string;
  /** Hashes of the `Idempotency-Key` that it was posted with, of the resources and actions, and of their values. */
  idempotency?: { key: string; request: string; values?: string };
  approvals: { by: Caller; at: string; note?: string }[];
  /** The digest that each possible approver was last shown, for an approval that carries none. */
  shown: { subject: string; digest: string }[];
  applied?: { by: Caller; at: string };
  wave?: Wave;
  /** The host and repository of each branch that it has begun, so that no name is used twice. */
  branches?: string[];
}

/** The branch of a pull request, off `base` at `commit`. */
export interface Branch {
  host: string;
  repository: string;
  base: string;
  commit: string;
  name: string;
}

/** The wave under way. */
export interface Wave {
  number: number;
  applied: number;
  lastAppliedAt?: string;
  waitingFor?: string;
  ignoreHealth?: boolean;
}

/** What an item's latest plan came to. */
export interface ItemVerdict {
  /** Absent when the item cannot be done as it was written, as when its resource is gone. */
  digest?: string;
  /** There is nothing to send. */
  isEmpty?: boolean;
  /** The messages of the policies that ask for an approval. */
  approvalReasons?: string[];
  /** What would stop it now. */
  obstacle?: string;
}

export interface Item {
  position: number;
  address: Address;
  name: string;
  action: string;
  /** `sent` from just before the provider is called until its answer is stored. */
  status: 'open' | 'sent' | 'in-git' | 'applied' | 'skipped' | 'failed' | 'unknown';
  reason?: string;
  /** It is skipped although the edit would change it: the result is `invalid`, or something `other` forbids it. */
  refused?: 'invalid' | 'other';
  caveat?: string;
  latest: ItemVerdict;
  /** The digest that was proposed, or approved since. Nothing else is ever sent. */
  accepted?: string;
  /** The place in `approvals` of the approval of `accepted`. */
  approval?: number;
  wave?: number;
  entry?: string;
  stateBefore?: State;
  /** One node that its write is sure to replace, by which a wave can tell that the rollout has yet to begin. */
  replacesNode?: string;
  /** It failed before anything was sent, for a reason that may pass. */
  transient?: boolean;
  branch?: Branch;
  /** What was `accepted` when it was given its branch. */
  branchDigest?: string;
  pullRequest?: PullRequest;
  openedAt?: string;
}

export interface ChangeRecord {
  head: ChangeHead;
  items: Item[];
}

export const hasEnded = ({ state }: ChangeHead): boolean => state === 'applied' || state === 'rejected';

/** Neither ended, nor being applied, nor waiting in Git. */
export const isAtRest = (head: ChangeHead): boolean =>
  !hasEnded(head) && head.state !== 'applying' && head.state !== 'in-git';

export function stateOf({ status, latest, accepted }: Item): ItemState {
  if (status === 'sent') return 'pending';
  if (status !== 'open') return status;
  if (latest.isEmpty) return 'skipped';
  return latest.digest !== undefined && latest.digest === accepted ? 'pending' : 'stale';
}

export function approvalReasonsOf({ head, items }: ChangeRecord): string[] {
  const asked = items.flatMap(({ latest }) => latest.approvalReasons ?? []);
  return [...new Set([...(head.byProposer ? ['Its author is a proposer.'] : []), ...asked])];
}

export const needsApproval = (record: ChangeRecord): boolean => approvalReasonsOf(record).length > 0;

export const isOpen = ({ status }: Item): boolean => status === 'open';

export const isCleared = (item: Item, approvalNeeded: boolean): boolean =>
  isOpen(item) && stateOf(item) === 'pending' && (!approvalNeeded || item.approval !== undefined);

/** It could be sent, but not on the approvals so far. */
export const lacksApproval = (item: Item): boolean =>
  isOpen(item) && !item.latest.isEmpty && item.latest.digest !== undefined && !isCleared(item, true);

/** Nothing can be sent until someone approves. */
export function awaitsApproval(record: ChangeRecord): boolean {
  const { items } = record;
  return needsApproval(record) && items.some(lacksApproval) && !items.some((item) => isCleared(item, true));
}

export const restingStateOf = (record: ChangeRecord): ChangeState =>
  awaitsApproval(record) ? 'proposed' : 'ready';

export function digestOf({ head, items }: ChangeRecord): string {
  return hashOf([
    head.salt,
    items.filter(isOpen).map(({ position, latest }) => [position, latest.digest ?? null]),
  ]);
}

export function countsOf(items: Item[]): ChangeSummary['counts'] {
  const counts: ChangeSummary['counts'] = {};
  for (const state of items.map(stateOf)) counts[state] = (counts[state] ?? 0) + 1;
  return counts;
}

export const now = (): string => new Date().toISOString();

/** A caller as a change remembers them. */
export const forRecord = (caller: Caller): Caller => ({ ...caller, viewing: undefined });
