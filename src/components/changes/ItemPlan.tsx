import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Plan } from '#core/api/writes.ts';
import { useSchema } from '#src/api/queries.ts';
import { IssueList } from '#src/components/form/IssueList.tsx';
import { FileChanges } from '#src/components/git/FileChanges.tsx';
import { describeParameters } from '#src/components/history/words.ts';
import { MachinesAndCost } from '#src/components/machines/MachineComparison.tsx';
import { ChangeList } from '#src/components/review/ChangeList.tsx';
import { ConsequencesNotice, RequestDetails } from '#src/components/review/parts.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import classes from './Changes.module.css';
import { changesNotIn, placeOf, type PlannedItem } from './items.ts';

/** What is written: the changed fields, and the options or an action's parameters. */
export function Diff({ item }: { item: PlannedItem }): ReactNode {
  const { action, plan } = item;
  const schema = useSchema(placeOf(item));
  if (!schema) return <Loading rows={1} />;
  return (
    <>
      {action !== 'delete' && plan.changes.length > 0 && (
        <ChangeList schema={schema} changes={plan.changes} creating={action === 'create'} />
      )}
      {plan.options && <p>{describeParameters(plan.options)}</p>}
    </>
  );
}

/** One item's whole review. `children` follow its diff. */
export function ItemPlan({ item, children }: { item: PlannedItem; children?: ReactNode }): ReactNode {
  const { plan } = item;
  const schema = useSchema(placeOf(item));
  return (
    <Stack>
      {plan.git && <FileChanges git={plan.git} />}
      <ConsequencesNotice plan={plan} />
      {schema && (
        <IssueList
          title="Worth checking"
          schema={schema}
          issues={plan.issues.filter(({ deferred }) => !deferred)}
        />
      )}
      <Diff item={item} />
      {children}
      <MachinesAndCost
        change={plan.machines && { ...plan.machines, cost: plan.cost }}
        failure={plan.machinesNotCompared}
      />
      {!plan.git && <RequestDetails plan={plan} />}
    </Stack>
  );
}

/** Where a stale item's plan differs from the one that was accepted. */
export function WhatDiffers({ item, accepted }: { item: PlannedItem; accepted: Plan }): ReactNode {
  const schema = useSchema(placeOf(item));
  if (!schema) return <Loading rows={1} />;
  const sides = [
    { title: 'Before', plan: accepted, other: item.plan },
    { title: 'Now', plan: item.plan, other: accepted },
  ];
  return (
    <div className={classes.sides}>
      {sides.map(({ title, plan, other }) => {
        const changes = changesNotIn(plan.changes, other.changes);
        const { sentence } = plan.consequences;
        const isSameEffect = sentence === other.consequences.sentence;
        return (
          <Stack key={title} role="group" aria-label={title} gap={6}>
            <p className="ff-caps">{title}</p>
            {!isSameEffect && <p>{sentence}</p>}
            {changes.length > 0 && <ChangeList schema={schema} changes={changes} />}
            {isSameEffect && changes.length === 0 && <p className="ff-dim">Nothing that the other lacks</p>}
          </Stack>
        );
      })}
    </div>
  );
}
