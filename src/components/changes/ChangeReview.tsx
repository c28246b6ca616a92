import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ChangeItem, StoredChange } from '#core/api/changes.ts';
import { counted } from '#core/form/words.ts';
import { groupBy } from '#core/machines/collections.ts';
import { Repositories } from '#src/components/git/Repositories.tsx';
import { Notice } from '#src/components/ui/Notice.tsx';
import { Section } from '#src/components/ui/Section.tsx';
import { ShowMore } from '#src/components/ui/ShowMore.tsx';
import { ItemMessage } from './ItemMessage.tsx';
import classes from './Changes.module.css';
import { DiffGroup, DropAll, useHeading } from './DiffGroup.tsx';
import { ItemList, ItemName, type Drop } from './ItemList.tsx';
import { ItemPlan, WhatDiffers } from './ItemPlan.tsx';
import { groupByDiff, isClosed, isPlanned, itemsToShow, keyOf } from './items.ts';
import { RefusalNotice } from './RefusalNotice.tsx';
import { Remarks } from './Remarks.tsx';
import { ceilingRise } from './sums.ts';
import { ItemCost, Totals } from './Totals.tsx';
import { Waves } from './Waves.tsx';
import { CAVEAT_TITLE, CEILING_TITLE, ITEM_STATES } from './words.ts';

const FIRST_GROUPS = 10;

interface Props {
  /** A stored change, or the dry run of one. */
  change: StoredChange;
  /** Lets items be taken out. The caller keeps track of them, and passes a `change` without them. */
  onDrop?: Drop;
}

/** What a change of 1 to 1,000 items does, and how far it has got. It has no buttons for the change itself. */
export function ChangeReview({ change, onDrop }: Props): ReactNode {
  const items = itemsToShow(change);
  const [only, ...others] = items;
  if (only && others.length === 0 && !onDrop) return <OneItem item={only} />;

  const planned = items.filter(isPlanned);
  const skipped = items.filter(({ state }) => state === 'skipped');
  const troubled = items.filter(
    (item) => item.state !== 'skipped' && item.reason !== undefined && !isClosed(item),
  );
  const showWaves = items.some(({ wave = 1 }) => wave > 1);
  return (
    <Stack gap={28}>
      <Stack>
        <RefusalNotice items={items} />
        <Totals items={items} />
        <Remarks items={planned} />
      </Stack>
      {change.delivery === 'provider' ? <Waves change={change} /> : <Repositories items={items} />}
      {troubled.length > 0 && (
        <Section title="Needs a look">
          <ByReason items={troubled} onDrop={onDrop} />
        </Section>
      )}
      {planned.length > 0 && (
        <Section title="What changes">
          <ShowMore items={groupByDiff(planned)} first={FIRST_GROUPS}>
            {(groups) =>
              groups.map((group) => (
                <DiffGroup key={group.key} items={group.items} showWaves={showWaves} onDrop={onDrop} />
              ))
            }
          </ShowMore>
        </Section>
      )}
      {skipped.length > 0 && (
        <Section title="Skipped">
          <ByReason items={skipped} onDrop={onDrop} />
        </Section>
      )}
    </Stack>
  );
}

/** Items under the reason for their state. A stale one stands alone, with what differs. */
function ByReason({ items, onDrop }: { items: ChangeItem[]; onDrop?: Drop }): ReactNode {
  const groups = groupBy(items, (item) => (item.acceptedPlan ? keyOf(item) : `${item.state} ${item.reason}`));
  return (
    <ShowMore items={[...groups]} first={FIRST_GROUPS}>
      {(shown) =>
        shown.map(([key, same]) => {
          const [first] = same;
          return (
            <div key={key} className="ff-card">
              <div className="ff-line">
                <p>
                  <ItemMessage item={first} text={first.reason} />
                </p>
                <span className="ff-caps">{counted(same.length, 'item')}</span>
                <DropAll items={same} onDrop={onDrop} />
              </div>
              <ItemList items={same} showKinds onDrop={onDrop} />
              {isPlanned(first) && first.acceptedPlan && (
                <WhatDiffers item={first} accepted={first.acceptedPlan} />
              )}
            </div>
          );
        })
      }
    </ShowMore>
  );
}

/** A change of one item reads as the form's own review does. */
function OneItem({ item }: { item: ChangeItem }): ReactNode {
  const { state, reason, caveat, acceptedPlan } = item;
  const heading = useHeading(item);
  const rise = item.plan && ceilingRise(item.plan);
  return (
    <Stack>
      <h2 className={classes.heading}>
        {heading} <ItemName item={item} />
      </h2>
      {reason !== undefined &&
        !isClosed(item) &&
        !(isPlanned(item) && reason === item.plan.git?.obstacle) && (
          <Notice tone={state === 'failed' ? 'danger' : 'warning'} title={ITEM_STATES[state].label}>
            <ItemMessage item={item} text={reason} />
          </Notice>
        )}
      {caveat !== undefined && caveat !== reason && (
        <Notice tone="warning" title={CAVEAT_TITLE}>
          <ItemMessage item={item} text={caveat} />
        </Notice>
      )}
      {isPlanned(item) && (
        <>
          {rise && <Notice title={CEILING_TITLE}>{rise}</Notice>}
          {acceptedPlan && <WhatDiffers item={item} accepted={acceptedPlan} />}
          <ItemPlan item={item}>
            <ItemCost item={item} />
          </ItemPlan>
        </>
      )}
    </Stack>
  );
}
