import { addressPath, parseAddressPath, type Address } from '#core/address.ts';
import type { DisplacedWorkload, Workloads } from '#core/api/workloads.ts';
import type { Plan } from '#core/api/writes.ts';
import { capitalise } from '#core/form/words.ts';
import { groupBy, unique } from '#core/machines/collections.ts';
import { nameOfWorkload } from '#core/scheduling/pods.ts';
import type { Fate } from '#core/scheduling/stranding.ts';
import { joinWords } from '#core/validation/wording.ts';
import { canRead, type Caller } from '#server/base/access/caller.ts';

const MOST_NAMED = 4;

type Displaced = Exclude<Fate<Address>, { outcome: 'stays' }>;

/** A workload in mid-rollout, or with volumes in several zones, has several kinds of pod. */
const merged = (same: [Displaced, ...Displaced[]]): DisplacedWorkload => ({
  ...same[0].workload,
  pods: same.reduce((sum, { pods }) => sum + pods, 0),
  reason: unique(same.map(({ reason }) => reason)).join('; '),
});

const largestFirst = (a: DisplacedWorkload, b: DisplacedWorkload): number =>
  b.pods - a.pods || nameOfWorkload(a).localeCompare(nameOfWorkload(b));

export function presentFates(
  fates: Fate<Address>[],
): Pick<Workloads, 'stranded' | 'moved' | 'alreadyUnfit' | 'notChecked'> {
  const byWorkload = (some: Displaced[]): DisplacedWorkload[] =>
    [...groupBy(some, ({ workload }) => workload).values()].map(merged).toSorted(largestFirst);
  const moving = groupBy(
    fates.filter((fate) => fate.outcome === 'moves'),
    ({ workload, to }) => `${workload.kind} ${nameOfWorkload(workload)} ${addressPath(to.id)}`,
  );
  const doubts = fates.flatMap((fate) =>
    !('doubts' in fate) ? [] : fate.doubts.map((doubt) => ({ doubt, name: nameOfWorkload(fate.workload) })),
  );
  return {
    stranded: byWorkload(fates.filter((fate) => fate.outcome === 'stranded')),
    alreadyUnfit: byWorkload(fates.filter((fate) => fate.outcome === 'unfit')),
    moved: [...moving.values()]
      .map((same) => ({
        ...merged(same),
        to: { resource: addressPath(same[0].to.id), name: same[0].to.name },
        certain: same.every((fate) => fate.doubts.length === 0),
      }))
      .toSorted(largestFirst),
    notChecked: [...groupBy(doubts, ({ doubt }) => doubt)].map(
      ([doubt, all]) =>
        `${capitalise(doubt)}, for ${joinWords(unique(all.map(({ name }) => name)), 'and', MOST_NAMED)}.`,
    ),
  };
}

/** A plan without the names of pools that the caller may not read. */
export function withoutOthersPools<Shown extends Plan | undefined>(caller: Caller, plan: Shown): Shown {
  if (!plan?.workloads) return plan;
  const moved = plan.workloads.moved.map((workload) => {
    const pool = workload.to && parseAddressPath(workload.to.resource);
    return pool && canRead(caller, pool) ? workload : { ...workload, to: undefined };
  });
  return { ...plan, workloads: { ...plan.workloads, moved } };
}
