import { Button } from '@mantine/core';
import { Boxes, CloudOff, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ResourcePage } from '#core/api/resources.ts';
import { describeUnread } from '#src/api/estate.ts';
import { EmptyState } from '#src/components/ui/EmptyState.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import { NewResourceButton } from './NewResourceButton.tsx';
import type { ListView } from './useListView.ts';

interface Props {
  page: ResourcePage;
  view: ListView;
  /** What the chosen kind defines. */
  description: string | undefined;
  onClear: () => void;
}

/** Why there are no rows. After a search it says what was not looked at, so that it cannot be read as "not affected". */
export function EmptyList({ page, view, description, onClear }: Props): ReactNode {
  const { q, state, cluster, label, connection, kind, parent } = view;
  const clear = (
    <Button variant="default" onClick={onClear}>
      Clear filters
    </Button>
  );
  if (page.notSearched) {
    const isFiltered = Boolean(state ?? cluster ?? connection ?? kind ?? parent ?? label[0]);
    const isComplete = page.notSearched.length === 0;
    return (
      <EmptyState
        icon={SearchX}
        title={isComplete ? 'No resources match' : 'No resources match in what could be searched'}
        actions={clear}
      >
        “{q}” is in no name, and in no key or value of a definition{isFiltered && ' within these filters'}
        {isComplete ? ', inherited ones included' : ', apart from those named above, which may have it'}.
        Secrets and sensitive text, such as user data, are never searched.
      </EmptyState>
    );
  }
  if (page.loading.length > 0) return <Loading rows={8} />;
  if (state ?? cluster ?? label[0]) {
    return (
      <EmptyState icon={SearchX} title="No resources match" actions={clear}>
        Look beyond these filters. {describeUnread(page)}
      </EmptyState>
    );
  }
  if (page.errors.length > 0) {
    return (
      <EmptyState icon={CloudOff} title="Nothing could be listed">
        There may well be resources here. Fleetform keeps trying.
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={Boxes} title="Nothing here yet" actions={<NewResourceButton place={view} />}>
      {description ?? 'Definitions appear here as soon as a connection has any.'}
    </EmptyState>
  );
}
