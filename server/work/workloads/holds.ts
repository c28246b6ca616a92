import type { Address } from '#core/address.ts';
import { heldNodes } from '#core/scheduling/holds.ts';
import type { Demands } from '#core/scheduling/pods.ts';
import { fatesOf, type Fate, type PoolChange } from '#core/scheduling/stranding.ts';
import { poolsIn, type JudgedPool, type PoolSources } from './other-pools.ts';
import { closedReason } from './pools.ts';
import type { Running } from './running.ts';

/** What holds each of a pool's nodes, by the node's name. */
export function holdsAfter(
  { nodes, before, after }: PoolChange<Address>,
  fates: Fate<Address>[],
): Map<string, string> {
  const stranded = new Set<Demands>(
    fates.filter(({ outcome }) => outcome === 'stranded').map(({ demands }) => demands),
  );
  return heldNodes({
    pool: after?.pool,
    isKarpenter: before.pool.offer.karpenter !== undefined,
    nodes,
    isStranded: ({ demands }) => stranded.has(demands),
    now: Date.now(),
  });
}

/** The same for nodes of the cluster's own pools, which stay as they are defined. */
export async function holdsUnder(
  sources: PoolSources,
  running: Running,
  leaving: ReadonlySet<string>,
): Promise<Map<string, string>> {
  const { cluster } = running;
  const holds = new Map<string, string>();
  for (const [kind, { address, stored }] of (await sources.pools.indexedIn(cluster)).pools) {
    if (address.connection !== cluster.connection) continue;
    const nodes = (await kind.nodes?.(stored))?.items ?? [];
    if (!nodes.some(({ name }) => leaving.has(name))) continue;
    const open = await sources.pools.open(kind, address, stored, running, closedReason(stored));
    const fit = await open.fitOf(stored.document);
    // Another vendor is asked only if some pod has to move.
    const others = async (): Promise<JudgedPool[]> =>
      (await poolsIn(sources, cluster, running, { except: { address, fit } })).items;
    const change = { nodes: running.on(nodes), before: fit, after: fit, leaving, others };
    for (const [node, reason] of holdsAfter(change, await fatesOf(change)))
      if (leaving.has(node)) holds.set(node, reason);
  }
  return holds;
}
