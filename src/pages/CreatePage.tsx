import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { addressPath, type Address, type Place } from '#core/address.ts';
import type { PastVersion } from '#core/api/history.ts';
import type { KindDescription } from '#core/api/kinds.ts';
import type { Resource } from '#core/api/resources.ts';
import { askForHidden, layOver } from '#core/form/drafts.ts';
import { inSentence } from '#core/form/words.ts';
import { getAt, setAt } from '#core/pointer.ts';
import { REFRESH_INTERVAL, useKind, useResource } from '#src/api/queries.ts';
import { parseAddress, usePlace } from '#src/app/address.ts';
import { links } from '#src/app/links.ts';
import { NewResourceEditor } from '#src/components/editor/NewResourceEditor.tsx';
import { useImported, usePastVersion, type Imported, type Start } from '#src/components/editor/start.ts';
import { Denied, Opening } from '#src/components/editor/Unavailable.tsx';
import { useOpened } from '#src/components/editor/useOpened.ts';

export function CreatePage(): ReactNode {
  const place = usePlace();
  const [search] = useSearchParams();
  return (
    <Create
      key={`${addressPath(place)}?${search.toString()}`}
      place={place}
      from={parseAddress(search.get('from') ?? '')}
    />
  );
}

function Create({ place, from }: { place: Place; from: Address | undefined }): ReactNode {
  const kind = useKind(place, { refetchInterval: 4 * REFRESH_INTERVAL });
  const past = usePastVersion(from);
  const copying = from !== undefined && !past;
  const original = useResource(from ?? { ...place, id: '' }, { enabled: copying });
  const imported = useImported();

  const ready = kind.data && (past ? past.data : !copying || (original.isSuccess && !original.isFetching));
  const opened = useOpened(
    ready
      ? {
          kind: kind.data,
          start:
            restored(kind.data, past?.data) ??
            duplicated(kind.data, copying ? original.data : undefined) ??
            fromFile(kind.data, imported),
        }
      : undefined,
  );

  if (!opened) return <Opening queries={[kind, past, original]} />;
  const denied = opened.kind.denied.create;
  if (denied)
    return (
      <Denied
        title={`No ${inSentence(opened.kind.title)} can be created here`}
        reason={denied}
        back={links.list()}
      />
    );
  return <NewResourceEditor place={place} kind={kind.data ?? opened.kind} start={opened.start} />;
}

function restored({ blank }: KindDescription, past: PastVersion | undefined): Start | undefined {
  if (!past) return undefined;
  return {
    draft: layOver(past.document, blank),
    notes: askForHidden(past.omitted, past.document),
    title: 'Restoring an earlier version',
    message:
      'History holds no secrets or sensitive text: enter them again. Nothing is created until you review and apply it.',
  };
}

function duplicated(
  { blank, namePath, notCopied = [] }: KindDescription,
  original: Resource | undefined,
): Start | undefined {
  if (!original) return undefined;
  const { document, secrets, name } = original;
  const copy = notCopied.reduce((kept, path) => setAt(kept, path, undefined), layOver(document, blank));
  const named = getAt(document, namePath) === undefined ? copy : setAt(copy, namePath, `${name}-copy`);
  return {
    draft: named,
    notes: askForHidden(
      Object.keys(secrets).filter((path) => secrets[path]),
      named,
    ),
    title: `A copy of ${name}`,
    message: 'Give it a name of its own. Nothing is created until you review and apply it.',
  };
}

function fromFile({ blank }: KindDescription, imported: Imported | undefined): Start | undefined {
  if (!imported) return undefined;
  return {
    draft: layOver(imported.document, blank),
    notes: imported.notes,
    title: 'Imported as a draft',
    message: 'Check the fields that are marked. Nothing is created until you review and apply it.',
  };
}
