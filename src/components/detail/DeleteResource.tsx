import { useEffect, type ReactNode } from 'react';
import type { Resource } from '#core/api/resources.ts';
import { useKind } from '#src/api/queries.ts';
import { useToast } from '#src/app/toasts.tsx';
import { onDemand } from '#src/components/ui/onDemand.tsx';

const DeleteDialog = onDemand(
  async () => (await import('#src/components/review/DeleteDialog.tsx')).DeleteDialog,
);

interface Props {
  resource: Resource;
  onClose: () => void;
  onDeleted?: () => void;
}

/** The delete dialog, once its code and the resource's kind have loaded. */
export function DeleteResource({ resource, onClose, onDeleted = onClose }: Props): ReactNode {
  const { data: kind, error, isFetching } = useKind(resource);
  const toast = useToast();
  const failure = kind || isFetching ? undefined : error?.message;
  useEffect(() => {
    if (failure === undefined) return;
    toast(`${resource.name} cannot be deleted now. ${failure}`, 'danger');
    onClose();
  }, [failure, resource.name, toast, onClose]);

  return kind && <DeleteDialog resource={resource} kind={kind} onClose={onClose} onDeleted={onDeleted} />;
}
