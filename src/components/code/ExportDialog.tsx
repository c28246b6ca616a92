import type { ReactNode } from 'react';
import { Dialog } from '#src/components/ui/Dialog.tsx';
import { ExportPanel, type ExportProps } from './ExportPanel.tsx';

export function ExportDialog({ onClose, ...exported }: ExportProps & { onClose: () => void }): ReactNode {
  return (
    <Dialog title="Export as code" size={820} onClose={onClose}>
      <ExportPanel {...exported} />
    </Dialog>
  );
}
