import type { ApplyBody, ApproveBody, ReasonBody } from '#core/api/changes.ts';
import type { Caller } from '#server/base/access/caller.ts';
import { GatewayError } from '#server/base/gateway-error.ts';
import type { Redacted } from '#server/base/redaction/redacted.ts';
import {
  digestOf,
  forRecord,
  isOpen,
  needsApproval,
  now,
  restingStateOf,
  type ChangeRecord,
  type Item,
} from './record.ts';
import { FIRST_WAVE } from './waves.ts';

// What people decide about a change. Each alters the record in place, once the caller's rights are checked.

function holdTo(digest: string | undefined, record: ChangeRecord): void {
  if (digest === undefined || digest === digestOf(record)) return;
  const detail = 'The change is no longer the one that you were shown. Nothing was done: review it again.';
  throw new GatewayError('plan-changed', detail);
}

const canBeSent = (item: Item): boolean => isOpen(item) && item.latest.digest !== undefined;

export function approve(record: ChangeRecord, caller: Caller, { digest, note }: Redacted<ApproveBody>): void {
  const { head, items } = record;
  holdTo(digest ?? head.shown.find(({ subject }) => subject === caller.subject)?.digest, record);
  const approval = head.approvals.push({ by: forRecord(caller), at: now(), note }) - 1;
  for (const item of items.filter(canBeSent)) Object.assign(item, { accepted: item.latest.digest, approval });
  head.shown = head.shown.filter(({ subject }) => subject !== caller.subject);
  head.state = restingStateOf(record);
}

export function reject({ head }: ChangeRecord, caller: Caller, { reason }: Redacted<ReasonBody>): void {
  head.state = 'rejected';
  head.rejected = { by: caller.subject, at: now(), reason };
}

export function stop({ head }: ChangeRecord, caller: Caller, { reason }: Redacted<ReasonBody>): void {
  head.state = 'stopped';
  head.stopped = { by: caller.subject, at: now(), reason };
}

export function start(
  record: ChangeRecord,
  caller: Caller,
  { digest, retryFailed, ignoreHealth }: ApplyBody,
): void {
  const { head, items } = record;
  holdTo(digest, record);
  // An editor who could write it directly needs nobody else to accept what they have just been shown.
  if (digest !== undefined && !needsApproval(record)) {
    for (const item of items.filter(canBeSent).filter(({ latest, accepted }) => latest.digest !== accepted))
      Object.assign(item, { accepted: item.latest.digest, approval: undefined });
  }
  // A pull request is looked for before it is opened, so one with no known outcome can safely be tried again.
  const isRetried = ({ status, transient }: Item): boolean =>
    status === 'failed'
      ? Boolean(transient || retryFailed)
      : status === 'unknown' && head.delivery === 'pull-request';
  for (const item of items.filter(isRetried))
    Object.assign(item, {
      status: 'open',
      reason: undefined,
      transient: undefined,
      entry: undefined,
      wave: undefined,
      pullRequest: undefined,
    });
  if (head.stopped) {
    const applied = head.applied && { ...head.applied, by: head.applied.by.subject };
    head.earlierRuns = [...(head.earlierRuns ?? []), { applied, stopped: head.stopped }];
  }
  head.state = 'applying';
  head.applied = { by: forRecord(caller), at: now() };
  head.stopped = undefined;
  head.wave = { ...(head.wave ?? FIRST_WAVE), waitingFor: undefined, ignoreHealth };
}
