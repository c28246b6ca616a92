import { Modal, type ModalProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { useDialogFocus } from './useDialogFocus.ts';

/** A modal that is open for as long as it is mounted. */
export function Dialog({ children, ...modal }: Omit<ModalProps, 'opened'>): ReactNode {
  const focus = useDialogFocus();
  return (
    <Modal opened {...modal}>
      <div ref={focus}>{children}</div>
    </Modal>
  );
}
