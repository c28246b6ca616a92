import type { CostBreakdown, CostGroup, CostGrouping } from '#core/api/costs.ts';
import { own } from '#core/json.ts';
import { unique } from '#core/machines/collections.ts';
import { costOf, runningOf } from '#core/machines/cost.ts';
import type { Caller } from '#server/base/access/caller.ts';
import { collator } from '#server/base/compare.ts';
import { csvHeader, csvLines } from '#server/base/csv.ts';
import { groupInSlices, inSlices, mapInSlices } from '#server/base/in-slices.ts';
import type { Placement } from '#server/state/clusters/clusters.ts';
import { nodesIn, sumUsage } from '#server/state/usage/totals.ts';
import type { ResourceUsage } from '#server/state/usage/usages.ts';
import type { UsageReadSources } from '../read-sources.ts';
import { selectUsage, type CostFilter } from './filter.ts';
import { amountIn } from '#core/machines/money.ts';

const CAPACITIES = [
  ['on-demand', 'On-demand'],
  ['spot', 'Spot'],
] as const;

type Members = [id: string | null, title: string, usages: ResourceUsage[]];

function groupOf([id, title, usages]: Members): CostGroup {
  const spot = nodesIn(usages).filter(({ capacity }) => capacity === 'spot');
  return { id, title, ...sumUsage(usages), spotMonthly: runningOf(spot).monthly };
}

async function split(
  { estate }: UsageReadSources,
  usages: ResourceUsage[],
  by: CostGrouping,
): Promise<Members[]> {
  if (by === 'capacity') {
    const running = usages.filter(({ nodes }) => nodes.length > 0);
    return CAPACITIES.map(([id, title]) => {
      const parts = running.map((each) => ({
        ...each,
        nodes: each.nodes.filter(({ capacity }) => capacity === id),
      }));
      return [id, title, parts];
    });
  }
  if (by === 'provider')
    return [...(await groupInSlices(usages, ({ provider }) => provider))].map(([{ id, title }, members]) => [
      id,
      title,
      members,
    ]);
  if (by === 'cluster')
    return [...(await groupInSlices(usages, ({ cluster }) => cluster))].map(([name, members]) => [
      name,
      name,
      members,
    ]);
  const key = by.slice('label:'.length);
  return [
    ...(await groupInSlices(usages, ({ indexed }) => own(estate.clusters.ofIndexed(indexed).labels, key))),
  ].map(([value, members]) => [value ?? null, value ?? `No ${key} label`, members]);
}

/** A month of the running nodes that the caller may see, split into groups that add up to the total. */
export async function costBreakdown(
  sources: UsageReadSources,
  caller: Caller,
  { by, ...filter }: CostFilter & { by: CostGrouping },
): Promise<CostBreakdown> {
  const { usages, incomplete, refreshedAt } = await selectUsage(sources, caller, filter);
  const placements = new Set<Placement>();
  await inSlices(usages, ({ indexed }) => placements.add(sources.estate.clusters.ofIndexed(indexed)));
  const labelKeys = [...placements].flatMap(({ labels }) => Object.keys(labels));
  const items = await mapInSlices(await split(sources, usages, by), groupOf);
  return {
    total: groupOf([null, 'Total', usages]),
    items: items.sort((a, b) => collator.compare(a.title, b.title)),
    labelKeys: unique(labelKeys).toSorted(),
    sources: costOf(nodesIn(usages)).sources,
    incomplete,
    refreshedAt,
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
