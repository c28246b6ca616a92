import { addressPath } from '#core/address.ts';
import type { Cluster as ClusterAnswer, ClusterList, ClusterSummary } from '#core/api/clusters.ts';
import { groupBy } from '#core/machines/collections.ts';
import type { Caller } from '#server/base/access/caller.ts';
import { touches } from '#server/base/access/scopes.ts';
import { notFound } from '#server/base/gateway-error.ts';
import { groupInSlices, inSlices } from '#server/base/in-slices.ts';
import { holdsNoSecret, type Redacted } from '#server/base/redaction/redacted.ts';
import type { Cluster } from '#server/state/clusters/clusters.ts';
import type { ConnectionIndex } from '#server/state/estate/connection-index.ts';
import { totalUsage } from '#server/state/usage/totals.ts';
import type { ResourceUsage } from '#server/state/usage/usages.ts';
import { viewOf } from './cluster-view.ts';
import { listedUsage } from './estate-usage.ts';
import type { PoolSources } from '../workloads/other-pools.ts';
import { stalledAmong } from '../workloads/stalls.ts';
import { operationsUnderWay } from './operations.ts';
import { indexedFor } from './present.ts';
import { briefOf } from './relations.ts';
import type { UsageReadSources } from '../read-sources.ts';
import { lookAtEstate, byPlacement, readableBy, stalestRead, visibleErrors } from './visible.ts';

/** For each table of a cluster's page. The list of resources has the rest. */
const MOST_SHOWN = 100;

type Gaps = Pick<ClusterList, 'errors' | 'loading'>;

const gapsIn = (indexes: ConnectionIndex[], caller: Caller): Gaps => ({
  errors: indexes.flatMap((index) => visibleErrors(index, caller)),
  loading: indexes.filter(({ checkedAt }) => !checkedAt).map(({ id }) => id),
});

/** Until its kind has been read, a resource may be a pool. */
const isPool = ({ kind }: ResourceUsage): boolean => !kind || kind.machines !== undefined;

function limitsOf(usages: ResourceUsage[]): ClusterSummary['limits'] {
  const read = usages
    .filter(isPool)
    .flatMap(({ usage }) => (usage && usage.unavailable === undefined ? usage : []));
  const limited = read.filter(({ vcpuLimit }) => vcpuLimit !== undefined);
  return {
    nodes: limited.reduce((sum, { nodes }) => sum + nodes, 0),
    vcpus: limited.reduce((sum, { vcpus }) => sum + vcpus, 0),
    vcpuLimit: limited.reduce((sum, { vcpuLimit = 0 }) => sum + vcpuLimit, 0),
    pools: limited.length,
    poolsWithout: read.length - limited.length,
  };
}

function summarise(
  sources: UsageReadSources,
  caller: Caller,
  cluster: Cluster,
  usages: ResourceUsage[],
  gaps: Gaps,
): ClusterSummary | undefined {
  const resources = usages.map(({ indexed }) => indexed);
  const view = viewOf(sources, caller, cluster, resources);
  if (!view) return undefined;
  const errors = gaps.errors.filter((error) => cluster.scopes.some((scope) => touches(scope, error)));
  const loading = gaps.loading.filter((connection) =>
    cluster.scopes.some((scope) => touches(scope, { connection })),
  );
  const usage = totalUsage(usages);
  const byState = groupBy(resources, ({ stored }) => stored.status.state);
  return {
    name: cluster.name,
    ...view,
    resources: resources.length,
    nodes: usage.nodes,
    complete: errors.length + loading.length + usage.unread + usage.pending === 0,
    states: Object.fromEntries([...byState].map(([state, { length }]) => [state, length])),
    usage,
    limits: limitsOf(usages),
    errors,
    loading,
  };
}

/** What runs under each resource of one cluster that the caller may read. */
function usagesIn(
  { estate, usages }: UsageReadSources,
  caller: Caller,
  name: string,
): Promise<ResourceUsage[]> {
  const within = byPlacement(estate.clusters, ({ cluster }) => cluster === name);
  return usages.of(estate.listing.select({ within }, readableBy(caller)).resources);
}

export async function listClusters(
  sources: UsageReadSources,
  caller: Caller,
): Promise<Redacted<ClusterList>> {
  const indexes = await lookAtEstate(sources, caller);
  const refreshedAt = stalestRead(indexes);
  const byCluster = await groupInSlices(await listedUsage(sources, caller), ({ cluster }) => cluster);
  const gaps = gapsIn(indexes, caller);
  const items: ClusterSummary[] = [];
  await inSlices(sources.estate.clusters.all(), (cluster) => {
    const summary = summarise(sources, caller, cluster, byCluster.get(cluster.name) ?? [], gaps);
    if (summary) items.push(summary);
  });
  return holdsNoSecret({ items, ...gaps, refreshedAt });
}

export async function readCluster(
  sources: UsageReadSources & PoolSources,
  caller: Caller,
  name: string,
): Promise<Redacted<ClusterAnswer>> {
  const indexes = await lookAtEstate(sources, caller);
  const cluster = sources.estate.clusters.find(name);
  const refreshedAt = stalestRead(
    indexes.filter(({ id }) => cluster?.scopes.some((scope) => touches(scope, { connection: id }))),
  );
  const usages = cluster ? await usagesIn(sources, caller, cluster.name) : [];
  const gaps = gapsIn(indexes, caller);
  const summary = cluster && summarise(sources, caller, cluster, usages, gaps);
  if (!summary) {
    const unread = new Set([...gaps.errors.map(({ connection }) => connection), ...gaps.loading]);
    const doubt = unread.size > 0 ? ` It may be in what could not be read: ${[...unread].join(', ')}.` : '';
    throw notFound(`There is no cluster "${name}" that you may see.${doubt}`);
  }

  const some = (all: ResourceUsage[]): ClusterAnswer['pools'] => ({
    total: all.length,
    items: all.slice(0, MOST_SHOWN).map(({ indexed, usage }) => {
      const { owner } = indexedFor(sources, caller, indexed);
      return { ...briefOf(sources, caller, indexed), owner, usage };
    }),
  });
  const inState = (...states: string[]): ResourceUsage[] =>
    usages.filter(({ indexed }) => states.includes(indexed.stored.status.state));
  const serving = indexes.filter(({ id }) => usages.some(({ indexed }) => indexed.address.connection === id));
  const underWay = await operationsUnderWay(serving, caller);
  const operations = new Map(underWay.map(({ indexed, operations: [first] }) => [indexed.key, first]));
  const rolling = inState('ready').filter(({ indexed }) => operations.has(indexed.key));
  const notReady = some([...inState('failing'), ...inState('pending', 'deleting'), ...rolling]);
  const stalled = await stalledAmong(
    sources,
    rolling.map(({ indexed }) => indexed),
  );
  for (const item of notReady.items) {
    const operation = item.status.state === 'ready' && operations.get(addressPath(item));
    if (operation) item.status = { state: 'pending', label: operation.title, message: operation.detail };
    if (operation && stalled.has(addressPath(item)))
      item.status = {
        state: 'unknown',
        label: 'Stalled',
        message: `${operation.title}: ${operation.detail}. The rest are held.`,
      };
  }
  return holdsNoSecret({
    ...summary,
    pools: some(usages.filter(isPool).toSorted((a, b) => (b.usage?.vcpus ?? 0) - (a.usage?.vcpus ?? 0))),
    others: some(usages.filter((each) => !isPool(each))),
    notReady,
    refreshedAt,
  });
}
