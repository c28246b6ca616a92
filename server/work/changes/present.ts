import { addressPath } from '#core/address.ts';
import type { ChangeItem, ChangeSummary, StoredChange } from '#core/api/changes.ts';
import { approversOf } from '../writes/approvers.ts';
import type { Caller } from '#server/base/access/caller.ts';
import { holdsNoSecret, type Redacted } from '#server/base/redaction/redacted.ts';
import { withoutOthersPools } from '../workloads/present.ts';
import {
  approvalReasonsOf,
  countsOf,
  digestOf,
  isOpen,
  stateOf,
  type ChangeRecord,
  type Item,
} from './record.ts';
import { refusalsOf, targetOf } from './rights.ts';
import type { ChangeSources } from './sources.ts';
import type { StoredPlans } from './store.ts';
import { isFull, pauseEndOf, wavesOf } from './waves.ts';

function progressOf(record: ChangeRecord): ChangeSummary['progress'] {
  const { head } = record;
  if (!head.wave) return undefined;
  const wave = head.wave.number;
  const waves = Math.max(wave, ...wavesOf(record).map((number) => number ?? 0));
  if (head.state !== 'applying' || !isFull(head) || waves === wave) return { wave, waves };
  return {
    wave,
    waves,
    nextWaveAt: new Date(pauseEndOf(head)).toISOString(),
    waitingFor: head.wave.waitingFor,
  };
}

export function summaryFor(
  sources: Pick<ChangeSources, 'config' | 'connections'>,
  caller: Caller,
  record: ChangeRecord,
): Redacted<ChangeSummary> {
  const { head, items } = record;
  const refusals = Object.entries(refusalsOf(sources, caller, record));
  return holdsNoSecret({
    id: head.id,
    title: head.title,
    note: head.note,
    author: head.author.subject,
    createdAt: head.createdAt,
    state: head.state,
    delivery: head.delivery,
    waves: head.waves,
    counts: countsOf(items),
    approvals: head.approvals.map((approval) => ({ ...approval, by: approval.by.subject })),
    approvalReasons: approvalReasonsOf(record),
    approvers: approversOf(sources.config.auth, head.author.subject, items.map(targetOf)),
    applied: head.applied && { ...head.applied, by: head.applied.by.subject },
    stopped: head.stopped,
    earlierRuns: head.earlierRuns,
    rejected: head.rejected,
    progress: progressOf(record),
    reverts: head.reverts,
    revertedBy: head.revertedBy,
    denied: Object.fromEntries(
      refusals.flatMap(([action, refusal]) => (refusal ? [[action, refusal.message]] : [])),
    ),
    digest: digestOf(record),
    plannedAt: head.plannedAt,
  });
}

function reasonOf(item: Item): string | undefined {
  if (!isOpen(item)) return item.reason;
  const { obstacle, isEmpty } = item.latest;
  if (obstacle !== undefined) return obstacle;
  if (isEmpty) return 'It is like that already.';
  if (stateOf(item) !== 'stale') return undefined;
  return `Its changes or their impact are no longer those that were ${item.approval === undefined ? 'proposed' : 'approved'}.`;
}

/** `plans` must be fit for this caller. */
export function changeFor(
  sources: Pick<ChangeSources, 'config' | 'connections' | 'estate'>,
  caller: Caller,
  record: ChangeRecord,
  plans?: Map<number, StoredPlans>,
): Redacted<StoredChange> {
  const { connections, estate } = sources;
  const waves = wavesOf(record);
  const items = record.items.map((item, index): ChangeItem => {
    const { address, name, action, caveat, entry, pullRequest } = item;
    const { plan, acceptedPlan } = plans?.get(item.position) ?? {};
    const state = stateOf(item);
    const placement = connections.has(address.connection) ? estate.clusters.of(address) : undefined;
    return {
      resource: addressPath(address),
      name,
      cluster: placement?.cluster,
      action,
      state,
      reason: reasonOf(item),
      refused: item.refused && { invalid: item.refused === 'invalid', labels: placement?.labels ?? {} },
      wave: waves[index],
      plan: withoutOthersPools(caller, plan),
      acceptedPlan: state === 'stale' ? withoutOthersPools(caller, acceptedPlan) : undefined,
      caveat,
      entry,
      pullRequest,
    };
  });
  return holdsNoSecret({ ...summaryFor(sources, caller, record), items });
}
