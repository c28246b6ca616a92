import type { ReactNode } from 'react';
import { isError } from '#core/issue.ts';
import { groupBy } from '#core/machines/collections.ts';
import { nameOfWorkload } from '#core/scheduling/pods.ts';
import { describeFate } from '#core/scheduling/words.ts';
import { OUTCOMES } from '#src/components/policies/outcomes.ts';
import { Notice } from '#src/components/ui/Notice.tsx';
import { ShowMore } from '#src/components/ui/ShowMore.tsx';
import { StrandedList } from '#src/components/workloads/WorkloadEffects.tsx';
import { describeItem, describeItems } from './ItemList.tsx';
import { ItemMessage } from './ItemMessage.tsx';
import type { PlannedItem } from './items.ts';
import { ceilingRise } from './sums.ts';
import { CAVEAT_TITLE, CEILING_TITLE } from './words.ts';

const FIRST_REMARKS = 4;
const TONES = ['danger', 'warning', 'info'];

interface Remark {
  item: PlannedItem;
  tone: 'danger' | 'warning' | 'info';
  title: string;
  message: string;
}

function remarksOnPods(item: PlannedItem): Remark[] {
  const { workloads, impact } = item.plan;
  if (!workloads) return [];
  const { checked, moved, droppedDaemonSets, blocked, notChecked } = workloads;
  const remarks = (tone: Remark['tone'], title: string, messages: string[]): Remark[] =>
    messages.map((message) => ({ item, tone, title, message }));
  return [
    ...remarks('warning', 'New nodes will lack a DaemonSet', droppedDaemonSets.map(nameOfWorkload)),
    ...remarks(
      'warning',
      'Nodes are held',
      blocked.map(({ reason }) => reason),
    ),
    ...remarks('info', 'A workload would have to move to another pool', moved.map(describeFate)),
    ...remarks(
      checked || impact === 'none' ? 'info' : 'warning',
      checked ? 'Not checked' : 'Workloads were not checked',
      notChecked,
    ),
  ];
}

function remarksOn(item: PlannedItem): Remark[] {
  const { policies, notices, issues } = item.plan;
  const rise = ceilingRise(item.plan);
  const warning = (title: string, message: string): Remark => ({ item, tone: 'warning', title, message });
  return [
    ...remarksOnPods(item),
    ...policies.map(({ name, outcome, message, reason = '' }): Remark => {
      const { tone, title } = OUTCOMES[outcome];
      return { item, tone, title, message: `${message} (${name}) ${reason}` };
    }),
    ...notices.map(({ severity, title, message }): Remark => ({ item, tone: severity, title, message })),
    ...issues
      .filter((issue) => !isError(issue) && !issue.deferred)
      .map(({ path, message }) => warning('Worth checking', path === '' ? message : `${path}: ${message}`)),
    ...(item.caveat === undefined ? [] : [warning(CAVEAT_TITLE, item.caveat)]),
    ...(rise === undefined ? [] : [{ item, tone: 'info', title: CEILING_TITLE, message: rise } as const]),
  ];
}

function Stranded({ items }: { items: PlannedItem[] }): ReactNode {
  const all = items.flatMap(
    (item) => item.plan.workloads?.stranded.map((workload) => ({ workload, pool: describeItem(item) })) ?? [],
  );
  if (all.length === 0) return null;
  return (
    <Notice tone="danger" title="With the whole change applied, these workloads will fit no pool">
      <StrandedList items={all} />
    </Notice>
  );
}

/** What the items' plans warn of, each thing once, so that nothing is only in a folded row. */
export function Remarks({ items }: { items: PlannedItem[] }): ReactNode {
  const remarks = [
    ...groupBy(items.flatMap(remarksOn), ({ title, message }) => `${title} ${message}`),
  ].toSorted(([, [a]], [, [b]]) => TONES.indexOf(a.tone) - TONES.indexOf(b.tone));
  return (
    <>
      <Stranded items={items} />
      <ShowMore items={remarks} first={FIRST_REMARKS}>
        {(shown) =>
          shown.map(([key, same]) => (
            <Notice key={key} tone={same[0].tone} title={same[0].title}>
              <p>
                <ItemMessage item={same[0].item} text={same[0].message} />
              </p>
              <p>{describeItems([...new Set(same.map(({ item }) => item))])}</p>
            </Notice>
          ))
        }
      </ShowMore>
    </>
  );
}
