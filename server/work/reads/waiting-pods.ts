import { setTimeout as sleep } from 'node:timers/promises';
import { NO_PARENT } from '#core/address.ts';
import type { Overview } from '#core/api/overview.ts';
import { canRead, type Caller } from '#server/base/access/caller.ts';
import type { ReadSources } from './sources.ts';

/** After this long the overview goes without a slow cluster's count. */
const PATIENCE_MS = 2000;

/** How many pods wait for a node, in each cluster whose pods the caller may see. */
export async function countWaitingPods(
  { connections, estate }: ReadSources,
  caller: Caller,
): Promise<Overview['waitingPods']> {
  const late = sleep(PATIENCE_MS, undefined, { ref: false });
  const asked = connections.all.flatMap(({ id, adapter }) =>
    adapter.pods && canRead(caller, { connection: id })
      ? { id, count: adapter.pods.countWaiting().catch(() => undefined) }
      : [],
  );
  const counts = await Promise.all(
    asked.map(async ({ id, count }) => ({
      cluster: estate.clusters.of({ connection: id, kind: '', parent: NO_PARENT }).cluster,
      found: await Promise.race([count, late]),
    })),
  );
  const clusters = counts
    .map(({ cluster, found }) => ({ name: cluster, pods: found?.count ?? 0 }))
    .filter(({ pods }) => pods > 0)
    .toSorted((a, b) => b.pods - a.pods);
  return {
    total: clusters.reduce((sum, { pods }) => sum + pods, 0),
    clusters,
    read: counts.filter(({ found }) => found && !found.isPartial).length,
    unread: counts.filter(({ found }) => !found || found.isPartial).length,
  };
}
