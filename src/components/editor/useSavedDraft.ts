import { useEffect, useMemo, useRef, useState } from 'react';
import type { Place } from '#core/address.ts';
import { snapshot, type StoredDraft } from '#core/form/stored-draft.ts';
import { equal, type JsonObject } from '#core/json.ts';
import { useSession } from '#src/api/queries.ts';
import { randomKey } from '#src/api/randomKey.ts';
import { useHostEvents } from '#src/app/host.ts';
import type { DocumentForm, FormState } from '#src/components/form/state/DocumentForm.ts';
import { draftKey, DraftSlot } from './draftStorage.ts';
import { useOpened } from './useOpened.ts';

/** The most typing that a crash can lose. A reload or a closed tab loses none. */
const STORE_WITHIN_MS = 3000;

export interface SavedDraft {
  /** Whether this editor stores drafts at all. */
  enabled: boolean;
  /** Edits from earlier visits and other tabs that have been neither resumed nor discarded, newest first. */
  offers: StoredDraft[];
  /** The copy, import or earlier version that the editor opened with. */
  start: () => JsonObject | undefined;
  onResumed: (offer: StoredDraft) => void;
  onDiscarded: (offer: StoredDraft) => void;
  /** The edits were saved or given up: nothing more is stored. */
  end: () => void;
}

interface Opening {
  id: string;
  opened: FormState;
}

/** By form and not by component, since a form outlives its page while its user signs in again. */
const openings = new WeakMap<DocumentForm, Opening>();

function openingOf(form: DocumentForm): Opening {
  const opening = openings.get(form) ?? { id: randomKey(), opened: form.state };
  openings.set(form, opening);
  return opening;
}

/** The copy or import that the editor opened with, unless a newer base has been brought in since. */
const startOf = (opened: FormState, { base }: FormState): JsonObject | undefined =>
  base === opened.base && !equal(base, opened.draft) ? opened.draft : undefined;

const storedOf = (form: DocumentForm, opened: FormState): StoredDraft | undefined =>
  snapshot(
    form.state,
    startOf(opened, form.state),
    form.unreadableFields,
    form.state.issues.filter(({ listed }) => listed).map(({ path }) => path),
  );

/** Keeps unsaved edits across a reload or a closed tab. A panel keeps none: its storage is the host page's. */
export function useSavedDraft(form: DocumentForm, address: Place): SavedDraft {
  // The edits are those of whoever opened the editor, whoever signs in next.
  const subject = useOpened(useSession().data?.subject);
  const { embedded } = useHostEvents();
  const key = embedded || subject === undefined ? undefined : draftKey(subject, address);
  const { id, opened } = openingOf(form);
  const slot = useMemo(() => (key === undefined ? undefined : new DraftSlot(key, id)), [key, id]);
  const [answered, setAnswered] = useState<StoredDraft[]>([]);
  const ended = useRef(false);
  // More than one when a deleted resource is created again, under another address.
  const used = useRef(new Set<DraftSlot>());

  useEffect(() => {
    if (!slot) return undefined;
    used.current.add(slot);
    let timer: ReturnType<typeof setTimeout> | undefined;
    const store = (): void => {
      clearTimeout(timer);
      timer = undefined;
      slot.hold(ended.current ? undefined : storedOf(form, opened));
    };
    // Another tab was offered these edits, and has resumed or discarded them. Here they are still unsaved.
    const restore = (event: StorageEvent): void => (event.key === slot.ownKey ? store() : undefined);
    store();
    const unsubscribe = form.subscribe(() => (timer ??= setTimeout(store, STORE_WITHIN_MS)));
    addEventListener('storage', restore);
    addEventListener('pagehide', store);
    // A phone may discard a tab in the background without a `pagehide`.
    document.addEventListener('visibilitychange', store);
    return () => {
      unsubscribe();
      if (timer !== undefined) store();
      removeEventListener('storage', restore);
      removeEventListener('pagehide', store);
      document.removeEventListener('visibilitychange', store);
    };
  }, [form, opened, slot]);

  const withdraw = (offer: StoredDraft): void => setAnswered((earlier) => [...earlier, offer]);
  return {
    enabled: slot !== undefined,
    offers: slot?.found.filter((offer) => !answered.includes(offer)) ?? [],
    start: () => startOf(opened, form.state),
    onResumed(offer) {
      if (slot?.hold(storedOf(form, opened))) slot.drop(offer);
      withdraw(offer);
    },
    onDiscarded(offer) {
      slot?.drop(offer);
      withdraw(offer);
    },
    end() {
      ended.current = true;
      for (const each of used.current) each.hold(undefined);
    },
  };
}
