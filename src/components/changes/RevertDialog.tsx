import { Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { segments } from '#core/address.ts';
import type { StoredChange } from '#core/api/changes.ts';
import { requestChange, usePlannedChange } from '#src/api/changes.ts';
import { useGateway } from '#src/api/context.ts';
import { hasCode } from '#src/api/error.ts';
import { randomKey } from '#src/api/randomKey.ts';
import { Dialog } from '#src/components/ui/Dialog.tsx';
import { GuardedButton } from '#src/components/ui/GuardedButton.tsx';
import { ErrorNotice } from '#src/components/ui/Notice.tsx';
import { ChangeReview } from './ChangeReview.tsx';
import { Planning } from './Planning.tsx';
import { useOpenProposal } from './useOpenProposal.ts';

const AS_IT_WAS = {};

/** Reviews the change that would undo this one, and stores it. It is applied from its own page. */
export function RevertDialog({ change, onClose }: { change: StoredChange; onClose: () => void }): ReactNode {
  const gateway = useGateway();
  const [key] = useState(randomKey);
  const path = `changes/${segments(change.id)}/revert`;
  const { query: dryRun, progress } = usePlannedChange(path, AS_IT_WAS);
  const revert = dryRun.isFetching ? undefined : dryRun.data;
  const propose = useMutation({
    mutationFn: (digest: string) =>
      requestChange(gateway, 'POST', path, { body: { digest }, headers: { 'Idempotency-Key': key } }),
    onSuccess: useOpenProposal(),
    onError: (error) => hasCode(error, 'plan-changed') && void dryRun.refetch(),
  });
  const error = dryRun.error ?? propose.error;

  return (
    <Dialog size={860} title={`Revert “${change.title}”`} onClose={onClose}>
      <p>
        This makes a new change that undoes the applied items. Nothing is written until that one is applied.
      </p>
      <ErrorNotice error={error} />
      {revert ? <ChangeReview change={revert} /> : !dryRun.error && <Planning progress={progress} />}
      <div className="ff-actions">
        <Button variant="default" onClick={onClose}>
          Cancel
        </Button>
        {revert && (
          <GuardedButton
            denied={revert.denied.propose}
            loading={propose.isPending || propose.isSuccess}
            onClick={() => propose.mutate(revert.digest)}
          >
            Propose the revert
          </GuardedButton>
        )}
      </div>
    </Dialog>
  );
}
