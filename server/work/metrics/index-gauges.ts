import { Registry } from 'prom-client';
import type { State } from '#core/api/resources.ts';
import { inSlices } from '#server/base/in-slices.ts';
import type { Estate } from '#server/state/estate/estate.ts';
import { STATES } from '#server/state/estate/listing.ts';
import { clusterNames, clustersTouchedBy, type Gap } from './clusters.ts';
import { gauge, textOf } from './gauge.ts';

async function countByCluster({ indexes, clusters }: Estate): Promise<Map<string, Map<State, number>>> {
  const counts = new Map(clusterNames(clusters).map((name) => [name, new Map<State, number>()]));
  const places = indexes.flatMap((index) => index.parentIndexes());
  await inSlices(places, ({ shared, resources }) => {
    const sharedCluster = clusters.ofAllAt(shared.place)?.cluster;
    for (const { address, stored } of resources.values()) {
      const cluster = sharedCluster ?? clusters.of(address).cluster;
      const byState = counts.get(cluster) ?? new Map<State, number>();
      const { state } = stored.status;
      counts.set(cluster, byState.set(state, (byState.get(state) ?? 0) + 1));
    }
  });
  return counts;
}

/** What the index holds now. */
export async function indexGauges({ estate }: { estate: Estate }): Promise<string> {
  const registry = new Registry();
  const up = gauge(
    registry,
    'fleetform_connection_up',
    ['connection'],
    '1 if the last refresh read anything. 0 if not, or until the first has ended.',
  );
  const age = gauge(
    registry,
    'fleetform_index_age_seconds',
    ['connection'],
    'Time since the start of the last refresh that read anything. Absent until there is one.',
  );
  const gapCount = gauge(
    registry,
    'fleetform_index_gaps',
    ['connection'],
    'Kinds and parents that the index could not read, or 1 for the whole connection.',
  );
  const resources = gauge(
    registry,
    'fleetform_cluster_resources',
    ['cluster', 'state'],
    'Resources in the index.',
  );
  const complete = gauge(
    registry,
    'fleetform_cluster_resources_complete',
    ['cluster'],
    '0 if a gap in the index may leave resources out, or counted as they last were.',
  );

  const incomplete = new Set<string>();
  for (const index of estate.indexes) {
    const { id: connection, checkedAt, refreshedAt } = index;
    const gaps: Gap[] = checkedAt ? index.errors() : [{ connection }];
    up.set({ connection }, Number(checkedAt !== undefined && index.reachable));
    if (refreshedAt) age.set({ connection }, Math.max(0, Date.now() - refreshedAt.getTime()) / 1000);
    gapCount.set({ connection }, gaps.length);
    for (const gap of gaps) for (const name of clustersTouchedBy(estate.clusters, gap)) incomplete.add(name);
  }
  await inSlices(await countByCluster(estate), ([cluster, byState]) => {
    for (const state of STATES) resources.set({ cluster, state }, byState.get(state) ?? 0);
    complete.set({ cluster }, Number(!incomplete.has(cluster)));
  });
  return textOf(registry);
}
