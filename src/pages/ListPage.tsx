import { Button, Group, Stack } from '@mantine/core';
import { Boxes, CloudOff, SearchX } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Resource } from '#core/api/resources.ts';
import { counted } from '#core/form/words.ts';
import { findKind, STATE_TITLES, STATES } from '#src/api/estate.ts';
import { itemsOf, useResources } from '#src/api/lists.ts';
import { useConnections } from '#src/api/queries.ts';
import { useHostEvents } from '#src/app/host.ts';
import { useSearchState } from '#src/app/searchState.ts';
import { DeleteResource } from '#src/components/detail/DeleteResource.tsx';
import { ConnectionErrors } from '#src/components/list/ConnectionErrors.tsx';
import { NewResourceButton } from '#src/components/list/NewResourceButton.tsx';
import { KindFilters, ParentFilter } from '#src/components/list/ResourceFilters.tsx';
import { ResourceTable } from '#src/components/list/ResourceTable.tsx';
import { EmptyState } from '#src/components/ui/EmptyState.tsx';
import { ErrorState } from '#src/components/ui/ErrorState.tsx';
import { FilterBar, SearchFilter, SelectFilter } from '#src/components/ui/Filters.tsx';
import { Freshness } from '#src/components/ui/Freshness.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import { PageHeader } from '#src/components/ui/PageHeader.tsx';

const KEYS = ['q', 'connection', 'kind', 'parent', 'state', 'sort'] as const;
const STATE_OPTIONS = STATES.map((value) => ({ value, label: STATE_TITLES[value] }));

export function ListPage(): ReactNode {
  const [filters, setFilters] = useSearchState(KEYS);
  const { q, connection, kind: kindId, parent, state, sort = 'name' } = filters;
  const list = useResources({ ...filters, sort });
  const connections = useConnections().data?.items ?? [];
  const kind = findKind(connections, filters);
  const provider = connections.find(({ id }) => id === connection)?.providerTitle;
  const [deleting, setDeleting] = useState<Resource>();
  const page = list.data?.pages[0];

  // A panel's host chose what it lists; only the search within that is the user's.
  const { embedded } = useHostEvents();
  const filtered = Boolean(q ?? state ?? (embedded ? undefined : (connection ?? kindId ?? parent)));
  const clear = (): void =>
    setFilters({ q: '', state: '', ...(!embedded && { connection: '', kind: '', parent: '' }) });

  function rows(): ReactNode {
    if (!page)
      return list.error ? <ErrorState error={list.error} onRetry={list.refetch} /> : <Loading rows={8} />;
    if (page.total > 0) {
      return (
        <ResourceTable
          key={JSON.stringify([q, connection, kindId, parent, state])}
          resources={itemsOf(list.data)}
          total={page.total}
          connections={connections}
          sort={sort}
          onSort={(next) => setFilters({ sort: next })}
          onDelete={setDeleting}
          onNearEnd={
            list.hasNextPage && !list.isFetching && !list.isError
              ? () => void list.fetchNextPage()
              : undefined
          }
        />
      );
    }
    if (page.loading.length > 0) return <Loading rows={8} />;
    if (q ?? state) {
      const action = (
        <Button variant="default" onClick={clear}>
          Clear filters
        </Button>
      );
      return (
        <EmptyState icon={SearchX} title="No resources match" actions={action}>
          Try fewer words, or look beyond these filters.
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
      <EmptyState icon={Boxes} title="Nothing here yet" actions={<NewResourceButton place={filters} />}>
        {kind?.description ?? 'Definitions appear here as soon as a connection has any.'}
      </EmptyState>
    );
  }

  return (
    <>
      <PageHeader
        title={kind?.pluralTitle ?? provider ?? 'Resources'}
        actions={<NewResourceButton place={filters} />}
      />
      <Stack gap={12}>
        <FilterBar onClear={filtered ? clear : undefined}>
          <SearchFilter label="Search resources" value={q} onChange={(text) => setFilters({ q: text })} />
          {!embedded && <KindFilters connections={connections} scope={filters} onChange={setFilters} />}
          {!embedded && <ParentFilter connections={connections} scope={filters} onChange={setFilters} />}
          <SelectFilter
            label="Status"
            any="Any status"
            options={STATE_OPTIONS}
            value={state}
            onChange={(next) => setFilters({ state: next })}
          />
        </FilterBar>
        <ConnectionErrors errors={page?.errors ?? []} />
        {rows()}
        {page && (
          <Group justify="space-between" gap={8} fz="xs" mt={-4}>
            <p role="status" className="ff-dim">
              {counted(page.total, 'resource')}
              {page.loading.length > 0 && `, still reading ${page.loading.join(', ')}`}
            </p>
            <Freshness at={page.refreshedAt} failed={list.isError} />
          </Group>
        )}
      </Stack>
      {deleting && <DeleteResource resource={deleting} onClose={() => setDeleting(undefined)} />}
    </>
  );
}
