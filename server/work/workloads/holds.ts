import type { Address } from '#core/address.ts';
import { heldNodes } from '#core/scheduling/holds.ts';
import type { Demands } from '#core/scheduling/pods.ts';
import { fatesOf, type Fate, type PoolChange } from '#core/scheduling/stranding.ts';
import { poolsIn, type PoolSources } from './other-pools.ts';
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

/** The same for nodes of any pools, which stay as they are defined. */
export async function holdsUnder(
  sources: PoolSources,
  running: Running,
  leaving: ReadonlySet<string>,
): Promise<Map<string, string>> {
  const { items } = await poolsIn(sources, running.cluster, running);
  const holds = new Map<string, string>();
  for (const own of items.filter(({ open }) => open.nodes.some(({ name }) => leaving.has(name)))) {
    const others = items.filter((other) => other !== own);
    const change = {
      nodes: running.on(own.open.nodes),
      before: own.fit,
      after: own.fit,
      leaving,
      others: async () => others,
    };
    for (const [node, reason] of holdsAfter(change, await fatesOf(change)))
      if (leaving.has(node)) holds.set(node, reason);
  }
  return holds;
}
