import { Stack } from '@mantine/core';
import { History, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { HistoryEntry } from '#core/api/history.ts';
import { useClusters } from '#src/api/clusters.ts';
import { findKind } from '#src/api/estate.ts';
import { useHistory } from '#src/api/history.ts';
import { itemsOf } from '#src/api/lists.ts';
import { REFRESH_INTERVAL, useConnections, useRead } from '#src/api/queries.ts';
import { links } from '#src/app/links.ts';
import { useSearchState } from '#src/app/searchState.ts';
import { ClusterLink } from '#src/components/clusters/ClusterLink.tsx';
import { Timeline } from '#src/components/history/Timeline.tsx';
import { actionTitle, OUTCOMES } from '#src/components/history/words.ts';
import { KindFilters } from '#src/components/list/ResourceFilters.tsx';
import { CsvButton } from '#src/components/ui/CsvButton.tsx';
import { EmptyState } from '#src/components/ui/EmptyState.tsx';
import { DayFilter, FilterBar, SearchFilter, SelectFilter } from '#src/components/ui/Filters.tsx';
import { Freshness } from '#src/components/ui/Freshness.tsx';
import { PageHeader } from '#src/components/ui/PageHeader.tsx';

const KEYS = ['q', 'cluster', 'connection', 'kind', 'actor', 'action', 'outcome', 'since', 'until'] as const;
const OUTCOME_OPTIONS = Object.entries(OUTCOMES).map(([value, { label }]) => ({ value, label }));

/** A moment of a day in the user's own time zone. What is no day is left for the gateway to explain. */
function momentOf(day: string | undefined, time: string): string | undefined {
  const moment = new Date(`${day}T${time}`);
  return Number.isNaN(moment.getTime()) ? day : moment.toISOString();
}

export function ActivityPage(): ReactNode {
  const [filters, setFilters] = useSearchState(KEYS);
  const query = {
    ...filters,
    since: momentOf(filters.since, '00:00'),
    until: momentOf(filters.until, '23:59:59.999'),
  };
  const history = useHistory('history', query);
  const everyone = useRead('history/actors', {}, { refetchInterval: 4 * REFRESH_INTERVAL });
  const connections = useConnections().data?.items ?? [];
  const clusters = useClusters().data?.items.map(({ name }) => ({ value: name, label: name })) ?? [];

  const entries = itemsOf(history.data);
  // Someone's first entry may be on the page before they are in the list of everyone.
  const actors = [...(everyone.data?.items ?? []), ...entries.flatMap(({ actor }) => actor ?? [])].map(
    (actor) => ({ value: actor, label: actor }),
  );
  const actions = ['create', 'update', 'delete', ...entries.map(({ action }) => action)];
  const filtered = KEYS.some((key) => filters[key]);
  const bind = (key: (typeof KEYS)[number]) => ({
    value: filters[key],
    onChange: (value: string) => setFilters({ [key]: value }),
  });

  const subjectOf = ({ resource, cluster }: HistoryEntry): ReactNode => (
    <>
      <Link className="ff-link" to={links.detail(resource, 'history')}>
        {resource.name}
      </Link>{' '}
      ({findKind(connections, resource)?.title ?? resource.kind} in{' '}
      {cluster ? <ClusterLink name={cluster} /> : resource.connection})
    </>
  );

  return (
    <>
      <PageHeader
        title="Activity"
        actions={
          <>
            <Freshness at={history.dataUpdatedAt} failed={history.isError} />
            <CsvButton path="history.csv" query={query} fileName="fleetform-activity.csv" />
          </>
        }
      />
      <Stack gap={24}>
        <FilterBar
          onClear={filtered ? () => setFilters(Object.fromEntries(KEYS.map((key) => [key, '']))) : undefined}
        >
          <SearchFilter label="Search activity" {...bind('q')} />
          <SelectFilter label="Cluster" any="All clusters" options={clusters} {...bind('cluster')} />
          <KindFilters connections={connections} scope={filters} onChange={setFilters} />
          <SelectFilter label="Who" any="Anyone" options={actors} {...bind('actor')} />
          <SelectFilter
            label="Action"
            any="Any action"
            options={actions.map((value) => ({ value, label: actionTitle(value) }))}
            {...bind('action')}
          />
          <SelectFilter label="Outcome" any="Any outcome" options={OUTCOME_OPTIONS} {...bind('outcome')} />
          <DayFilter label="From" {...bind('since')} />
          <DayFilter label="To" {...bind('until')} />
        </FilterBar>
        <Timeline
          history={history}
          subjectOf={subjectOf}
          empty={
            <EmptyState
              icon={filtered ? SearchX : History}
              title={filtered ? 'No activity matches' : 'No activity yet'}
            >
              {filtered
                ? 'Try fewer filters, or a longer period.'
                : 'Every write and action will be recorded here, with changes made in other tools.'}
            </EmptyState>
          }
        />
      </Stack>
    </>
  );
}
