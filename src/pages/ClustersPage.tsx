import { Stack } from '@mantine/core';
import { Network, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import type { ClusterSummary } from '#core/api/clusters.ts';
import { counted, formatCount } from '#core/form/words.ts';
import { hasLabelTexts, labelTexts } from '#core/labels.ts';
import { groupBy } from '#core/machines/collections.ts';
import { useClusters } from '#src/api/clusters.ts';
import { describeUnread } from '#src/api/estate.ts';
import { links } from '#src/app/links.ts';
import { ClusterTable } from '#src/components/clusters/ClusterTable.tsx';
import { EmptyState } from '#src/components/ui/EmptyState.tsx';
import { ErrorState } from '#src/components/ui/ErrorState.tsx';
import { FilterBar, SearchFilter, SelectFilter } from '#src/components/ui/Filters.tsx';
import { Freshness } from '#src/components/ui/Freshness.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import { Notice } from '#src/components/ui/Notice.tsx';
import { PageHeader } from '#src/components/ui/PageHeader.tsx';

const keyOf = (label: string): string => label.split('=', 1).join();

function mentions({ name, labels, members }: ClusterSummary, q: string): boolean {
  const served = members.flatMap((member) => [
    member.connection,
    member.providerTitle,
    member.name,
    member.detail,
  ]);
  const text = [name, ...labelTexts(labels), ...served].join('\n').toLowerCase();
  return q
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

const troubleOf = ({ states, errors }: ClusterSummary): number =>
  states.failing ? 2 : errors.length > 0 ? 1 : 0;

export function ClustersPage(): ReactNode {
  const clusters = useClusters();
  const [query, setQuery] = useSearchParams();
  const [q, wanted] = [query.get('q') ?? '', query.getAll('label').filter(Boolean)];
  const filter = (next: { q: string; label: string[] }): void =>
    setQuery({ ...(next.q && { q: next.q }), label: next.label }, { replace: true, flushSync: true });
  const withLabel = (key: string, label: string): string[] =>
    [...wanted.filter((other) => keyOf(other) !== key), label].filter(Boolean);

  const { data, error } = clusters;
  if (!data) return error ? <ErrorState page error={error} onRetry={clusters.refetch} /> : <Loading page />;

  const isFiltered = q !== '' || wanted.length > 0;
  const shown = data.items
    .filter((cluster) => hasLabelTexts(cluster.labels, wanted) && mentions(cluster, q))
    .toSorted((a, b) => troubleOf(b) - troubleOf(a));
  const offered = new Set([...data.items.flatMap(({ labels }) => labelTexts(labels)), ...wanted].toSorted());
  const unread = describeUnread(data);

  return (
    <>
      <PageHeader
        title="Clusters"
        description={`${isFiltered ? `${formatCount(shown.length)} of ` : ''}${counted(data.items.length, 'cluster')}`}
        actions={<Freshness at={data.refreshedAt} failed={clusters.isError} />}
      />
      <Stack gap={16}>
        <FilterBar onClear={isFiltered ? () => filter({ q: '', label: [] }) : undefined}>
          <SearchFilter
            label="Search clusters"
            value={q}
            onChange={(text) => filter({ q: text, label: wanted })}
          />
          {[...groupBy([...offered], keyOf)].map(([key, labels]) => (
            <SelectFilter
              key={key}
              label={`Label ${key}`}
              any={`Any ${key}`}
              options={labels.map((label) => ({ value: label, label }))}
              value={wanted.find((label) => keyOf(label) === key)}
              onChange={(label) => filter({ q, label: withLabel(key, label) })}
            />
          ))}
        </FilterBar>
        {unread && <Notice tone="warning">{unread} Clusters may be missing, and figures too low.</Notice>}
        {shown.length > 0 ? (
          <ClusterTable
            clusters={shown}
            withLabel={(label) => links.clusters({ q, label: withLabel(keyOf(label), label) })}
          />
        ) : (
          <EmptyState
            icon={isFiltered ? SearchX : Network}
            title={isFiltered ? 'No cluster matches' : 'No clusters'}
          >
            {isFiltered
              ? 'Try fewer words or labels.'
              : 'A cluster appears here when a connection that you may read has one.'}
          </EmptyState>
        )}
      </Stack>
    </>
  );
}
