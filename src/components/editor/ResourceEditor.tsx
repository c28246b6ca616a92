import type { UseQueryResult } from '@tanstack/react-query';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { Address } from '#core/address.ts';
import type { KindDescription } from '#core/api/kinds.ts';
import type { Resource } from '#core/api/resources.ts';
import type { Conflict } from '#core/api/writes.ts';
import { askForHidden } from '#core/form/drafts.ts';
import { hasCode, messageOf, type ApiError } from '#src/api/error.ts';
import { nameInCluster } from '#src/api/estate.ts';
import { ShownCluster } from '#src/app/shownCluster.ts';
import { useToast } from '#src/app/toasts.tsx';
import { useKept } from '#src/app/useKept.ts';
import { hasUnsavedWork } from '#src/components/form/state/changes.ts';
import { InCluster } from '#src/components/clusters/ClusterLink.tsx';
import { Notice } from '#src/components/ui/Notice.tsx';
import { PageHeader } from '#src/components/ui/PageHeader.tsx';
import { NOT_LOADED } from '#src/components/ui/onDemand.tsx';
import { Editor } from './Editor.tsx';
import { OutsideChangesLink, OutsideChangesNotice } from './OutsideChanges.tsx';
import { showNotice } from './showNotice.ts';
import { openForm, type Start } from './start.ts';
import { versionOf } from './version.ts';

interface Props {
  address: Address;
  kind: KindDescription;
  /** The resource as the editor was opened on it. */
  opened: Resource;
  /** The same, as the provider has it now. */
  latest: UseQueryResult<Resource>;
  start: Start | undefined;
}

/** Edits a stored resource, and copes with whatever happens to it meanwhile. */
export function ResourceEditor({ address, kind, opened, latest, start }: Props): ReactNode {
  const [form] = useKept(
    'form',
    () => openForm({ schema: kind.schema, hints: kind.hints, ...versionOf(opened) }, start),
    hasUnsavedWork,
  );
  const toast = useToast();
  const [recreating, setRecreating] = useState(form.state.stored === undefined);
  const current = latest.data ?? opened;
  const notice = useRef<HTMLDivElement>(null);
  const gone = hasCode(latest.error, 'not-found');
  const outside = { latest: current, gone, notice };
  // A review that finds the resource deleted closes, and leads to the notice that says so.
  const [misses, setMisses] = useState(0);
  useEffect(() => (gone && misses > 0 ? showNotice(notice) : undefined), [gone, misses]);

  function catchUp(onto: Resource, reported?: Conflict[]): void {
    import('#core/form/bring-in.ts').then(
      ({ bringIn }) => form.merge((editing) => bringIn(editing, versionOf(onto), reported)),
      () => toast(NOT_LOADED, 'danger'),
    );
  }

  function onFailed(failure: ApiError): boolean {
    const { problem } = failure;
    const clashed = problem.conflicts !== undefined && problem.conflicts.length > 0;
    if (!clashed && problem.code !== 'not-found') return false;
    if (!clashed) setMisses(misses + 1);
    void latest.refetch().then(({ data, error }) => {
      if (clashed && data && !error) catchUp(data, problem.conflicts);
      // The review has closed, and no notice will say why.
      else if (!hasCode(error, 'not-found'))
        toast(`${nameInCluster(current)}: Nothing was written. ${messageOf(error ?? failure)}`, 'danger');
    });
    return true;
  }

  function recreate(): void {
    const { schema, hints, draft } = form.state;
    form.rebase({ schema, hints, base: kind.blank });
    form.startFrom(
      askForHidden(
        Object.keys(current.secrets).filter((path) => current.secrets[path]),
        draft,
      ),
    );
    setRecreating(true);
  }

  const { connection, kind: kindId, parent } = address;
  const notices = (
    <>
      {!recreating && (
        <OutsideChangesNotice {...outside} onCatchUp={() => catchUp(current)} onRecreate={recreate} />
      )}
      {start && <Notice title={start.title}>{start.message}</Notice>}
      {current.notices.map(({ severity, title, message }) => (
        <Notice key={title} tone={severity} title={title}>
          {message}
        </Notice>
      ))}
    </>
  );

  return (
    <ShownCluster value={current.cluster}>
      <Editor
        form={form}
        address={recreating ? { connection, kind: kindId, parent } : address}
        kind={kind}
        name={opened.name}
        restores={recreating ? address.id : undefined}
        header={
          <PageHeader
            eyebrow={<InCluster what={kind.title} cluster={current.cluster} />}
            description={
              kind.parentTitle &&
              opened.parentName !== current.cluster &&
              `${kind.parentTitle} ${opened.parentName} of ${connection}`
            }
            title={recreating ? `Create ${opened.name} again` : `Edit ${opened.name}`}
          />
        }
        notices={notices}
        alert={!recreating && <OutsideChangesLink {...outside} />}
        onFailed={recreating ? undefined : onFailed}
        onOutdated={() =>
          void latest
            .refetch()
            .then(({ data, error }) => (error ? toast(messageOf(error), 'danger') : catchUp(data ?? current)))
        }
      />
    </ShownCluster>
  );
}
