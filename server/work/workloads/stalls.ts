import { hasStalled } from '#core/scheduling/stalls.ts';
import { waitAtMost } from '#providers/kit/wait.ts';
import type { IndexedResource } from '#server/state/estate/indexed-resource.ts';
import type { PoolSources } from './other-pools.ts';
import { readRollout } from './rollout.ts';

/** After this long a page goes without a slow cluster's verdict, which its next refresh will have. */
const MAX_WAIT_MS = 1000;

/** The keys of the resources whose rollout is known to have stalled. */
export async function stalledAmong(sources: PoolSources, rolling: IndexedResource[]): Promise<Set<string>> {
  const stalled = new Set<string>();
  const reads = rolling.map(async ({ key, address, stored }) => {
    const { items } = await readRollout(sources, address, await sources.connections.kind(address), stored);
    if (hasStalled(items)) stalled.add(key);
  });
  await waitAtMost(MAX_WAIT_MS, Promise.allSettled(reads));
  return stalled;
}
