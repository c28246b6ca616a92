import type { Grouping, SortKey } from '#core/api/resources.ts';
import type { ListGroup } from '#core/api/search.ts';
import type { Usage } from '#core/api/usage.ts';
import { own } from '#core/json.ts';
import { compareTexts } from '#server/base/compare.ts';
import { filterInSlices, mapInSlices } from '#server/base/in-slices.ts';
import type { IndexedResource } from '#server/state/estate/indexed-resource.ts';
import { INDEXED_SORT_KEYS, type IndexedSortKey } from '#server/state/estate/listing.ts';
import type { Criterion, ValueGroup } from '#server/state/estate/order.ts';
import type { UsageReadSources } from '../read-sources.ts';

/** Each is written so that natural order is the order of the figures. */
const FIGURES = {
  nodes: ({ nodes }: Usage) => String(nodes),
  /** By the share of the limit that is in use. Those without a limit come below, by their vCPUs. */
  cpu: ({ vcpus, vcpuLimit }: Usage) =>
    vcpuLimit === undefined
      ? `0 ${Math.round(vcpus)}`
      : `1 ${Math.round(1000 * (vcpuLimit > 0 ? vcpus / vcpuLimit : 1))}`,
  /** Currencies are never converted, so each has its own run. */
  cost: ({ nodes, monthly: [first] }: Usage) =>
    first ? `${first.currency} ${Math.round(100 * first.amount)}` : nodes === 0 ? '0' : undefined,
};

export const SORT_KEYS: SortKey[] = [...INDEXED_SORT_KEYS, 'cluster', 'owner', 'nodes', 'cpu', 'cost'];

export const isIndexed = (key: SortKey): key is IndexedSortKey =>
  INDEXED_SORT_KEYS.some((each) => each === key);

export const isFigure = (key: SortKey): key is keyof typeof FIGURES => Object.hasOwn(FIGURES, key);

export function sortCriterion(
  { estate, usages }: UsageReadSources,
  key: Exclude<SortKey, IndexedSortKey>,
  descending: boolean,
): Criterion {
  function valueOf(indexed: IndexedResource): string | undefined {
    if (key === 'cluster') return estate.clusters.ofIndexed(indexed).cluster;
    if (key === 'owner') return (indexed.stored.owner ?? estate.owners.get(indexed.key))?.tool;
    const usage = usages.known(indexed);
    return usage && usage.unavailable === undefined ? FIGURES[key](usage) : undefined;
  }
  return descending
    ? { name: `-${key}`, valueOf, compare: (a, b) => compareTexts(b, a) }
    : { name: key, valueOf, compare: compareTexts };
}

export function groupCriterion({ estate }: UsageReadSources, grouping: Grouping): Criterion {
  function valueOf(indexed: IndexedResource): string | undefined {
    const { cluster, labels } = estate.clusters.ofIndexed(indexed);
    return grouping === 'cluster' ? cluster : own(labels, grouping.slice('label:'.length));
  }
  return { name: `group ${grouping}`, valueOf, compare: compareTexts };
}

export const groupsOf = (runs: ValueGroup[]): Promise<ListGroup[]> =>
  mapInSlices(runs, async ([name = null, members]) => {
    const failing = await filterInSlices(members, ({ stored }) => stored.status.state === 'failing');
    return { name, total: members.length, failing: failing.length };
  });
