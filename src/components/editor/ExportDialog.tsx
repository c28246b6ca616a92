import type { ReactNode } from 'react';
import { ExportPanel, type ExportProps } from '#src/components/code/ExportPanel.tsx';
import { useFormPart } from '#src/components/form/state/context.ts';
import { Dialog } from '#src/components/ui/Dialog.tsx';

type Props = Omit<ExportProps, 'document'> & { onClose: () => void };

export function ExportDialog({ onClose, ...exported }: Props): ReactNode {
  const draft = useFormPart((state) => state.draft);
  return (
    <Dialog title="Export as code" size={820} onClose={onClose}>
      <ExportPanel {...exported} document={draft} />
    </Dialog>
  );
}
