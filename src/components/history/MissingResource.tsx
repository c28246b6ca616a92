import { Button } from '@mantine/core';
import { ArrowRight, SearchX, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Address } from '#core/address.ts';
import type { HistoryEntry } from '#core/api/history.ts';
import { resourcePath } from '#src/api/client.ts';
import { useHistory } from '#src/api/history.ts';
import { itemsOf } from '#src/api/lists.ts';
import { useKind } from '#src/api/queries.ts';
import { links } from '#src/app/links.ts';
import { InCluster } from '#src/components/clusters/ClusterLink.tsx';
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
  const restoredAs = history.data?.pages[0]?.restoredAs;
  // What is cached may be from before a restore, and would offer another.
  if (history.isPending || (history.isFetching && !history.isFetchedAfterMount)) return <Loading page />;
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

  const name = entries[0]?.resource.name;
  const eyebrow = <InCluster what={kind?.title} cluster={entries[0]?.cluster} />;
  if (restoredAs) {
    return (
      <>
        <PageHeader
          eyebrow={eyebrow}
          title={name}
          badge={<Badge>Restored</Badge>}
          description="It was deleted, and has been restored under a new id. Its history until then stays here."
          actions={
            <Button component={Link} to={links.detail(restoredAs)} rightSection={<ArrowRight size={15} />}>
              Go to {restoredAs.name}
            </Button>
          }
        />
        <Timeline history={history} empty={null} />
      </>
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
        eyebrow={eyebrow}
        title={name}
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
