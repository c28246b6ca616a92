import { Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useGateway } from '#src/api/context.ts';
import { useRefreshAll } from '#src/api/queries.ts';
import { useToast } from '#src/app/toasts.tsx';
import { Dialog } from '#src/components/ui/Dialog.tsx';
import { ErrorNotice } from '#src/components/ui/Notice.tsx';

export function ResetDialog({ onClose }: { onClose: () => void }): ReactNode {
  const gateway = useGateway();
  const refreshAll = useRefreshAll();
  const toast = useToast();
  const reset = useMutation({
    mutationFn: () => gateway.request('POST', 'sandbox/reset', { body: {} }),
    onSuccess: async () => {
      await refreshAll();
      toast('The sandbox is as new');
      onClose();
    },
  });

  return (
    <Dialog title="Reset the sandbox" onClose={onClose}>
      <p>
        Every sandbox resource goes back to how it began, and those you created are removed. Real connections
        are not touched.
      </p>
      <ErrorNotice error={reset.error} />
      <div className="ff-actions">
        <Button variant="default" onClick={onClose}>
          Cancel
        </Button>
        <Button color="red" loading={reset.isPending} onClick={() => reset.mutate()}>
          Reset sandbox
        </Button>
      </div>
    </Dialog>
  );
}
