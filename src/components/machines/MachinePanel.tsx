import { Button, Stack } from '@mantine/core';
import {
  memo,
  useCallback,
  useEffect,
  useEffectEvent,
  useId,
  useMemo,
  useRef,
  useState,
  type ReactNode,
} from 'react';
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
import { Stale, useIsStale } from './Stale.tsx';

const MachineDrawer = onDemand(async () => (await import('./MachineDrawer.tsx')).MachineDrawer);

interface Props {
  place: Place;
  draft: JsonObject;
  /** Without it, fixes and savings are shown but cannot be applied. An edit without a `value` unsets its field. */
  onApply?: (edits: Edit[]) => void;
  onNotes?: (notes: MachineNotes) => void;
}

/** Which machines a draft allows. Of a new answer, only the parts that differ are drawn again. */
export const MachinePanel = memo(function MachinePanel({ place, draft, onApply, onNotes }: Props): ReactNode {
  const { data: report, error, isPlaceholderData, refetch } = useReport(place, draft);
  const [isBrowsing, setBrowsing] = useState(false);
  const titleId = useId();
  const panel = useRef<HTMLElement>(null);

  const tell = useEffectEvent((latest: MachinePage | undefined) => onNotes?.(notesOf(latest)));
  useEffect(() => tell(report), [report]);

  const browse = useCallback(() => setBrowsing(true), []);
  const apply = useMemo(
    () =>
      onApply &&
      ((edits: Edit[]) => {
        onApply(edits);
        // The button is about to go, and would take the focus with it.
        panel.current?.focus({ preventScroll: true });
      }),
    [onApply],
  );

  return (
    <section ref={panel} tabIndex={-1} aria-labelledby={titleId} className={classes.panel}>
      <Stale when={isPlaceholderData}>
        <Head titleId={titleId} total={report?.total} onBrowse={browse} />
        {report && (
          <>
            <Clashes reasons={report.reasons} fixes={report.fixes} onApply={apply} />
            <Figures report={report} />
            <Warnings warnings={report.warnings} />
            <Savings savings={report.savings} onApply={apply} />
            <Basis place={place} report={report} />
          </>
        )}
      </Stale>
      {error && (
        <Stack gap={10}>
          <p className="ff-note">{messageOf(error)}</p>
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

interface HeadProps {
  titleId: string;
  total: number | undefined;
  onBrowse: () => void;
}

const Head = memo(function Head({ titleId, total, onBrowse }: HeadProps): ReactNode {
  return (
    <div className="ff-head">
      <div>
        <h2 id={titleId} className="ff-caps">
          Machines
        </h2>
        <Status>{total !== undefined && <Total total={total} />}</Status>
      </div>
      {total !== undefined && total > 0 && (
        <Button size="xs" variant="default" onClick={onBrowse}>
          Browse types
        </Button>
      )}
    </div>
  );
});

function Status({ children }: { children: ReactNode }): ReactNode {
  return (
    <p role="status" className={classes.total} data-stale={useIsStale() || undefined}>
      {children}
    </p>
  );
}

function Total({ total }: { total: number }): ReactNode {
  if (total === 0) return <strong data-tone="warning">No type matches</strong>;
  return (
    <>
      <strong className="ff-total">{formatCount(total)}</strong>{' '}
      {total === 1 ? 'type matches' : 'types match'}
    </>
  );
}
