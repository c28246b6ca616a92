import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import type { Place } from '#core/address.ts';
import type { Saving } from '#core/api/machines.ts';
import { redactDocument } from '#core/redaction/documents.ts';
import { messageOf } from '#src/api/error.ts';
import { useDocumentForm } from '#src/components/form/state/context.ts';
import { useReport } from '#src/components/machines/queries.ts';
import { Notice } from '#src/components/ui/Notice.tsx';
import { useOpened } from './useOpened.ts';

interface Props {
  place: Place;
  /** As in `…/edit?saving=arm`. */
  id: string;
  onApplied: () => void;
}

/** Makes the edit of the saving that the address names. It is worked out afresh, so an old link cannot make an old edit. */
export function OpenedSaving({ place, id, onApplied }: Props): ReactNode {
  const form = useDocumentForm();
  const [{ schema, base }] = useState(form.state);
  const [visible] = useState(() => redactDocument(schema, base, 'sensitive').document);
  const { data, error } = useReport(place, visible);
  // The edits fit the document as it was opened, and must not undo what was typed while they were on their way.
  const found = useOpened(
    data && { saving: data.savings.find((each) => each.id === id), isUntouched: form.state.draft === base },
  );

  const apply = useEffectEvent((saving: Saving) => {
    if (form.state.draft !== base) return;
    form.edit(saving.edits);
    onApplied();
  });
  useEffect(() => found?.saving && apply(found.saving), [found]);

  if (!found) {
    return (
      error && (
        <Notice tone="warning" role="alert" title="The saving could not be worked out">
          {messageOf(error)}
        </Notice>
      )
    );
  }
  if (!found.saving) {
    return (
      <Notice tone="warning" role="status" title="This saving no longer applies">
        The definition, its nodes or their prices have changed since. Nothing was edited.
      </Notice>
    );
  }
  return (
    found.isUntouched && (
      <Notice title={`Opened with a saving: ${found.saving.label}`}>
        {found.saving.catch} Nothing changes until you review and apply it.
      </Notice>
    )
  );
}
