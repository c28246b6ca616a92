import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { useLocation, useNavigate } from 'react-router';
import type { Address, Place } from '#core/address.ts';
import type { KindDescription } from '#core/api/kinds.ts';
import type { SavedResource } from '#core/api/resources.ts';
import { withClears } from '#core/form/drafts.ts';
import { resourcePath } from '#src/api/client.ts';
import type { ApiError } from '#src/api/error.ts';
import { useRefreshAll } from '#src/api/queries.ts';
import { randomKey, type Write } from '#src/api/writes.ts';
import { useHostEvents } from '#src/app/host.ts';
import { links } from '#src/app/links.ts';
import { useToast } from '#src/app/toasts.tsx';
import { FormScope } from '#src/components/form/FormScope.tsx';
import type { DocumentForm } from '#src/components/form/state/DocumentForm.ts';
import { useSettled } from '#src/components/form/useSettled.ts';
import { onDemand } from '#src/components/ui/onDemand.tsx';
import { ActionBar } from './ActionBar.tsx';
import { Columns } from './Columns.tsx';
import { ErrorSummary } from './ErrorSummary.tsx';
import { LeaveGuard } from './LeaveGuard.tsx';
import { MachinesLink } from './MachinesLink.tsx';
import { useSavedDraft } from './useSavedDraft.ts';
import { SchemaNotice } from './SchemaNotice.tsx';
import classes from './Editor.module.css';

const ReviewDialog = onDemand(async () => (await import('../review/ReviewDialog.tsx')).ReviewDialog);
const LiveMachines = onDemand(async () => (await import('./Machines.tsx')).LiveMachines);
const ReviewedMachines = onDemand(async () => (await import('./Machines.tsx')).ReviewedMachines);
const ExportDialog = onDemand(async () => (await import('../code/ExportDialog.tsx')).ExportDialog);
const DraftOffer = onDemand(async () => (await import('./DraftOffer.tsx')).DraftOffer);
const YamlPane = onDemand(async () => (await import('./YamlPane.tsx')).YamlPane);

interface Props {
  form: DocumentForm;
  /** A place without an id stands for a new resource. */
  address: Place | Address;
  kind: KindDescription;
  name: string;
  header: ReactNode;
  notices?: ReactNode;
  /** Drawn in the action bar, which is always in view. */
  alert?: ReactNode;
  /** A saved draft was laid on the base that it was made from, which may be out of date. */
  onResumed?: () => void;
  /** Returns true if it takes over from the review, which then closes. */
  onFailed?: (error: ApiError) => boolean;
}

/** The frame around a form: its outline, its YAML, the way to the review, and the guard against leaving. */
export function Editor({
  form,
  address,
  kind,
  name,
  header,
  notices,
  alert,
  onResumed,
  onFailed,
}: Props): ReactNode {
  const navigate = useNavigate();
  const toast = useToast();
  const { emit } = useHostEvents();
  const refreshAll = useRefreshAll();
  const savedDraft = useSavedDraft(form, address);
  const summary = useRef<HTMLDivElement>(null);
  const saved = useRef(false);
  const [key] = useState(randomKey);
  const [review, setReview] = useState<Write>();
  const [yaml, setYaml] = useState<'unopened' | 'open' | 'closed'>('unopened');
  const [exporting, setExporting] = useState(false);
  const machines = useRef<HTMLDivElement>(null);
  const [machineCount, setMachineCount] = useState<number>();
  const creating = !('id' in address);
  const { connection, parent } = address;
  const place = useMemo(() => ({ connection, kind: kind.id, parent }), [connection, kind.id, parent]);
  const settled = useSettled();
  useFieldInAddress(form);
  useEffect(() => (settled ? ReviewDialog.preload() : undefined), [settled]);

  function startReview(): void {
    void form.submit(
      (draft) => {
        const { schema, base } = form.state;
        const path = resourcePath(address);
        setReview(
          creating
            ? { method: 'POST', path, body: { draft }, key }
            : { method: 'PUT', path, body: { base, draft: withClears(schema, base, draft) } },
        );
      },
      () => requestAnimationFrame(() => summary.current?.focus()),
    );
  }

  function onSaved(resource: SavedResource): void {
    saved.current = true;
    savedDraft.end();
    toast(`${creating ? 'Created' : 'Saved'} ${resource.name}`, 'success');
    emit('saved', resource);
    void refreshAll();
    void navigate(links.detail(resource), { state: { saved: resource.write } });
  }

  function showMachines(): void {
    if (yaml === 'open') flushSync(() => setYaml('closed'));
    const panel = machines.current?.querySelector('section');
    panel?.scrollIntoView({ block: 'center' });
    panel?.focus();
  }

  function onReviewFailed(error: ApiError): void {
    if (onFailed?.(error)) setReview(undefined);
    else emit('error', address, { message: error.message });
  }

  return (
    <FormScope form={form} className={classes.editor}>
      {header}
      <Columns
        beside={yaml === 'open' ? 'yaml' : kind.choosesMachines ? 'machines' : 'nothing'}
        aside={
          <>
            {yaml !== 'unopened' && <YamlPane open={yaml === 'open'} />}
            <div ref={machines} hidden={yaml === 'open'}>
              {settled && kind.choosesMachines && <LiveMachines place={place} onCount={setMachineCount} />}
            </div>
          </>
        }
      >
        <ErrorSummary ref={summary} />
        {savedDraft.offer && (
          <DraftOffer
            offer={savedDraft.offer}
            opening={savedDraft.opening}
            onAnswered={savedDraft.settle}
            onResumed={onResumed}
          />
        )}
        <SchemaNotice kind={kind} />
        {notices}
      </Columns>
      <ActionBar
        cancelTo={
          'id' in address
            ? links.detail(address)
            : links.list({ connection: address.connection, kind: address.kind })
        }
        alert={
          <>
            {alert}
            {machineCount !== undefined && (
              <MachinesLink count={machineCount} covered={yaml === 'open'} onClick={showMachines} />
            )}
          </>
        }
        yamlOpen={yaml === 'open'}
        onToggleYaml={() => setYaml(yaml === 'open' ? 'closed' : 'open')}
        onExport={() => setExporting(true)}
        onReview={startReview}
      />
      <LeaveGuard address={address} released={saved} onDiscard={savedDraft.end} />
      {exporting && (
        <ExportDialog
          place={place}
          id={'id' in address ? address.id : undefined}
          document={form.state.draft}
          onClose={() => setExporting(false)}
        />
      )}
      {review && (
        <ReviewDialog
          title={creating ? `Review ${name}` : `Review changes to ${name}`}
          form={form}
          write={review}
          options={kind.options[creating ? 'create' : 'update']}
          onClose={() => setReview(undefined)}
          onSaved={onSaved}
          onFailed={onReviewFailed}
        >
          {kind.choosesMachines && <ReviewedMachines place={place} />}
        </ReviewDialog>
      )}
    </FormScope>
  );
}

/** `…/edit#/limits/cpu` opens the editor at that field. */
function useFieldInAddress(form: DocumentForm): void {
  const { hash, key } = useLocation();
  useEffect(() => {
    let pointer = hash.slice(1);
    try {
      pointer = decodeURIComponent(pointer);
    } catch {
      // A lone % in a key stands for itself.
    }
    if (pointer.startsWith('/')) form.reveal(pointer);
  }, [form, hash, key]);
}
