import { Button } from '@mantine/core';
import { useId, useState, type ReactNode } from 'react';
import { canResume, notesOnResuming, preview, resume } from '#core/form/resume.ts';
import type { StoredDraft } from '#core/form/stored-draft.ts';
import { counted } from '#core/form/words.ts';
import { equal } from '#core/json.ts';
import type { Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { nameOfField } from '#src/components/form/nameOfField.ts';
import { useDocumentForm, useFormPart } from '#src/components/form/state/context.ts';
import { Notice } from '#src/components/ui/Notice.tsx';
import { RelativeTime } from '#src/components/ui/RelativeTime.tsx';
import type { SavedDraft } from './useSavedDraft.ts';

const MOST_OFFERS = 2;
const MOST_NAMES = 3;

interface Props {
  drafts: SavedDraft;
  /** A resumed draft has put its text into the YAML pane. */
  onYaml: () => void;
}

export function DraftOffers({ drafts, onYaml }: Props): ReactNode {
  const [all, setAll] = useState(false);
  const shown = all ? drafts.offers : drafts.offers.slice(0, MOST_OFFERS);
  const older = drafts.offers.length - shown.length;
  return (
    <>
      {shown.map((offer, at) => (
        <DraftOffer
          key={`${offer.savedAt} ${at}`}
          offer={offer}
          drafts={drafts}
          onYaml={onYaml}
          newest={at === 0}
        />
      ))}
      {older > 0 && (
        <Button size="xs" variant="subtle" w="fit-content" onClick={() => setAll(true)}>
          Show {counted(older, 'older draft')}
        </Button>
      )}
    </>
  );
}

function DraftOffer({
  offer,
  newest,
  drafts,
  onYaml,
}: Props & { offer: StoredDraft; newest: boolean }): ReactNode {
  const form = useDocumentForm();
  const id = useId();
  const resumable = useFormPart((state) => canResume(state, offer));
  const { schema } = form.state;
  const { base, draft, yaml, unreadable = [] } = offer;
  const { edited, omitted } = preview(form.state, offer, drafts.start());

  function onResume(): void {
    const start = drafts.start();
    const notes = notesOnResuming(form.state, offer, start);
    form.merge(
      (editing) => resume(editing, offer, start),
      () => {
        form.remark(`draft ${offer.savedAt}`, notes);
        drafts.onResumed(offer);
        if (yaml) onYaml();
      },
    );
  }

  const action = (name: string, variant: string, onClick: () => void, disabled = false): ReactNode => (
    <Button size="xs" variant={variant} aria-describedby={id} disabled={disabled} onClick={onClick}>
      {name}
    </Button>
  );
  const discard = (): void => drafts.onDiscarded(offer);
  const lostFields = unreadable.filter((path) => path !== '');
  const lost = (
    <>
      {unreadable.includes('') && ' Unfinished YAML was not kept, because it could hold a secret.'}
      {lostFields.length > 0 && ` Unfinished text in ${namesOf(schema, lostFields)} was not kept.`}
    </>
  );

  if (equal(base, draft) && omitted.length === 0 && !yaml) {
    return (
      <Notice
        tone="warning"
        role="status"
        title="Some text was not kept"
        actions={action('Dismiss', 'default', discard)}
      >
        <p id={id}>
          You were editing this <RelativeTime at={offer.savedAt} />.{lost}
        </p>
      </Notice>
    );
  }
  return (
    <Notice
      role="status"
      title={newest ? 'You have a draft' : 'You have an older draft'}
      actions={
        <>
          {action('Resume draft', 'light', onResume, !resumable)}
          {action('Discard draft', 'default', discard)}
        </>
      }
    >
      <p id={id}>
        Unsaved edits from <RelativeTime at={offer.savedAt} />
        {edited.length > 0 && `: ${namesOf(schema, edited)}`}.
        {omitted.length > 0 && ' Secrets and sensitive text were not kept.'}
        {lost}
        {yaml && ' It has unfinished YAML.'}
        {!resumable && ' To resume it, first mend or discard the YAML that you are typing now.'}
      </p>
    </Notice>
  );
}

function namesOf(schema: Schema, paths: Pointer[]): string {
  const names = [...new Set(paths.map((path) => nameOfField(schema, path)))];
  const more = names.length - MOST_NAMES;
  return names.slice(0, MOST_NAMES).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
