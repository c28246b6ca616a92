import type { Money } from '#core/api/machines.ts';
import type { Overview, OverviewRow } from '#core/api/overview.ts';
import type { State } from '#core/api/resources.ts';
import type { Usage } from '#core/api/usage.ts';
import { groupBy } from '#core/machines/collections.ts';
import { runningOf } from '#core/machines/cost.ts';
import { NEAR_LIMIT } from '#core/near-limit.ts';
import type { Caller } from '#server/base/access/caller.ts';
import { compareCodes, compareTexts } from '#server/base/compare.ts';
import { filterInSlices, groupInSlices, inSlices } from '#server/base/in-slices.ts';
import { holdsNoSecret, type Redacted } from '#server/base/redaction/redacted.ts';
import type { IndexedResource } from '#server/state/estate/indexed-resource.ts';
import { hasNodes, nodesIn, sumUsage } from '#server/state/usage/totals.ts';
import type { ResourceUsage } from '#server/state/usage/usages.ts';
import type { PoolSources } from '../workloads/other-pools.ts';
import { stalledAmong } from '../workloads/stalls.ts';
import { countResources } from './resource-counts.ts';
import { estateUsage } from './estate-usage.ts';
import { healthOf } from './health.ts';
import { operationsUnderWay } from './operations.ts';
import { indexedFor } from './present.ts';
import type { UsageReadSources } from '../read-sources.ts';
import { lookAtEstate, readableBy, scopeKeyOf } from './visible.ts';
import { countWaitingPods } from './waiting-pods.ts';

type Fullness = Omit<Overview['nearLimit']['items'][number], keyof OverviewRow>;

/** A limit of zero is how people switch a pool off, which is no shortage. */
function nearLimitOf(usage: Usage | undefined): Fullness | undefined {
  if (!usage || usage.unavailable !== undefined) return undefined;
  const near = (unit: Fullness['unit'], used: number, limit = 0): Fullness | undefined =>
    limit > 0 && used / limit >= NEAR_LIMIT ? { used, limit, unit } : undefined;
  return near('vCPU', usage.vcpus, usage.vcpuLimit) ?? near('nodes', usage.nodes, usage.nodeLimit);
}

/** Currencies are never compared, so each has a ranking of its own. The one that most clusters pay in is first. */
async function costsOf(usages: ResourceUsage[]): Promise<Overview['costs']> {
  const sums: (Money & { name: string })[] = [];
  const running = await filterInSlices(usages, hasNodes);
  await inSlices(await groupInSlices(running, ({ cluster }) => cluster), ([name, own]) => {
    for (const money of runningOf(nodesIn(own)).monthly) sums.push({ name, ...money });
  });
  return [...groupBy(sums, ({ currency }) => currency)]
    .map(([currency, clusters]) => ({
      currency,
      amount: clusters.reduce((sum, { amount }) => sum + amount, 0),
      clusters: {
        total: clusters.length,
        items: clusters
          .toSorted((a, b) => b.amount - a.amount || compareTexts(a.name, b.name))
          .map(({ name, amount }) => ({ name, amount })),
      },
    }))
    .toSorted((a, b) => b.clusters.total - a.clusters.total || a.currency.localeCompare(b.currency));
}

interface Figures extends Pick<Overview, 'usage' | 'costs'> {
  /** The fullest first. */
  nearLimit: (Pick<ResourceUsage, 'indexed' | 'cluster'> & { fullness: Fullness })[];
}

async function figuresOf(usages: ResourceUsage[]): Promise<Figures> {
  const nearLimit: Figures['nearLimit'] = [];
  await inSlices(usages, ({ indexed, cluster, usage }) => {
    const fullness = nearLimitOf(usage);
    if (fullness) nearLimit.push({ indexed, cluster, fullness });
  });
  const shareOf = ({ fullness }: Figures['nearLimit'][number]): number => fullness.used / fullness.limit;
  nearLimit.sort((a, b) => shareOf(b) - shareOf(a) || a.cluster.localeCompare(b.cluster));
  return { nearLimit, costs: await costsOf(usages), usage: sumUsage(usages) };
}

const newestFirst = (a: IndexedResource, b: IndexedResource): number =>
  compareCodes(b.stored.status.since ?? '', a.stored.status.since ?? '');

function notReady(
  { estate }: UsageReadSources,
  caller: Caller,
): Record<'failing' | 'changing', IndexedResource[]> {
  const inState = (state: State): IndexedResource[] =>
    estate.listing.select({ state }, readableBy(caller)).resources;
  return {
    failing: inState('failing').toSorted(newestFirst),
    changing: [...inState('pending'), ...inState('deleting')].sort(newestFirst),
  };
}

/** Totals over everything that the caller may read, and the first `rows` of each list. */
export async function overview(
  sources: UsageReadSources & PoolSources,
  caller: Caller,
  rows: number,
): Promise<Redacted<Overview>> {
  const { connections, estate } = sources;
  const looked = await lookAtEstate(sources, caller);
  const [{ usages }, underWay, waitingPods] = await Promise.all([
    estateUsage(sources, caller),
    operationsUnderWay(looked, caller),
    countWaitingPods(sources, caller),
  ]);
  const stalled = await stalledAmong(
    sources,
    underWay.map(({ indexed }) => indexed),
  );
  const scopes = scopeKeyOf(caller);
  const figures = await estate.answers.ask(`figures ${scopes}`, [usages], () => figuresOf(usages));
  // Before the counts, during which a connection may fill: this is what they did not see.
  const health = new Map(looked.map((index) => [index, healthOf(index, caller)]));
  const counted = await countResources(sources, caller);
  const states = await estate.answers.ask(`not ready ${scopes}`, [estate.listing.revision], async () =>
    notReady(sources, caller),
  );
  // A reload may have taken a connection away meanwhile.
  const indexes = looked.filter(({ id }) => connections.has(id));

  const firstOf = <Item, Row>(
    all: Item[],
    present: (item: Item) => Row,
  ): { total: number; items: Row[] } => ({
    total: all.length,
    items: all.slice(0, rows).map(present),
  });
  const rowOf = ({ address, shared, stored }: IndexedResource): OverviewRow => ({
    ...address,
    name: stored.name,
    cluster: estate.clusters.of(address).cluster,
    kindTitle: shared.summary.title,
  });
  function withStatus(indexed: IndexedResource): Overview['failing']['items'][number] {
    const { state, label, message, since } = indexedFor(sources, caller, indexed).status;
    return { ...rowOf(indexed), status: { state, label, message, since } };
  }

  const operations = new Map(underWay.map(({ indexed, operations: [first] }) => [indexed.key, first]));
  const rolling = underWay
    .flatMap(({ indexed }) => estate.indexed(indexed.address) ?? [])
    .sort(
      (a, b) =>
        Number(stalled.has(b.key)) - Number(stalled.has(a.key)) ||
        compareTexts(a.stored.name, b.stored.name) ||
        compareCodes(a.key, b.key),
    );
  const changing = [...rolling, ...states.changing.filter(({ key }) => !operations.has(key))];
  const unknown = [...counted.byKind.values()].reduce((sum, counts) => sum + (counts.unknown ?? 0), 0);

  // Statuses, operations and errors arrive redacted. The rest is names and figures.
  return holdsNoSecret<Overview>({
    resources: counted.resources,
    clusters: counted.clusters,
    connections: indexes.length,
    unhealthy: [...health]
      .filter(([{ id }, { state }]) => state !== 'ok' && connections.has(id))
      .map(([{ id }, each]) => ({ id, health: each, resources: counted.byConnection.get(id) ?? 0 })),
    refreshedAt: indexes.flatMap(({ checkedAt }) => checkedAt?.toISOString() ?? []).toSorted()[0],
    failing: { ...firstOf(states.failing, withStatus), unknown },
    nearLimit: firstOf(figures.nearLimit, ({ indexed, fullness }) => ({ ...rowOf(indexed), ...fullness })),
    changing: {
      ...firstOf(changing, (indexed) => {
        const running = operations.get(indexed.key);
        if (!running) return withStatus(indexed);
        const { title, detail, percent, startedAt } = running;
        const operation = {
          title,
          detail,
          percent,
          startedAt,
          stalled: stalled.has(indexed.key) || undefined,
        };
        return { ...withStatus(indexed), operation };
      }),
      searching: indexes.some((index) => index.operations.hasUnasked(readableBy(caller))),
    },
    waitingPods: { ...waitingPods, clusters: waitingPods.clusters.slice(0, rows) },
    usage: figures.usage,
    costs: figures.costs.map((cost) => ({ ...cost, clusters: firstOf(cost.clusters.items, (item) => item) })),
  });
}
