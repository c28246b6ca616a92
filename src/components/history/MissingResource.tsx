import { Button } from '@mantine/core';
import { SearchX, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Address } from '#core/address.ts';
import type { HistoryEntry } from '#core/api/history.ts';
import { resourcePath } from '#src/api/client.ts';
import { useHistory } from '#src/api/history.ts';
import { itemsOf } from '#src/api/lists.ts';
import { useKind } from '#src/api/queries.ts';
import { links } from '#src/app/links.ts';
import { Badge } from '#src/components/ui/Badge.tsx';
import { EmptyState } from '#src/components/ui/EmptyState.tsx';
import { GuardedButton } from '#src/components/ui/GuardedButton.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import { PageHeader } from '#src/components/ui/PageHeader.tsx';
import { Timeline } from './Timeline.tsx';
import { lastVersionOf, VERSIONS } from './words.ts';

/** The page of a resource that the provider does not have: its history, if it ever had one. */
export function MissingResource({ address, reason }: { address: Address; reason: string }): ReactNode {
  const history = useHistory(`${resourcePath(address)}/history`);
  const kind = useKind(address).data;
  const entries = itemsOf(history.data);
  const last = lastVersionOf(entries);
  if (history.isPending) return <Loading page />;
  if (!last) {
    const way = (
      <Button component={Link} to={links.list()} variant="default">
        See all resources
      </Button>
    );
    return (
      <EmptyState page icon={SearchX} title="No such resource" actions={way}>
        {reason}
      </EmptyState>
    );
  }

  const restoring = (version: string) => ({
    to: links.create(address, { from: address, version }),
    denied: kind?.denied.create,
  });
  const restoresOf = ({ id, action, outcome, versions }: HistoryEntry): ReactNode =>
    outcome === 'succeeded' &&
    action !== 'delete' &&
    versions.map((side) => (
      <GuardedButton key={side} variant="default" size="xs" {...restoring(`${id}/${side}`)}>
        Restore {VERSIONS[side]}
      </GuardedButton>
    ));

  return (
    <>
      <PageHeader
        eyebrow={kind?.title}
        title={entries[0]?.resource.name}
        badge={<Badge>Deleted</Badge>}
        description="It no longer exists at the provider. Restoring opens it as a draft, to be reviewed like any new resource."
        actions={
          <GuardedButton leftSection={<Undo2 size={15} />} {...restoring(last)}>
            Restore
          </GuardedButton>
        }
      />
      <Timeline history={history} actionsOf={restoresOf} empty={null} />
    </>
  );
}
