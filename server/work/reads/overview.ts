import type { Overview, OverviewRow } from '#core/api/overview.ts';
import type { State } from '#core/api/resources.ts';
import type { Usage } from '#core/api/usage.ts';
import { groupBy } from '#core/machines/collections.ts';
import { runningOf } from '#core/machines/cost.ts';
import { NEAR_LIMIT } from '#core/near-limit.ts';
import { canRead, type Caller } from '#server/base/access/caller.ts';
import { holdsNoSecret, type Redacted } from '#server/base/redaction/redacted.ts';
import type { IndexedResource } from '#server/state/estate/indexed-resource.ts';
import { totalUsage } from '#server/state/usage/totals.ts';
import type { ResourceUsage } from '#server/state/usage/usages.ts';
import type { PoolSources } from '../workloads/other-pools.ts';
import { stalledAmong } from '../workloads/stalls.ts';
import { estateUsage } from './estate-usage.ts';
import { healthOf } from './health.ts';
import { operationsUnderWay } from './operations.ts';
import { resourceFor } from './present.ts';
import type { UsageReadSources } from './sources.ts';
import { lookAtEstate } from './visible.ts';
import { countWaitingPods } from './waiting-pods.ts';

type Fullness = Omit<Overview['nearLimit']['items'][number], keyof OverviewRow>;

/** A limit of zero is how people switch a pool off, which is no shortage. */
function nearLimitOf(usage: Usage | undefined): Fullness | undefined {
  if (!usage || usage.unavailable !== undefined) return undefined;
  const limits: Fullness[] = [
    { used: usage.vcpus, limit: usage.vcpuLimit ?? 0, unit: 'vCPU' },
    { used: usage.nodes, limit: usage.nodeLimit ?? 0, unit: 'nodes' },
  ];
  return limits.find(({ used, limit }) => limit > 0 && used / limit >= NEAR_LIMIT);
}

/** Currencies are never compared, so each has a ranking of its own. The one that most clusters pay in is first. */
function costsOf(usages: ResourceUsage[], rows: number): Overview['costs'] {
  const sums = [...groupBy(usages, ({ cluster }) => cluster)].flatMap(([name, own]) =>
    runningOf(own.flatMap(({ nodes }) => nodes)).monthly.map((money) => ({ name, ...money })),
  );
  return [...groupBy(sums, ({ currency }) => currency)]
    .map(([currency, clusters]) => ({
      currency,
      amount: clusters.reduce((sum, { amount }) => sum + amount, 0),
      clusters: {
        total: clusters.length,
        items: clusters
          .toSorted((a, b) => b.amount - a.amount)
          .slice(0, rows)
          .map(({ name, amount }) => ({ name, amount })),
      },
    }))
    .toSorted((a, b) => b.clusters.total - a.clusters.total || a.currency.localeCompare(b.currency));
}

const newestFirst = (a: IndexedResource, b: IndexedResource): number =>
  (b.stored.status.since ?? '').localeCompare(a.stored.status.since ?? '');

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
  // A reload may have taken a connection away meanwhile.
  const indexes = looked.filter(({ id }) => connections.has(id));
  const { resources } = estate.listing.select({}, (address) => canRead(caller, address));
  const byConnection = groupBy(resources, ({ address }) => address.connection);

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
    const { address, shared, stored } = indexed;
    const { state, label, message, since } = resourceFor(
      sources,
      caller,
      address,
      shared.schema,
      stored,
    ).status;
    return { ...rowOf(indexed), status: { state, label, message, since } };
  }
  const inState = (...states: State[]): IndexedResource[] =>
    resources.filter(({ stored }) => states.includes(stored.status.state)).toSorted(newestFirst);

  const operations = new Map(underWay.map(({ indexed, operations: [first] }) => [indexed.key, first]));
  const changing = new Set([
    ...resources.filter(({ key }) => stalled.has(key)),
    ...resources.filter(({ key }) => operations.has(key)),
    ...inState('pending', 'deleting'),
  ]);
  const nearLimit = usages
    .flatMap(({ indexed, usage }) => {
      const fullness = nearLimitOf(usage);
      return fullness ? { ...rowOf(indexed), ...fullness } : [];
    })
    .toSorted((a, b) => b.used / b.limit - a.used / a.limit || a.cluster.localeCompare(b.cluster));

  // Statuses, operations and errors arrive redacted. The rest is names and figures.
  return holdsNoSecret<Overview>({
    resources: resources.length,
    clusters: new Set(resources.map(({ address }) => estate.clusters.of(address).cluster)).size,
    connections: indexes.length,
    unhealthy: indexes
      .map((index) => ({
        id: index.id,
        health: healthOf(index, caller),
        resources: byConnection.get(index.id)?.length ?? 0,
      }))
      .filter(({ health }) => health.state !== 'ok'),
    refreshedAt: indexes.flatMap(({ checkedAt }) => checkedAt?.toISOString() ?? []).toSorted()[0],
    failing: { ...firstOf(inState('failing'), withStatus), unknown: inState('unknown').length },
    nearLimit: firstOf(nearLimit, (row) => row),
    changing: {
      ...firstOf([...changing], (indexed) => {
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
      searching: indexes.some((index) =>
        index.operations.unasked().some((address) => canRead(caller, address)),
      ),
    },
    waitingPods: { ...waitingPods, clusters: waitingPods.clusters.slice(0, rows) },
    usage: totalUsage(usages),
    costs: costsOf(usages, rows),
  });
}
