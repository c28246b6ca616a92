import { Modal, Stack, type ModalProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { DialogTitle } from './DialogTitle.tsx';
import { useDialogFocus } from './useDialogFocus.ts';

/** A modal that is open for as long as it is mounted. */
export function Dialog({ title, children, ...modal }: Omit<ModalProps, 'opened'>): ReactNode {
  const focus = useDialogFocus();
  return (
    <Modal opened title={<DialogTitle>{title}</DialogTitle>} {...modal}>
      <Stack ref={focus}>{children}</Stack>
    </Modal>
  );
}
