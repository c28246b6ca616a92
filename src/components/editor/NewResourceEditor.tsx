import { Button } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Place } from '#core/address.ts';
import type { KindDescription, Starter } from '#core/api/kinds.ts';
import { layOver } from '#core/form/drafts.ts';
import { inSentence } from '#core/form/words.ts';
import type { JsonObject } from '#core/json.ts';
import { useParents } from '#src/api/queries.ts';
import { ShownCluster } from '#src/app/shownCluster.ts';
import { useKept } from '#src/app/useKept.ts';
import { InCluster } from '#src/components/clusters/ClusterLink.tsx';
import { hasUnsavedWork } from '#src/components/form/state/changes.ts';
import { Notice } from '#src/components/ui/Notice.tsx';
import { PageHeader } from '#src/components/ui/PageHeader.tsx';
import { onDemand } from '#src/components/ui/onDemand.tsx';
import { Editor } from './Editor.tsx';
import { openForm, type Start } from './start.ts';

const StarterPanel = onDemand(async () => (await import('./StarterPanel.tsx')).StarterPanel);

interface Props {
  place: Place;
  kind: KindDescription;
  start: Start | undefined;
}

export function NewResourceEditor({ place, kind, start }: Props): ReactNode {
  const [form, wasKept] = useKept(
    'form',
    () => openForm({ schema: kind.schema, hints: kind.hints, base: kind.blank }, start),
    hasUnsavedWork,
  );
  const [starter, setStarter] = useState<Starter | undefined>(
    start || wasKept ? undefined : kind.starters.find(({ required }) => required),
  );
  const [started, setStarted] = useState(start !== undefined || wasKept);
  const parent = useParents(place).data?.items.find(({ id }) => id === place.parent);
  const noun = inSentence(kind.title);

  function begin(draft: JsonObject): void {
    form.replace(layOver(kind.blank, draft));
    setStarter(undefined);
    setStarted(true);
  }

  const offers = kind.starters.map((offered) => (
    <Button key={offered.name} variant="default" onClick={() => setStarter(offered)}>
      {offered.title}
    </Button>
  ));
  const first = starter?.required === true && !started;
  const header = (
    <PageHeader
      eyebrow={<InCluster what={kind.title} cluster={kind.cluster} />}
      title={`New ${noun}`}
      description={
        <>
          {kind.description}{' '}
          {kind.parentTitle &&
            parent &&
            parent.name !== kind.cluster &&
            `${kind.parentTitle}: ${parent.name}.`}
        </>
      }
      actions={!first && offers.length > 0 && offers}
    />
  );
  const panel = starter && (
    <StarterPanel
      place={place}
      starter={starter}
      onDraft={begin}
      onClose={first ? undefined : () => setStarter(undefined)}
    />
  );

  return (
    <ShownCluster value={kind.cluster}>
      {first ? (
        header
      ) : (
        <Editor
          form={form}
          address={place}
          kind={kind}
          name={`the new ${noun}`}
          restores={start?.restores}
          header={header}
          notices={start && <Notice title={start.title}>{start.message}</Notice>}
        />
      )}
      {panel}
    </ShownCluster>
  );
}
