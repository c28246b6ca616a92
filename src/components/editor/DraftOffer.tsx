import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { editsBetween } from '#core/form/edits.ts';
import { equal, type JsonObject } from '#core/json.ts';
import { keepHidden } from '#core/keep-hidden.ts';
import { getAt, isWithin, setAt } from '#core/pointer.ts';
import { useDocumentForm } from '#src/components/form/state/context.ts';
import type { DocumentForm } from '#src/components/form/state/DocumentForm.ts';
import { Notice } from '#src/components/ui/Notice.tsx';
import { RelativeTime } from '#src/components/ui/RelativeTime.tsx';
import type { StoredDraft } from './draftStorage.ts';

interface Props {
  offer: StoredDraft;
  /** The draft that the editor opened with. The offer takes its place, but not that of edits made since. */
  opening: JsonObject;
  onAnswered: () => void;
  onResumed?: () => void;
}

export function DraftOffer({ offer, opening, onAnswered, onResumed }: Props): ReactNode {
  const form = useDocumentForm();

  function onResume(): void {
    resume(form, offer, opening);
    onAnswered();
    onResumed?.();
  }

  const actions = (
    <>
      <Button size="xs" variant="light" onClick={onResume}>
        Resume draft
      </Button>
      <Button size="xs" variant="default" onClick={onAnswered}>
        Discard draft
      </Button>
    </>
  );
  return (
    <Notice role="status" title="You have a draft" actions={actions}>
      Unsaved edits from <RelativeTime at={offer.savedAt} />.
      {offer.omitted.length > 0 && ' Secrets and sensitive text were not kept.'}
    </Notice>
  );
}

/** Lays the offer on the version that it was made from. */
function resume(form: DocumentForm, offer: StoredDraft, opening: JsonObject): void {
  const { schema, base, draft, secrets, hints } = form.state;
  const fresh = [...editsBetween(base, draft).keys()].filter(
    (path) => !equal(getAt(opening, path), getAt(draft, path)),
  );
  const withFresh = (earlier: JsonObject, now: JsonObject): JsonObject =>
    fresh.reduce((document, path) => setAt(document, path, getAt(now, path)), earlier);

  const earlierBase = keepHidden(schema, base, offer.base, 'sensitive');
  const earlierDraft = keepHidden(schema, earlierBase, offer.draft, 'sensitive');
  form.rebase({ schema, base: withFresh(earlierBase, base), secrets, hints }, withFresh(earlierDraft, draft));
  form.remark(
    'draft',
    offer.omitted
      .filter((path) => !fresh.some((edited) => isWithin(path, edited)))
      .map((path) => ({
        path,
        severity: 'warning',
        message: 'Drafts do not keep this value. Enter it again.',
      })),
  );
}
