import { Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Resource } from '#core/api/resources.ts';
import { useHostEvents } from '#src/app/host.ts';
import { links } from '#src/app/links.ts';
import { GuardedButton } from '#src/components/ui/GuardedButton.tsx';
import { ExportPanel } from './ExportPanel.tsx';

export function CodeTab({ resource }: { resource: Resource }): ReactNode {
  const { embedded } = useHostEvents();
  const importButton = (
    <GuardedButton
      variant="subtle"
      leftSection={<Upload size={14} />}
      denied={resource.denied?.update}
      to={links.import(resource)}
    >
      Import over this
    </GuardedButton>
  );
  return (
    <ExportPanel
      place={resource}
      id={resource.id}
      document={resource.document}
      actions={!embedded && importButton}
    />
  );
}
