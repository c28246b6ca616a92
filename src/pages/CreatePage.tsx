import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { addressPath, type Address, type Place } from '#core/address.ts';
import type { PastVersion } from '#core/api/history.ts';
import type { KindDescription } from '#core/api/kinds.ts';
import type { Resource } from '#core/api/resources.ts';
import { duplicated, restored } from '#core/form/copies.ts';
import { inSentence } from '#core/form/words.ts';
import { REFRESH_INTERVAL, useKind, useResource } from '#src/api/queries.ts';
import { parseAddress, usePlace } from '#src/app/address.ts';
import { links } from '#src/app/links.ts';
import { NewResourceEditor } from '#src/components/editor/NewResourceEditor.tsx';
import { useImported, usePastVersion, type Start } from '#src/components/editor/start.ts';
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
  const restores = from && addressPath({ ...place, id: from.id }) === addressPath(from) ? from.id : undefined;

  const ready = kind.data && (past ? past.data : !copying || (original.isSuccess && !original.isFetching));
  const opened = useOpened(
    ready
      ? {
          kind: kind.data,
          start: past?.data
            ? restoring(kind.data, past.data, restores)
            : copying && original.data
              ? duplicating(kind.data, original.data)
              : imported?.(kind.data),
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

function restoring(kind: KindDescription, past: PastVersion, restores: string | undefined): Start {
  return {
    ...restored(kind, past),
    restores,
    title: 'Restoring an earlier version',
    message: 'Nothing is created until you review and apply it.',
  };
}

function duplicating(kind: KindDescription, original: Resource): Start {
  return {
    ...duplicated(kind, original),
    title: `A copy of ${original.name}`,
    message: 'Give it a name of its own. Nothing is created until you review and apply it.',
  };
}
