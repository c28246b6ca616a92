import { Stack } from '@mantine/core';
import { Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { addressPath, type Address } from '#core/address.ts';
import type { Operation } from '#core/api/kinds.ts';
import type { State } from '#core/api/resources.ts';
import { formatCount } from '#core/form/words.ts';
import { countOf, kindsIn } from '#src/api/estate.ts';
import { REFRESH_INTERVAL, useConnections, useRead } from '#src/api/queries.ts';
import { links } from '#src/app/links.ts';
import { OperationCard } from '#src/components/actions/OperationCard.tsx';
import { NewResourceButton } from '#src/components/list/NewResourceButton.tsx';
import { EstateCost } from '#src/components/machines/EstateCost.tsx';
import { ConnectionCards } from '#src/components/overview/ConnectionCard.tsx';
import { NotReady } from '#src/components/overview/NotReady.tsx';
import { EmptyState } from '#src/components/ui/EmptyState.tsx';
import { ErrorState } from '#src/components/ui/ErrorState.tsx';
import { Freshness } from '#src/components/ui/Freshness.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import { Notice } from '#src/components/ui/Notice.tsx';
import { PageHeader } from '#src/components/ui/PageHeader.tsx';
import { Section } from '#src/components/ui/Section.tsx';
import { Tile, Tiles } from '#src/components/ui/Tiles.tsx';

type Underway = Operation & { resource: Address & { name: string } };

const NOT_READY: State[] = ['failing', 'pending', 'deleting', 'unknown'];

export function OverviewPage(): ReactNode {
  const estate = useConnections();
  const operations = useRead<{ items: Underway[] }>('operations', {}, { refetchInterval: REFRESH_INTERVAL });
  if (!estate.data)
    return estate.error ? (
      <ErrorState page error={estate.error} onRetry={estate.refetch} />
    ) : (
      <Loading page />
    );

  const connections = estate.data.items;
  if (connections.length === 0) {
    return (
      <EmptyState page icon={Unplug} title="No connections">
        None is configured, or none is within your access.
      </EmptyState>
    );
  }
  const kinds = kindsIn(connections);
  const healthy = connections.filter(({ health }) => health.state === 'ok').length;
  const troubled = NOT_READY.filter((state) => countOf(kinds, state) > 0);
  const underway = operations.data?.items;
  const [stalest] = connections.flatMap(({ health }) => health.checkedAt ?? []).toSorted();

  return (
    <>
      <PageHeader
        title="Overview"
        actions={
          <>
            <Freshness at={stalest} failed={estate.isError} />
            <NewResourceButton />
          </>
        }
      />
      <Stack gap={32}>
        <Tiles>
          <Tile large label="Resources ready">
            <Link to={links.list()}>
              {formatCount(countOf(kinds, 'ready'))}{' '}
              <span className="ff-dim">of {formatCount(countOf(kinds))}</span>
            </Link>
          </Tile>
          <Tile large label="Failing">
            <Link to={links.list({ state: 'failing' })}>{formatCount(countOf(kinds, 'failing'))}</Link>
          </Tile>
          <Tile large label="Under way">
            {underway?.length ?? '–'}
          </Tile>
          <Tile large label="Connections up">
            {healthy} <span className="ff-dim">of {connections.length}</span>
          </Tile>
        </Tiles>
        <Section title="Connections">
          <ConnectionCards connections={connections} />
        </Section>
        {(operations.error ?? underway?.[0]) && (
          <Section title="Under way">
            {operations.error && <Notice tone="warning">{operations.error.message}</Notice>}
            {underway?.map(({ resource, ...operation }) => (
              <OperationCard
                key={`${addressPath(resource)}/${operation.id}`}
                operation={operation}
                subject={<Link to={links.detail(resource)}>{resource.name}</Link>}
              />
            ))}
          </Section>
        )}
        <Section title="Not ready">
          {troubled.length > 0 ? (
            <NotReady states={troubled} connections={connections} />
          ) : (
            <Notice tone={healthy === connections.length ? 'success' : 'info'}>
              Every resource that could be read is ready.
            </Notice>
          )}
        </Section>
        <EstateCost />
      </Stack>
    </>
  );
}
