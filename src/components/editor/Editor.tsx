import { History } from 'lucide-react';
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { NavigationType, useLocation, useNavigate, useNavigationType } from 'react-router';
import type { Address, Place } from '#core/address.ts';
import type { KindDescription } from '#core/api/kinds.ts';
import type { SavedResource } from '#core/api/resources.ts';
import { withClears } from '#core/form/drafts.ts';
import { describeValue } from '#core/form/words.ts';
import { getAt } from '#core/pointer.ts';
import { resourcePath } from '#src/api/client.ts';
import type { ApiError } from '#src/api/error.ts';
import { useRefreshAll } from '#src/api/queries.ts';
import { randomKey } from '#src/api/randomKey.ts';
import type { Write } from '#src/api/writes.ts';
import { useHostEvents } from '#src/app/host.ts';
import { links } from '#src/app/links.ts';
import { nameInCluster } from '#src/api/estate.ts';
import { useToast } from '#src/app/toasts.tsx';
import { useKept } from '#src/app/useKept.ts';
import { EXTRAS_AFTER_MS, FormScope } from '#src/components/form/FormScope.tsx';
import type { DocumentForm } from '#src/components/form/state/DocumentForm.ts';
import { useHasElapsed } from '#src/components/ui/useHasElapsed.ts';
import { onDemand } from '#src/components/ui/onDemand.tsx';
import { ActionBar } from './ActionBar.tsx';
import { Columns } from './Columns.tsx';
import { ErrorSummary } from './ErrorSummary.tsx';
import { LeaveGuard } from './LeaveGuard.tsx';
import { MachinesLink } from './MachinesLink.tsx';
import { OpenQuestion } from './OpenQuestion.tsx';
import { showNotice } from './showNotice.ts';
import { useOpened } from './useOpened.ts';
import { useSavedDraft } from './useSavedDraft.ts';
import { SchemaNotice } from './SchemaNotice.tsx';
import classes from './Editor.module.css';

const ReviewDialog = onDemand(async () => (await import('../review/ReviewDialog.tsx')).ReviewDialog);
const LiveMachines = onDemand(async () => (await import('./Machines.tsx')).LiveMachines);
const ReviewedMachines = onDemand(async () => (await import('./Machines.tsx')).ReviewedMachines);
const LivePolicies = onDemand(async () => (await import('../policies/LivePolicies.tsx')).LivePolicies);
const OpenedAdmission = onDemand(async () => (await import('./OpenedAdmission.tsx')).OpenedAdmission);
const OpenedSaving = onDemand(async () => (await import('./OpenedSaving.tsx')).OpenedSaving);
const ExportDialog = onDemand(async () => (await import('./ExportDialog.tsx')).ExportDialog);
const DraftOffers = onDemand(async () => (await import('./DraftOffer.tsx')).DraftOffers);
const YamlPane = onDemand(async () => (await import('./YamlPane.tsx')).YamlPane);

interface Props {
  form: DocumentForm;
  /** A place without an id stands for a new resource. */
  address: Place | Address;
  kind: KindDescription;
  name: string;
  /** The id of the deleted resource that a new one brings back. */
  restores?: string;
  header: ReactNode;
  notices?: ReactNode;
  /** Drawn in the action bar, which is always in view. */
  alert?: ReactNode;
  /** Returns true if it takes over from the review, which then closes. */
  onFailed?: (error: ApiError) => boolean;
  /** The review has found a newer version, and the user wants it brought in. */
  onOutdated?: () => void;
}

/** The frame around a form: its outline, its YAML, the way to the review, and the guard against leaving. */
export function Editor({
  form,
  address,
  kind,
  name,
  restores,
  header,
  notices,
  alert,
  onFailed,
  onOutdated,
}: Props): ReactNode {
  const navigate = useNavigate();
  const toast = useToast();
  const { emit } = useHostEvents();
  const refreshAll = useRefreshAll();
  const savedDraft = useSavedDraft(form, address);
  const summary = useRef<HTMLDivElement>(null);
  const offers = useRef<HTMLDivElement>(null);
  const hasOffers = savedDraft.offers.length > 0;
  const saved = useRef(false);
  const [key] = useKept('write-key', randomKey);
  const [review, setReview] = useState<{ draft: unknown; write: Write }>();
  const [purpose, setPurpose] = useState<{ draft: unknown; notice: ReactNode }>();
  const [yaml, setYaml] = useState<'unopened' | 'open' | 'closed'>(
    form.state.yaml?.applied === false ? 'open' : 'unopened',
  );
  const [exporting, setExporting] = useState(false);
  const machines = useRef<HTMLDivElement>(null);
  const [machineCount, setMachineCount] = useState<number>();
  const creating = !('id' in address);
  const { connection, parent } = address;
  const place = useMemo(() => ({ connection, kind: kind.id, parent }), [connection, kind.id, parent]);
  const id = 'id' in address ? address.id : undefined;
  // With its id, a stored resource's running nodes are priced too.
  const priced = useMemo(() => ({ ...place, id }), [place, id]);
  const { saving, admit } = Object.fromEntries(new URLSearchParams(useLocation().search));
  const loadExtras = useHasElapsed(EXTRAS_AFTER_MS);
  useOpeningView(form, hasOffers);
  useEffect(() => (loadExtras ? ReviewDialog.preload() : undefined), [loadExtras]);
  // A review is of one draft. The form can still be typed into until the dialog is loaded and drawn.
  useEffect(() => {
    if (!review) return undefined;
    const closeIfEdited = (): void => (form.state.draft === review.draft ? undefined : setReview(undefined));
    closeIfEdited();
    return form.subscribe(closeIfEdited);
  }, [form, review]);

  function startReview(): void {
    void form.submit(
      (draft) => {
        const { schema, base, secretVersions } = form.state;
        const path = resourcePath(address);
        const write: Write = creating
          ? { method: 'POST', path, body: { draft, restores }, key }
          : { method: 'PUT', path, body: { base, draft: withClears(schema, base, draft), secretVersions } };
        setReview({ draft, write });
      },
      () => requestAnimationFrame(() => summary.current?.focus()),
    );
  }

  /** The edits are safe elsewhere, so leaving loses nothing. */
  function release(): void {
    saved.current = true;
    savedDraft.end();
  }

  function onSaved(resource: SavedResource): void {
    release();
    toast(`${creating ? 'Created' : 'Saved'} ${nameInCluster(resource)}`, 'success');
    emit('saved', resource);
    void refreshAll();
    // Back must not reopen a copy or a restore that has been made.
    void navigate(links.detail(resource), { state: { saved: resource.write }, replace: creating });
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
            {yaml !== 'unopened' && <YamlPane open={yaml === 'open'} drafts={savedDraft.enabled} />}
            <div ref={machines} hidden={yaml === 'open'}>
              {loadExtras && kind.choosesMachines && (
                <LiveMachines place={priced} onCount={setMachineCount} />
              )}
            </div>
          </>
        }
      >
        <ErrorSummary ref={summary} />
        {hasOffers && (
          <div ref={offers} tabIndex={-1} className={classes.offers}>
            <DraftOffers drafts={savedDraft} onYaml={() => setYaml('open')} />
          </div>
        )}
        <SchemaNotice kind={kind} />
        {saving && !creating && <OpenedSaving place={priced} id={saving} onApplied={startReview} />}
        {admit && 'id' in address && (
          <OpenedAdmission
            address={address}
            pod={admit}
            onApplied={(notice) => {
              setPurpose({ draft: form.state.draft, notice });
              startReview();
            }}
          />
        )}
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
            {hasOffers && (
              <button
                type="button"
                className="ff-text-button"
                data-tone="info"
                onClick={() => showNotice(offers)}
              >
                <History size={14} />
                Draft waiting
              </button>
            )}
            {alert}
            {machineCount !== undefined && (
              <MachinesLink count={machineCount} covered={yaml === 'open'} onClick={showMachines} />
            )}
          </>
        }
        policies={loadExtras && kind.hasPolicies && <LivePolicies address={address} />}
        yamlOpen={yaml === 'open'}
        onToggleYaml={() => setYaml(yaml === 'open' ? 'closed' : 'open')}
        onExport={() => setExporting(true)}
        onReview={startReview}
      />
      <LeaveGuard address={address} released={saved} onDiscard={savedDraft.end} />
      <OpenQuestion />
      {exporting && <ExportDialog place={place} id={id} onClose={() => setExporting(false)} />}
      {review && (
        <ReviewDialog
          title={creating ? `Review ${name}` : `Review changes to ${name}`}
          name={creating ? describeValue(undefined, getAt(form.state.draft, kind.namePath) ?? name) : name}
          form={form}
          write={review.write}
          purpose={purpose?.draft === form.state.draft && purpose.notice}
          options={kind.options[creating ? 'create' : 'update']}
          onClose={() => setReview(undefined)}
          onSaved={onSaved}
          onProposed={release}
          onFailed={onReviewFailed}
          onOutdated={() => {
            setReview(undefined);
            onOutdated?.();
          }}
        >
          {kind.choosesMachines && <ReviewedMachines place={priced} />}
        </ReviewDialog>
      )}
    </FormScope>
  );
}

/** `…/edit#/limits/cpu` opens the editor at that field. After a reload, the offer of a draft at the top comes first. */
function useOpeningView(form: DocumentForm, hasOffers: boolean): void {
  const { hash, key } = useLocation();
  const openedAt = useOpened(key + hash);
  const offerFirst = useNavigationType() === NavigationType.Pop && hasOffers && openedAt === key + hash;
  useEffect(() => {
    if (offerFirst) {
      scrollTo({ top: 0 });
      return;
    }
    let pointer = hash.slice(1);
    try {
      pointer = decodeURIComponent(pointer);
    } catch {
      // A lone % in a key stands for itself.
    }
    if (pointer.startsWith('/')) form.reveal(pointer);
  }, [form, hash, key, offerFirst]);
}
