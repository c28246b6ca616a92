import { NO_PARENT } from '#core/address.ts';
import type { Overview } from '#core/api/overview.ts';
import { waitAtMost } from '#providers/kit/wait.ts';
import { canRead, type Caller } from '#server/base/access/caller.ts';
import type { ReadSources } from '../read-sources.ts';

/** After this long the overview goes without a slow cluster's count. */
const MAX_WAIT_MS = 2000;

/** How many pods wait for a node, in each cluster whose pods the caller may see. */
export async function countWaitingPods(
  { connections, estate }: ReadSources,
  caller: Caller,
): Promise<Overview['waitingPods']> {
  const asked = connections.all.flatMap(({ id, adapter: { pods } }) =>
    pods && canRead(caller, { connection: id }) ? { id, pods } : [],
  );
  const counts = await Promise.all(
    asked.map(async ({ id, pods }) => ({
      cluster: estate.clusters.of({ connection: id, kind: '', parent: NO_PARENT }).cluster,
      found: await waitAtMost(MAX_WAIT_MS, pods.countWaiting()).catch(() => undefined),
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
