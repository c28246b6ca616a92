import type { UseQueryResult } from '@tanstack/react-query';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { Address } from '#core/address.ts';
import type { KindDescription } from '#core/api/kinds.ts';
import type { Resource } from '#core/api/resources.ts';
import type { Conflict } from '#core/api/writes.ts';
import { askForHidden, withClears } from '#core/form/drafts.ts';
import type { JsonObject } from '#core/json.ts';
import { setAt } from '#core/pointer.ts';
import { hasCode, messageOf, type ApiError } from '#src/api/error.ts';
import { useToast } from '#src/app/toasts.tsx';
import { Notice } from '#src/components/ui/Notice.tsx';
import { PageHeader } from '#src/components/ui/PageHeader.tsx';
import { merge } from '#core/merge.ts';
import { onDemand } from '#src/components/ui/onDemand.tsx';
import { Editor } from './Editor.tsx';
import { MeanwhileLink, MeanwhileNotice, showNotice } from './Meanwhile.tsx';
import { openForm, type Start } from './start.ts';

const ClashDialog = onDemand(async () => (await import('../review/ClashDialog.tsx')).ClashDialog);

interface Props {
  address: Address;
  kind: KindDescription;
  /** The resource as the editor was opened on it. */
  opened: Resource;
  /** The same, as the provider has it now. */
  latest: UseQueryResult<Resource>;
  start: Start | undefined;
}

interface Clash {
  onto: Resource;
  document: JsonObject;
  conflicts: Conflict[];
}

/** Edits a stored resource, and copes with whatever happens to it meanwhile. */
export function ResourceEditor({ address, kind, opened, latest, start }: Props): ReactNode {
  const [form] = useState(() =>
    openForm(
      { schema: kind.schema, hints: kind.hints, base: opened.document, secrets: opened.secrets },
      start,
    ),
  );
  const toast = useToast();
  const [clash, setClash] = useState<Clash>();
  const [recreating, setRecreating] = useState(false);
  const current = latest.data ?? opened;
  const notice = useRef<HTMLDivElement>(null);
  const gone = hasCode(latest.error, 'not-found');
  const meanwhile = { latest: current, gone, notice };
  // A review that finds the resource deleted closes, and leads to the notice that says so.
  const [misses, setMisses] = useState(0);
  useEffect(() => (gone && misses > 0 ? showNotice(notice) : undefined), [gone, misses]);

  function rebase({ document, secrets }: Resource, draft: JsonObject): void {
    form.rebase({ schema: form.state.schema, hints: form.state.hints, base: document, secrets }, draft);
    setClash(undefined);
  }

  /** Merges the user's edits onto a newer version. Only a true clash needs a decision. */
  function catchUp(onto: Resource): void {
    const { schema, base, draft } = form.state;
    const { document, conflicts } = merge(schema, {
      base,
      theirs: onto.document,
      mine: withClears(schema, base, draft),
    });
    if (conflicts.length > 0) setClash({ onto, document, conflicts });
    else rebase(onto, document);
  }

  function settle({ onto, document }: Clash, yielded: Conflict[]): void {
    rebase(
      onto,
      yielded.reduce((settled, { path, theirs }) => setAt(settled, path, theirs), document),
    );
  }

  function onFailed(failure: ApiError): boolean {
    const { problem } = failure;
    const clashed = problem.conflicts !== undefined && problem.conflicts.length > 0;
    if (!clashed && problem.code !== 'not-found') return false;
    if (!clashed) setMisses(misses + 1);
    void latest.refetch().then(({ data, error }) => {
      if (clashed && data && !error) catchUp(data);
      // The review has closed, and no notice will say why.
      else if (!hasCode(error, 'not-found'))
        toast(`Nothing was written. ${messageOf(error ?? failure)}`, 'danger');
    });
    return true;
  }

  function recreate(): void {
    const { schema, hints, draft } = form.state;
    form.rebase({ schema, hints, base: kind.blank, secrets: undefined }, draft);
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
        <MeanwhileNotice {...meanwhile} onCatchUp={() => catchUp(current)} onRecreate={recreate} />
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
    <>
      <Editor
        form={form}
        address={recreating ? { connection, kind: kindId, parent } : address}
        kind={kind}
        name={opened.name}
        header={
          <PageHeader
            eyebrow={[kind.title, kind.parentTitle && opened.parentName].filter(Boolean).join(' · ')}
            title={recreating ? `Create ${opened.name} again` : `Edit ${opened.name}`}
          />
        }
        notices={notices}
        alert={!recreating && <MeanwhileLink {...meanwhile} />}
        onResumed={() => catchUp(current)}
        onFailed={recreating ? undefined : onFailed}
      />
      {clash && (
        <ClashDialog
          schema={form.state.schema}
          conflicts={clash.conflicts}
          onClose={() => setClash(undefined)}
          onSettled={(yielded) => settle(clash, yielded)}
        />
      )}
    </>
  );
}
