import { Button, Group, Stack } from '@mantine/core';
import { memo, useEffect, useEffectEvent, useId, useRef, useState, type ReactNode } from 'react';
import type { Place } from '#core/address.ts';
import type { MachinePage } from '#core/api/machines.ts';
import { formatCount } from '#core/form/words.ts';
import type { JsonObject } from '#core/json.ts';
import type { Edit } from '#core/machines/query.ts';
import { hasCode, messageOf } from '#src/api/error.ts';
import { Loading } from '#src/components/ui/Loading.tsx';
import { onDemand } from '#src/components/ui/onDemand.tsx';
import { Clashes, Savings, Warnings } from './Advice.tsx';
import { Basis } from './Basis.tsx';
import { Figures } from './Figures.tsx';
import { notesOf, type MachineNotes } from './notes.ts';
import classes from './Panel.module.css';
import { useReport } from './queries.ts';
import shared from './shared.module.css';

const MachineDrawer = onDemand(async () => (await import('./MachineDrawer.tsx')).MachineDrawer);

interface Props {
  place: Place;
  draft: JsonObject;
  /** The form has moved on from `draft`. */
  isBehind: boolean;
  onApply?: (edits: Edit[]) => void;
  onNotes?: (notes: MachineNotes) => void;
}

export const Report = memo(function Report({ place, draft, isBehind, onApply, onNotes }: Props): ReactNode {
  const { data: report, error, isPlaceholderData, refetch } = useReport(place, draft);
  const [isBrowsing, setBrowsing] = useState(false);
  const titleId = useId();
  const panel = useRef<HTMLElement>(null);
  const isStale = isBehind || isPlaceholderData;

  const tell = useEffectEvent((latest: MachinePage | undefined) => onNotes?.(notesOf(latest)));
  useEffect(() => tell(report), [report]);

  function apply(edits: Edit[]): void {
    // Edits that were worked out for an older draft could undo what was typed since.
    if (isStale) return;
    onApply?.(edits);
    // The button is about to go, and would take the focus with it.
    panel.current?.focus({ preventScroll: true });
  }
  const advice = { isStale, onApply: onApply && apply };

  return (
    <section ref={panel} tabIndex={-1} aria-labelledby={titleId} className={classes.panel}>
      <Group justify="space-between" gap={12} wrap="nowrap" className={classes.head}>
        <div>
          <h2 id={titleId} className="ff-caps">
            Machines
          </h2>
          <p role="status" className={classes.total} data-stale={isStale || undefined}>
            {report && <Total total={report.total} />}
          </p>
        </div>
        {report && report.total > 0 && (
          <Button size="xs" variant="default" onClick={() => setBrowsing(true)}>
            Browse types
          </Button>
        )}
      </Group>
      {report && (
        <>
          <Clashes report={report} {...advice} />
          <Figures report={report} />
          <Warnings warnings={report.warnings} />
          <Savings savings={report.savings} {...advice} />
          <Basis place={place} report={report} />
        </>
      )}
      {error && (
        <Stack gap={10}>
          <p className={shared.note}>{messageOf(error)}</p>
          {!hasCode(error, 'no-machines') && (
            <Button size="xs" variant="default" onClick={() => void refetch()}>
              Match again
            </Button>
          )}
        </Stack>
      )}
      {!report && !error && <Loading rows={2} />}
      {isBrowsing && report && (
        <MachineDrawer place={place} draft={draft} report={report} onClose={() => setBrowsing(false)} />
      )}
    </section>
  );
});

function Total({ total }: { total: number }): ReactNode {
  if (total === 0) return <strong data-tone="warning">No type matches</strong>;
  return (
    <>
      <strong>{formatCount(total)}</strong> {total === 1 ? 'type matches' : 'types match'}
    </>
  );
}
