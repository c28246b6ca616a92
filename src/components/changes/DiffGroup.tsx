import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ChangeItem } from '#core/api/changes.ts';
import { formatCount, inSentence } from '#core/form/words.ts';
import { useKind } from '#src/api/queries.ts';
import { actionTitle } from '#src/components/history/words.ts';
import { ImpactBadge } from '#src/components/review/ImpactBadge.tsx';
import classes from './Changes.module.css';
import { ItemList, type Drop } from './ItemList.tsx';
import { Diff } from './ItemPlan.tsx';
import { placeOf, withoutKeptRows, type Group } from './items.ts';

/** "Update 72 NodePools", or without a count, "Update the fleet". */
export function useHeading(item: ChangeItem, count?: number): string {
  const { title = 'Resource', pluralTitle = 'Resources' } = useKind(placeOf(item)).data ?? {};
  const noun = inSentence(count === undefined || count === 1 ? title : pluralTitle);
  return `${actionTitle(item.action)} ${count === undefined ? 'the' : formatCount(count)} ${noun}`;
}

export function DropAll({ items, onDrop }: { items: ChangeItem[]; onDrop: Drop | undefined }): ReactNode {
  if (!onDrop || items.length === 1) return null;
  return (
    <Button variant="subtle" size="xs" onClick={() => onDrop(items)}>
      Drop these {formatCount(items.length)}
    </Button>
  );
}

interface Props {
  items: Group['items'];
  showWaves: boolean;
  onDrop?: Drop;
}

/** One diff, and the items that get it. */
export function DiffGroup({ items, showWaves, onDrop }: Props): ReactNode {
  const [first] = items;
  const changes = first.plan.changes.map(withoutKeptRows);
  const heading = useHeading(first, items.length);
  return (
    <div role="group" aria-label={heading} className="ff-card">
      <div className="ff-line">
        <h3 className={classes.title}>{heading}</h3>
        {/* An update's fields carry their own badges. */}
        {first.action !== 'update' && <ImpactBadge impact={first.plan.impact} />}
        <DropAll items={items} onDrop={onDrop} />
      </div>
      <Diff item={{ ...first, plan: { ...first.plan, changes } }} />
      {changes.some((change, index) => change !== first.plan.changes[index]) && (
        <p className="ff-note">Unchanged rows are left out. Each item's plan has them.</p>
      )}
      <ItemList items={items} showWaves={showWaves} onDrop={onDrop} />
    </div>
  );
}
