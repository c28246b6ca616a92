import { Box, Group, Stack } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { Coins } from 'lucide-react';
import type { ReactNode } from 'react';
import { BUSY_REFRESH_INTERVAL, useRead } from '#src/api/queries.ts';
import { useSearchState } from '#src/app/searchState.ts';
import { TakeEverywhere } from '#src/components/bulk/TakeEverywhere.tsx';
import { Breakdown } from '#src/components/costs/Breakdown.tsx';
import { CostFilters } from '#src/components/costs/CostFilters.tsx';
import { SavingList } from '#src/components/costs/SavingList.tsx';
import { Totals } from '#src/components/costs/Totals.tsx';
import { CsvButton } from '#src/components/ui/CsvButton.tsx';
import { EmptyState } from '#src/components/ui/EmptyState.tsx';
import { ErrorState } from '#src/components/ui/ErrorState.tsx';
import { Freshness } from '#src/components/ui/Freshness.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import { PageHeader } from '#src/components/ui/PageHeader.tsx';
import { Section } from '#src/components/ui/Section.tsx';
import { Segments } from '#src/components/ui/Segments.tsx';

const KEYS = ['by', 'days', 'savings', 'cluster', 'label', 'provider'] as const;
const GROUPING = /^(cluster|provider|capacity|label:.+)$/;
const MOST_SAVINGS = 200;
const PERIODS = [
  { value: '30', label: '30 days' },
  { value: '90', label: '90 days' },
  { value: '365', label: 'A year' },
];

/** Under the gateway's half minute of interest, so that it keeps the nodes fresh while the page is open. */
const paceWhile = (isBusy: unknown): number => (isBusy ? BUSY_REFRESH_INTERVAL : 25_000);

export function CostsPage(): ReactNode {
  const [{ by: grouping = '', days: period, savings: shown, ...filter }, setView] = useSearchState(KEYS);
  const by = GROUPING.test(grouping) ? grouping : 'cluster';
  const days = PERIODS.find(({ value }) => value === period)?.value ?? '30';
  const showsAll = shown === 'all';

  const costs = useRead(
    'costs/breakdown',
    { ...filter, by },
    {
      placeholderData: keepPreviousData,
      refetchInterval: ({ state }) => paceWhile(state.data?.total.pending),
    },
  );
  const trend = useRead(
    'costs/trend',
    { ...filter, days },
    {
      placeholderData: keepPreviousData,
      refetchInterval: ({ state }) => (state.data?.sampling ? BUSY_REFRESH_INTERVAL : 10 * 60_000),
    },
  );
  const savings = useRead(
    'savings',
    { ...filter, limit: showsAll ? MOST_SAVINGS : 5 },
    {
      placeholderData: keepPreviousData,
      refetchInterval: ({ state }) => paceWhile(state.data?.pending),
    },
  );

  const { data } = costs;
  return (
    <>
      <PageHeader
        title="Costs"
        description="A month of the nodes that run now, at list prices."
        actions={
          <>
            <Freshness at={data?.refreshedAt} failed={costs.isError} />
            <CsvButton path="costs.csv" query={{ ...filter, by }} fileName="fleetform-costs.csv" />
          </>
        }
      />
      <Stack gap={32}>
        <Stack component="section" gap={16}>
          <h2 className="ff-visually-hidden">Total and trend</h2>
          <Group justify="space-between" gap={8}>
            <Box flex="1 1 340px">
              <CostFilters filter={filter} onChange={setView} />
            </Box>
            <Segments
              label="Trend"
              value={days}
              options={PERIODS}
              onChange={(value) => setView({ days: value })}
            />
          </Group>
          {data && <Totals costs={data} trend={trend} />}
          {!data &&
            (costs.error ? <ErrorState error={costs.error} onRetry={costs.refetch} /> : <Loading rows={6} />)}
          {data?.total.nodes === 0 && data.total.pending === 0 && (
            <EmptyState icon={Coins} title="No running node was found">
              Costs come from the nodes that the providers report for the resources that you may see.
            </EmptyState>
          )}
        </Stack>
        {data && data.total.nodes > 0 && (
          <>
            <Section
              title="Ways to save"
              aside={savings.data?.items.some(({ denied }) => !denied) && <TakeEverywhere filter={filter} />}
            >
              {savings.data ? (
                <SavingList
                  savings={savings.data}
                  showsAll={showsAll}
                  onShowAll={(all) => setView({ savings: all ? 'all' : '' })}
                />
              ) : savings.error ? (
                <ErrorState error={savings.error} onRetry={savings.refetch} />
              ) : (
                <Loading rows={5} />
              )}
            </Section>
            <Breakdown
              costs={data}
              by={by}
              isBehind={costs.isPlaceholderData}
              onGroup={(value) => setView({ by: value })}
            />
          </>
        )}
      </Stack>
    </>
  );
}
