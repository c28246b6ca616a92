import { useEffect, useMemo, useRef, useState } from 'react';
import type { Place } from '#core/address.ts';
import { equal, type JsonObject } from '#core/json.ts';
import { useSession } from '#src/api/queries.ts';
import { useHostEvents } from '#src/app/host.ts';
import type { DocumentForm } from '#src/components/form/state/DocumentForm.ts';
import { draftKey, DraftSlot, toStored, type StoredDraft } from './draftStorage.ts';

/** The most typing that a crash can lose. A reload or a closed tab loses none. */
const STORE_WITHIN_MS = 3000;

export interface SavedDraft {
  /** Edits from an earlier visit that have been neither resumed nor discarded. */
  offer: StoredDraft | undefined;
  /** The draft that the editor opened with. */
  opening: JsonObject;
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
  const slot = useMemo(() => (key === undefined ? undefined : new DraftSlot(key)), [key]);
  const [settled, setSettled] = useState(false);
  const [opening] = useState(form.state.draft);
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
      const { schema, base, draft } = form.state;
      if (ended.current || equal(base, draft)) slot.release();
      else slot.hold(toStored(schema, base, draft));
    };
    store();
    const unsubscribe = form.subscribe(() => (timer ??= setTimeout(store, STORE_WITHIN_MS)));
    // Also when nothing was typed since, for another tab may have stored its own draft meanwhile.
    addEventListener('pagehide', store);
    // A phone may discard a tab in the background without a `pagehide`.
    document.addEventListener('visibilitychange', store);
    return () => {
      unsubscribe();
      if (timer !== undefined) store();
      removeEventListener('pagehide', store);
      document.removeEventListener('visibilitychange', store);
    };
  }, [form, slot, settled]);

  return {
    offer: settled ? undefined : slot?.found,
    opening,
    settle() {
      slot?.dropFound();
      setSettled(true);
    },
    end() {
      ended.current = true;
      for (const each of used.current) each.release();
    },
  };
}
