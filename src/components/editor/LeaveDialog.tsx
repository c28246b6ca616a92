import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { Dialog } from '#src/components/ui/Dialog.tsx';
import classes from '#src/components/review/Review.module.css';

export function LeaveDialog({ onClose, onLeave }: { onClose: () => void; onLeave: () => void }): ReactNode {
  return (
    <Dialog title="Leave without saving?" onClose={onClose}>
      <div className={classes.stack}>
        <p>Your unsaved changes have not been sent to the provider. Leaving discards them.</p>
        <div className={classes.buttons}>
          <Button variant="default" data-autofocus onClick={onClose}>
            Keep editing
          </Button>
          <Button color="red" onClick={onLeave}>
            Discard changes
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
