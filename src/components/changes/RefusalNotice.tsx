import type { ReactNode } from 'react';
import type { ChangeItem } from '#core/api/changes.ts';
import { groupBy } from '#core/machines/collections.ts';
import { capitalise } from '#core/form/words.ts';
import { Notice } from '#src/components/ui/Notice.tsx';
import { describeItems } from './ItemList.tsx';
import { ItemMessage } from './ItemMessage.tsx';
import { isPlanned } from './items.ts';
import { doubtAbout, refusalsAmong } from './refusals.ts';

const MOST_REASONS = 3;

/** Opens a review, since a value that one provider refuses is often wrong for those that do not check it. */
export function RefusalNotice({ items }: { items: ChangeItem[] }): ReactNode {
  const refusals = refusalsAmong(items);
  const doubt = doubtAbout(refusals);
  if (doubt === undefined) return null;
  const { invalid, rehearsals, productionFirst } = refusals;
  const reasons = [...groupBy(invalid.length > 0 ? invalid : rehearsals, ({ reason }) => reason)];
  return (
    <Notice tone={productionFirst ? 'danger' : 'warning'} title={capitalise(doubt)}>
      {reasons.slice(0, MOST_REASONS).map(([reason, same]) => (
        <p key={reason}>
          Skipped {describeItems(same)}. <ItemMessage item={same[0]} text={reason} />
        </p>
      ))}
      {reasons.length > MOST_REASONS && <p>The other reasons are under “Skipped”.</p>}
      {invalid.length > 0 && items.some(isPlanned) && (
        <p>Check the value: it may be wrong for the rest too.</p>
      )}
    </Notice>
  );
}
