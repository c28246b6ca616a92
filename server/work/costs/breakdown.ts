import type { CostBreakdown, CostGroup, CostGrouping } from '#core/api/costs.ts';
import { own } from '#core/json.ts';
import { groupBy, unique } from '#core/machines/collections.ts';
import { costOf, runningOf } from '#core/machines/cost.ts';
import type { Caller } from '#server/base/access/caller.ts';
import { csvHeader, csvLines } from '#server/base/csv.ts';
import { totalUsage } from '#server/state/usage/totals.ts';
import type { ResourceUsage } from '#server/state/usage/usages.ts';
import type { UsageReadSources } from '../reads/sources.ts';
import { selectUsage, type CostFilter } from './filter.ts';
import { amountIn } from '#core/machines/money.ts';

const CAPACITIES = [
  ['on-demand', 'On-demand'],
  ['spot', 'Spot'],
] as const;

function groupOf(id: string | null, title: string, usages: ResourceUsage[]): CostGroup {
  const spot = usages.flatMap(({ nodes }) => nodes.filter(({ capacity }) => capacity === 'spot'));
  return { id, title, ...totalUsage(usages), spotMonthly: runningOf(spot).monthly };
}

function groupsOf({ estate }: UsageReadSources, usages: ResourceUsage[], by: CostGrouping): CostGroup[] {
  if (by === 'capacity') {
    const running = usages.filter(({ nodes }) => nodes.length > 0);
    return CAPACITIES.map(([id, title]) => {
      const parts = running.map((each) => ({
        ...each,
        nodes: each.nodes.filter(({ capacity }) => capacity === id),
      }));
      return groupOf(id, title, parts);
    });
  }
  if (by === 'provider') {
    return [...groupBy(usages, ({ provider }) => provider)].map(([{ id, title }, members]) =>
      groupOf(id, title, members),
    );
  }
  if (by === 'cluster') {
    return [...groupBy(usages, ({ cluster }) => cluster)].map(([name, members]) =>
      groupOf(name, name, members),
    );
  }
  const key = by.slice('label:'.length);
  return [...groupBy(usages, ({ indexed }) => own(estate.clusters.of(indexed.address).labels, key))].map(
    ([value, members]) => groupOf(value ?? null, value ?? `No ${key} label`, members),
  );
}

/** A month of the running nodes that the caller may see, split into groups that add up to the total. */
export async function costBreakdown(
  sources: UsageReadSources,
  caller: Caller,
  { by, ...filter }: CostFilter & { by: CostGrouping },
): Promise<CostBreakdown> {
  const { usages, incomplete } = await selectUsage(sources, caller, filter);
  const labelKeys = usages.flatMap(({ indexed }) =>
    Object.keys(sources.estate.clusters.of(indexed.address).labels),
  );
  return {
    total: groupOf(null, 'Total', usages),
    items: groupsOf(sources, usages, by).toSorted((a, b) =>
      a.title.localeCompare(b.title, 'en', { numeric: true }),
    ),
    labelKeys: unique(labelKeys).toSorted(),
    sources: costOf(usages.flatMap(({ nodes }) => nodes)).sources,
    incomplete,
  };
}

/** One row for each group, with columns of its own for each currency, so that any column can be summed. */
export function breakdownCsv({ total, items, incomplete }: CostBreakdown, by: CostGrouping): string {
  const money = total.monthly.flatMap(({ currency }): [string, (group: CostGroup) => string][] => [
    [`monthly_${currency}`, ({ monthly }) => amountIn(monthly, currency).toFixed(2)],
    [`spot_monthly_${currency}`, ({ spotMonthly }) => amountIn(spotMonthly, currency).toFixed(2)],
  ]);
  const columns: [string, (group: CostGroup) => string | number][] = [
    [by, ({ title }) => title],
    ...money,
    ['nodes', ({ nodes }) => nodes],
    ['spot_nodes', ({ spotNodes }) => spotNodes],
    ['vcpus', ({ vcpus }) => vcpus],
    ['nodes_with_estimated_price', ({ estimatedNodes }) => estimatedNodes],
    ['nodes_without_price', ({ unpricedNodes }) => unpricedNodes],
    ['resources_not_read', ({ unread, pending }) => unread + pending],
    ['resources_without_node_reports', ({ unreported }) => unreported],
    ['connections_not_read_in_full', () => incomplete.join(' ')],
  ];
  const rows = items.map((group) => columns.map(([, cell]) => String(cell(group))));
  return csvHeader(columns.map(([name]) => name)) + csvLines(rows);
}
