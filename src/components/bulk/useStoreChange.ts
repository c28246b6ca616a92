import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useRef } from 'react';
import { segments } from '#core/address.ts';
import type { NewChange, StoredChange } from '#core/api/changes.ts';
import { requestChange } from '#src/api/changes.ts';
import { useGateway } from '#src/api/context.ts';
import { hasCode, messageOf } from '#src/api/error.ts';
import { randomKey } from '#src/api/randomKey.ts';
import { useToast } from '#src/app/toasts.tsx';
import { useOpenProposal } from '#src/components/changes/useOpenProposal.ts';

interface Request {
  change: NewChange;
  /** Starts it at once. */
  apply: boolean;
}

/** Stores a reviewed change and opens its page. `onOutdated` is called when it is no longer what was reviewed. */
export function useStoreChange(
  onOutdated: () => unknown,
  onStored?: () => void,
): UseMutationResult<StoredChange, Error, Request> {
  const gateway = useGateway();
  const toast = useToast();
  const openProposal = useOpenProposal();
  // The same change gets the same key, so a second try after a lost answer stores nothing new.
  const keys = useRef(new Map<string, string>());
  return useMutation({
    async mutationFn({ change, apply }: Request) {
      const asked = JSON.stringify(change);
      const key = keys.current.get(asked) ?? randomKey();
      keys.current.set(asked, key);
      const headers = { 'Idempotency-Key': key };
      const stored = await requestChange(gateway, 'POST', 'changes', { body: change, headers });
      if (!apply) return stored;
      const body = { digest: stored.digest };
      // It is stored by now, and its page is the place to try again.
      return gateway
        .request('POST', `changes/${segments(stored.id)}/apply`, { body })
        .catch((error: unknown) => {
          toast(`It is stored, but may not have started. ${messageOf(error)}`, 'danger');
          return stored;
        });
    },
    onSuccess(stored) {
      onStored?.();
      openProposal(stored);
    },
    onError: (error) => hasCode(error, 'plan-changed') && void onOutdated(),
  });
}
