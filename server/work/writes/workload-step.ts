import type { Address } from '#core/address.ts';
import type { Workloads } from '#core/api/workloads.ts';
import type { Consequences } from '#core/api/writes.ts';
import { formatCount } from '#core/form/words.ts';
import type { Json, JsonObject } from '#core/json.ts';
import { nameOfWorkload } from '#core/scheduling/pods.ts';
import type { Stored } from '#providers/provider.ts';
import { redactCopies } from '#server/base/redaction/values.ts';
import { checkWorkloads, type CheckedWrite } from '../workloads/check.ts';
import type { Context } from './context.ts';

/** What an edit or a delete does to pods. */
export async function workloadsFor(
  { sources, kind, change, redactor }: Context,
  { action, address }: { action: string; address: Address },
  { current, intended }: { current?: Stored; intended?: JsonObject },
  reach: Pick<CheckedWrite, 'leaving' | 'touchesNodes'>,
): Promise<Workloads | undefined> {
  if (!current || (action !== 'update' && action !== 'delete')) return undefined;
  const found = await checkWorkloads(sources, {
    kind,
    address,
    current,
    intended,
    ...reach,
    alongside: change?.alongside,
  });
  return (
    found &&
    redactCopies({ ...found, notChecked: found.notChecked.map((gap) => redactor.text(gap)) }, redactor.typed)
  );
}

/** The pace holds only for the nodes that can go. */
export function withHeldNodes(consequences: Consequences, workloads: Workloads | undefined): Consequences {
  const held = workloads?.blocked.length ?? 0;
  if (held === 0) return consequences;
  const subject =
    held === consequences.nodes?.names.length
      ? held === 1
        ? 'it'
        : 'all of them'
      : `${formatCount(held)} of them`;
  return {
    ...consequences,
    sentence: `${consequences.sentence}; ${subject} ${held === 1 ? 'is' : 'are'} held for now`,
  };
}

/** What a digest holds a write to. Bare pods and Jobs come and go, so they count only as "some". */
export function reviewedStranding(workloads: Workloads | undefined): Json[] {
  const stranded = workloads?.stranded ?? [];
  const lasting = stranded.filter(({ kind }) => kind !== 'Pod' && kind !== 'Job');
  return stranded.length === 0
    ? []
    : [lasting.map((workload) => `${workload.kind} ${nameOfWorkload(workload)}`).toSorted()];
}
