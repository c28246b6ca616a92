import { useEffect, type ReactNode } from 'react';
import type { Resource } from '#core/api/resources.ts';
import { nameInCluster } from '#src/api/estate.ts';
import { useKind } from '#src/api/queries.ts';
import { ShownCluster } from '#src/app/shownCluster.ts';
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
  const name = nameInCluster(resource);
  useEffect(() => {
    if (failure === undefined) return;
    toast(`${name} cannot be deleted now. ${failure}`, 'danger');
    onClose();
  }, [failure, name, toast, onClose]);

  return (
    kind && (
      <ShownCluster value={resource.cluster}>
        <DeleteDialog resource={resource} kind={kind} onClose={onClose} onDeleted={onDeleted} />
      </ShownCluster>
    )
  );
}
