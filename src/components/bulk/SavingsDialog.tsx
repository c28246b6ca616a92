import { useState, type ReactNode } from 'react';
import type { Saving } from '#core/api/machines.ts';
import { MOST_ITEMS } from '#core/bulk/limits.ts';
import { formatCount } from '#core/form/words.ts';
import { groupBy } from '#core/machines/collections.ts';
import type { QueryParameters } from '#src/api/client.ts';
import { useRead } from '#src/api/queries.ts';
import { Dialog } from '#src/components/ui/Dialog.tsx';
import { ErrorState } from '#src/components/ui/ErrorState.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import { Notice } from '#src/components/ui/Notice.tsx';
import { Segments } from '#src/components/ui/Segments.tsx';
import { BulkReview } from './BulkReview.tsx';
import { useChoices } from './useChoices.ts';

const WORDS: Record<Saving['id'], string> = {
  arm: 'Allow Arm',
  spot: 'Allow spot',
  newer: 'Allow newer families',
};

/** Makes one change of the same saving in every resource that has it. */
export function SavingsDialog({
  filter,
  onClose,
}: {
  filter: QueryParameters;
  onClose: () => void;
}): ReactNode {
  // Read once, so that the review does not move under its reader.
  const { data, error, refetch } = useRead(
    'savings',
    { ...filter, limit: MOST_ITEMS },
    { staleTime: 'static', gcTime: 0 },
  );
  const editable = data?.items.filter(({ denied }) => denied === undefined) ?? [];
  const groups = groupBy(editable, ({ id }) => id);
  const [chosen, choose] = useState<Saving['id']>();
  const choices = useChoices();
  const id = chosen ?? editable[0]?.id;
  const savings = id && groups.get(id);
  const missed = data ? data.total - editable.length + data.pending + data.unread : 0;

  return (
    <Dialog size={860} title="Review: one saving everywhere" closeOnClickOutside={false} onClose={onClose}>
      {error ? <ErrorState error={error} onRetry={refetch} /> : !data && <Loading rows={3} />}
      {missed > 0 && (
        <Notice tone="warning">
          Leaves out {formatCount(missed)} that you cannot edit, or that have not been read.
        </Notice>
      )}
      {id && savings && (
        <>
          <Segments
            label="Saving"
            value={id}
            options={[...groups].map(([value, { length }]) => ({
              value,
              label: `${WORDS[value]} (${length})`,
            }))}
            onChange={(next) => {
              choose(next);
              choices.choose({ dropped: [], title: undefined });
            }}
          />
          <p className="ff-dim">{savings[0].catch}</p>
          <BulkReview
            key={id}
            words={WORDS[id]}
            targets={savings.map((saving) => ({ ...saving, address: saving.resource }))}
            contentFor={(kept) => ({
              items: kept
                .flatMap((address) => savings.find(({ resource }) => resource === address) ?? [])
                .map(({ resource, base, draft }) => ({ resource, base, draft })),
            })}
            choices={choices}
            back={{ label: 'Cancel', go: onClose }}
          />
        </>
      )}
    </Dialog>
  );
}
