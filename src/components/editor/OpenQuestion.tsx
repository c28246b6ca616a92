import { useSyncExternalStore, type ReactNode } from 'react';
import { useDocumentForm } from '#src/components/form/state/context.ts';
import { onDemand } from '#src/components/ui/onDemand.tsx';

const ClashDialog = onDemand(async () => (await import('../review/ClashDialog.tsx')).ClashDialog);

/** The one place where a merge asks: about a colleague's changes, an earlier draft or typed YAML. */
export function OpenQuestion(): ReactNode {
  const form = useDocumentForm();
  const question = useSyncExternalStore(form.subscribeToSetting, () => form.state.question);
  if (!question) return null;
  return (
    <ClashDialog
      key={question.kind}
      kind={question.kind}
      schema={form.state.schema}
      conflicts={question.conflicts}
      onClose={() => form.withdrawQuestion()}
      onResolved={question.answer}
    />
  );
}
