import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import type { HistoryEntry } from '#core/api/history.ts';
import type { Resource } from '#core/api/resources.ts';
import { resourcePath } from '#src/api/client.ts';
import { useHistory } from '#src/api/history.ts';
import { itemsOf } from '#src/api/lists.ts';
import { links } from '#src/app/links.ts';
import { EmptyState } from '#src/components/ui/EmptyState.tsx';
import { GuardedButton } from '#src/components/ui/GuardedButton.tsx';
import { Timeline } from './Timeline.tsx';
import { lastVersionOf, VERSIONS } from './words.ts';

export function ResourceHistory({ resource }: { resource: Resource }): ReactNode {
  const history = useHistory(`${resourcePath(resource)}/history`);
  const current = lastVersionOf(itemsOf(history.data));

  const revertsOf = ({ id, outcome, versions }: HistoryEntry): ReactNode =>
    outcome === 'succeeded' &&
    versions
      .filter((side) => `${id}/${side}` !== current)
      .map((side) => (
        <GuardedButton
          key={side}
          variant="default"
          size="xs"
          denied={resource.denied.update}
          to={links.edit(resource, { version: `${id}/${side}` })}
        >
          Revert to {VERSIONS[side]}
        </GuardedButton>
      ));

  return (
    <Timeline
      history={history}
      actionsOf={revertsOf}
      empty={
        <EmptyState icon={History} title="No history yet">
          Every change to {resource.name} will be recorded here, also those made in other tools.
        </EmptyState>
      }
    />
  );
}
