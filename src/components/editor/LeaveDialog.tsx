import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { Dialog } from '#src/components/ui/Dialog.tsx';

export function LeaveDialog({ onClose, onLeave }: { onClose: () => void; onLeave: () => void }): ReactNode {
  return (
    <Dialog title="Leave without saving?" onClose={onClose}>
      <p>Your unsaved changes have not been sent to the provider. Leaving discards them.</p>
      <div className="ff-actions">
        <Button variant="default" data-autofocus onClick={onClose}>
          Keep editing
        </Button>
        <Button color="red" onClick={onLeave}>
          Discard changes
        </Button>
      </div>
    </Dialog>
  );
}
