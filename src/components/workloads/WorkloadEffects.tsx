import { Button } from '@mantine/core';
import { Check, CircleDashed } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { DisplacedWorkload, Workloads } from '#core/api/workloads.ts';
import { counted } from '#core/form/words.ts';
import { groupBy } from '#core/machines/collections.ts';
import { nameOfWorkload } from '#core/scheduling/pods.ts';
import { fateOf } from '#core/scheduling/words.ts';
import { Badge, type Tone } from '#src/components/ui/Badge.tsx';
import { Notice } from '#src/components/ui/Notice.tsx';
import { RelativeTime } from '#src/components/ui/RelativeTime.tsx';
import { ShowMore } from '#src/components/ui/ShowMore.tsx';
import { NodeNames } from './NodeNames.tsx';
import { NotChecked } from './NotChecked.tsx';
import classes from './Workloads.module.css';

const FIRST = 8;
/** Only a large cluster's pods are older than this when a plan is made. */
const OLD_MS = 60_000;

function Outcome({ workload }: { workload: DisplacedWorkload }): ReactNode {
  return (
    <>
      <strong>{nameOfWorkload(workload)}</strong> {fateOf(workload)}
    </>
  );
}

/** `pool` says where each runs, in a change of several. */
export function StrandedList({
  items,
}: {
  items: { workload: DisplacedWorkload; pool?: string }[];
}): ReactNode {
  return (
    <ShowMore items={items} first={FIRST}>
      {(shown) => (
        <ul className={classes.list}>
          {shown.map(({ workload, pool }, index) => (
            <li key={index}>
              <Outcome workload={workload} /> {pool && <span className="ff-dim">On {pool}</span>}
            </li>
          ))}
        </ul>
      )}
    </ShowMore>
  );
}

interface Row {
  label: string;
  tone: Tone;
  content: ReactNode;
}

/** What is worth knowing, though it strands nothing. */
function rowsOf({ moved, alreadyUnfit, overLimit, droppedDaemonSets, blocked }: Workloads): Row[] {
  const full: Row = {
    label: 'Full',
    tone: 'warning',
    content: `${overLimit}. Until it shrinks it starts no node, also not for one that is lost.`,
  };
  return [
    ...(overLimit === undefined ? [] : [full]),
    ...alreadyUnfit.map((workload): Row => ({
      label: 'As before',
      tone: 'warning',
      content: <Outcome workload={workload} />,
    })),
    ...[...groupBy(blocked, ({ reason }) => reason)].map(([reason, nodes]): Row => ({
      label: 'Held',
      tone: 'warning',
      content: (
        <>
          {reason}
          <NodeNames names={nodes.map(({ node }) => node)} />
        </>
      ),
    })),
    ...droppedDaemonSets.map((workload): Row => ({
      label: 'Left out',
      tone: 'warning',
      content: (
        <>
          <strong>{nameOfWorkload(workload)}</strong> (DaemonSet) will not run on new nodes.
        </>
      ),
    })),
    ...moved.map((workload): Row => ({
      label: workload.certain ? 'Moves' : 'Must move',
      tone: workload.certain ? 'info' : 'warning',
      content: <Outcome workload={workload} />,
    })),
  ];
}

function allFit({ total, notChecked }: Workloads): string {
  if (total === 0) return 'No workload runs on its nodes.';
  const fit =
    total === 1
      ? 'Its one workload still fits'
      : `All ${counted(total ?? 0, 'workload')} on its nodes still fit`;
  return notChecked.length > 0 ? `${fit}, as far as was checked.` : `${fit}.`;
}

interface Props {
  workloads: Workloads;
  /** The write leaves the running nodes, and so their pods, where they are. */
  keepsNodes: boolean;
  onCheckAgain?: () => void;
}

/** What a write does to the pods on a pool: who loses their place, who moves, and what holds nodes back. */
export function WorkloadEffects({ workloads, keepsNodes, onCheckAgain }: Props): ReactNode {
  const { checked, isBeingRead, total, stranded, moved, alreadyUnfit, overLimit, notChecked, readAt } =
    workloads;
  const [shownAt] = useState(Date.now);
  if (!checked) {
    return (
      <div className="ff-with-icon ff-secondary">
        <CircleDashed size={14} />
        <p>
          Workloads were not checked. {notChecked.join(' ')}{' '}
          {isBeingRead && onCheckAgain && (
            <Button variant="default" size="compact-xs" onClick={onCheckAgain}>
              Check them now
            </Button>
          )}
        </p>
      </div>
    );
  }
  const rows = rowsOf(workloads);
  return (
    <>
      {stranded.length > 0 && (
        <Notice tone="danger" title={`${counted(stranded.length, 'workload')} will fit no pool`}>
          <StrandedList items={stranded.map((workload) => ({ workload }))} />
          {keepsNodes && (
            <p className="ff-dim">
              Their pods get no new node, so each waits once the node that it runs on is gone.
            </p>
          )}
        </Notice>
      )}
      {rows.length > 0 && (
        <div className={classes.findings}>
          <ShowMore items={rows} first={FIRST}>
            {(shown) => (
              <ul className="ff-rows" aria-label="Workloads and held nodes">
                {shown.map(({ label, tone, content }, index) => (
                  <li key={index} className={classes.row}>
                    <span>
                      <Badge tone={tone}>{label}</Badge>
                    </span>
                    <div>{content}</div>
                  </li>
                ))}
              </ul>
            )}
          </ShowMore>
        </div>
      )}
      {total !== undefined && stranded.length + moved.length + alreadyUnfit.length === 0 && !overLimit && (
        <p className="ff-with-icon ff-secondary">
          <Check size={14} /> {allFit(workloads)}
        </p>
      )}
      <NotChecked gaps={notChecked} />
      {readAt && shownAt - Date.parse(readAt) > OLD_MS && (
        <p className="ff-with-icon ff-secondary">
          <span>
            The pods were read <RelativeTime at={readAt} />.
          </span>
        </p>
      )}
    </>
  );
}
