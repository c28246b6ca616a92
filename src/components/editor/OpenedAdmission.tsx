import { useQuery } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { addressPath, type Address } from '#core/address.ts';
import { editsBetween } from '#core/form/edits.ts';
import type { JsonObject } from '#core/json.ts';
import { redactDocument } from '#core/redaction/documents.ts';
import { useGateway } from '#src/api/context.ts';
import { messageOf } from '#src/api/error.ts';
import { useDocumentForm } from '#src/components/form/state/context.ts';
import { Notice } from '#src/components/ui/Notice.tsx';
import { useOpened } from './useOpened.ts';

interface Props {
  address: Address;
  /** As in `…/edit?admit=namespace/name`. */
  pod: string;
  /** Gets the notice, for the review that will cover this one. */
  onApplied: (notice: ReactNode) => void;
}

/** Makes the smallest edit that admits a pod that waits. It is worked out afresh, so an old link cannot make an old edit. */
export function OpenedAdmission({ address, pod, onApplied }: Props): ReactNode {
  const gateway = useGateway();
  const form = useDocumentForm();
  const [{ schema, base }] = useState(form.state);
  const [visible] = useState(() => redactDocument(schema, base, 'sensitive').document);
  const path = `admission/${addressPath(address)}` as const;
  const { data, error } = useQuery({
    queryKey: [path, pod, visible],
    queryFn: () => gateway.request('POST', path, { body: { pod, draft: visible } }),
    gcTime: 0,
  });
  // The edit must not undo what was typed while it was on its way.
  const found = useOpened(data && { ...data, isUntouched: form.state.draft === base });

  const apply = useEffectEvent(({ draft, steps }: { draft: JsonObject; steps: string[] }) => {
    if (form.state.draft !== base) return;
    form.edit([...editsBetween(visible, draft)].map(([pointer, value]) => ({ path: pointer, value })));
    onApplied(<Admits pod={pod} steps={steps} />);
  });
  useEffect(() => found?.edit && apply(found.edit), [found]);

  if (!found) {
    return (
      error && (
        <Notice tone="warning" role="alert" title="The edit could not be worked out">
          {messageOf(error)}
        </Notice>
      )
    );
  }
  if (!found.edit) {
    return (
      <Notice tone="warning" role="status" title="This edit no longer applies">
        The pod {pod} no longer waits, or the pool has changed since. Nothing was edited.
      </Notice>
    );
  }
  return found.isUntouched && <Admits pod={pod} steps={found.edit.steps} />;
}

function Admits({ pod, steps }: { pod: string; steps: string[] }): ReactNode {
  return (
    <Notice title={`Opened with an edit that admits ${pod}`}>
      {steps.join('. ')}. Nothing changes until you apply it.
    </Notice>
  );
}
