import { Button } from '@mantine/core';
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import type { Place } from '#core/address.ts';
import { equal } from '#core/json.ts';
import { keepHidden } from '#core/keep-hidden.ts';
import { useSession } from '#src/api/queries.ts';
import { useHostEvents } from '#src/app/host.ts';
import { useDocumentForm } from '#src/components/form/state/context.ts';
import type { DocumentForm } from '#src/components/form/state/DocumentForm.ts';
import { Notice } from '#src/components/ui/Notice.tsx';
import { RelativeTime } from '#src/components/ui/RelativeTime.tsx';
import { draftKey, readDraft, toStored, writeDraft, type StoredDraft } from './draftStorage.ts';

/** The most typing that a crash can lose. A reload or a closed tab loses none. */
const STORE_WITHIN_MS = 3000;

export interface SavedDraft {
  /** Edits from an earlier visit that have been neither resumed nor discarded. */
  offer: StoredDraft | undefined;
  /** Withdraws the offer. What is stored then follows the form again. */
  settle: () => void;
  /** The edits were saved or given up: nothing more is stored. */
  end: () => void;
}

/** Keeps unsaved edits across a reload or a closed tab. A panel keeps none: its storage is the host page's. */
export function useSavedDraft(form: DocumentForm, address: Place): SavedDraft {
  const subject = useSession().data?.subject;
  const { embedded } = useHostEvents();
  const key = embedded || subject === undefined ? undefined : draftKey(subject, address);
  const found = useMemo(() => (key === undefined ? undefined : readDraft(key)), [key]);
  const [settled, setSettled] = useState(false);
  const ended = useRef(false);
  const offer = settled ? undefined : found;

  useEffect(() => {
    if (key === undefined) return undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let wrote = settled;
    function store(): void {
      clearTimeout(timer);
      timer = undefined;
      const { schema, base, draft } = form.state;
      const untouched = equal(base, draft);
      // An untouched form leaves alone a draft that it did not write, such as another tab's.
      if (ended.current || (untouched && !wrote)) return;
      wrote = !untouched;
      writeDraft(key ?? '', untouched ? offer : toStored(schema, base, draft));
    }
    store();
    const unsubscribe = form.subscribe(() => (timer ??= setTimeout(store, STORE_WITHIN_MS)));
    const storePending = (): void => (timer === undefined ? undefined : store());
    addEventListener('pagehide', storePending);
    // A phone may discard a tab in the background without a `pagehide`.
    document.addEventListener('visibilitychange', storePending);
    return () => {
      unsubscribe();
      storePending();
      removeEventListener('pagehide', storePending);
      document.removeEventListener('visibilitychange', storePending);
    };
  }, [form, key, offer, settled]);

  return {
    offer,
    settle: () => setSettled(true),
    end() {
      ended.current = true;
      if (key !== undefined) writeDraft(key, undefined);
    },
  };
}

export function SavedDraftNotice({
  draft: { offer, settle },
  onResumed,
}: {
  draft: SavedDraft;
  onResumed?: () => void;
}): ReactNode {
  const form = useDocumentForm();
  if (!offer) return null;

  function resume({ base, draft, omitted }: StoredDraft): void {
    const { schema, base: current, secrets, hints } = form.state;
    const restored = keepHidden(schema, current, base, 'sensitive');
    form.rebase({ schema, base: restored, secrets, hints }, keepHidden(schema, restored, draft, 'sensitive'));
    form.remark(
      'draft',
      omitted.map((path) => ({
        path,
        severity: 'warning',
        message: 'Drafts do not keep this value. Make your change again.',
      })),
    );
    settle();
    onResumed?.();
  }

  const actions = (
    <>
      <Button size="xs" variant="light" onClick={() => resume(offer)}>
        Resume draft
      </Button>
      <Button size="xs" variant="default" onClick={settle}>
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
