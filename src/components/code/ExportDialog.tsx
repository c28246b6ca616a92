import { Modal } from '@mantine/core';
import type { ReactNode } from 'react';
import { useReturnFocus } from '#src/components/ui/useReturnFocus.ts';
import { ExportPanel, type ExportProps } from './ExportPanel.tsx';

export function ExportDialog({ onClose, ...exported }: ExportProps & { onClose: () => void }): ReactNode {
  useReturnFocus();
  return (
    <Modal opened title="Export as code" size={820} onClose={onClose}>
      <ExportPanel {...exported} />
    </Modal>
  );
}
