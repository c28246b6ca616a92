import { setImmediate as nextTurn } from 'node:timers/promises';
import { addressPath, type Address, type Place } from '#core/address.ts';
import type { JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import type { PoolFit } from '#core/scheduling/fit.ts';
import type { OtherPool } from '#core/scheduling/stranding.ts';
import { ProviderError } from '#providers/kit/errors.ts';
import type { Kind, Stored } from '#providers/provider.ts';
import type { Connections } from '#server/state/connections/connections.ts';
import { closedReason, type OpenPool, type PodCluster, type Pools, type ClusterFacts } from './pools.ts';

/** What another item of the same change leaves. A delete leaves no `draft`, and a create has no id yet. */
export interface OtherWrite {
  target: Place | Address;
  draft?: JsonObject;
}

export interface JudgedPool extends OtherPool<Address> {
  open: OpenPool;
}

export interface PoolSources {
  connections: Connections;
  pools: Pools;
}

export const UNREAD_POOLS = "Some of the cluster's pools, which could not be read.";

/** The pools of a cluster as they will be once `alongside` is applied, apart from `except`. */
export async function poolsIn(
  { connections, pools }: PoolSources,
  cluster: PodCluster,
  around: ClusterFacts,
  { except, alongside = [] }: { except?: { address: Address; fit: PoolFit }; alongside?: OtherWrite[] } = {},
): Promise<{ items: JudgedPool[]; isComplete: boolean }> {
  const indexed = await pools.indexedIn(cluster);
  const wanted = new Map<string, { kind: Kind; address: Address; stored?: Stored; document: JsonObject }>();
  for (const [kind, { key, address, stored }] of indexed.pools)
    wanted.set(key, { kind, address, stored, document: stored.document });

  // Two kinds may show one pool.
  const seen = new Set([except?.fit.pool.offer.identity]);
  for (const { target, draft } of alongside.filter((other) => pools.serves(cluster, other.target))) {
    const kind = await connections.kind(target);
    if (!kind.offer) continue;
    const name = getAt(draft, (await kind.describe()).namePath);
    const address = { id: typeof name === 'string' ? name : '', ...target };
    const key = addressPath(address);
    const known = wanted.get(key);
    if (draft) wanted.set(key, { ...known, kind, address, document: draft });
    else if (known) {
      seen.add((await kind.offer(target.parent, known.document)).identity);
      wanted.delete(key);
    }
  }
  if (except) wanted.delete(addressPath(except.address));

  let { isComplete } = indexed;
  const items: JudgedPool[] = [];
  // The vendor's own view of a pool comes first, since only that one can be edited.
  const inOrder = [...wanted.values()].toSorted(
    (a, b) =>
      Number(a.address.connection === cluster.connection) -
      Number(b.address.connection === cluster.connection),
  );
  for (const { kind, address, stored, document } of inOrder) {
    // With cached matches nothing below waits, so hundreds of pools would block the event loop.
    await nextTurn();
    try {
      const open = await pools.open(kind, address, stored, around, stored && closedReason(stored));
      const fit = await open.fitOf(document);
      const { identity } = fit.pool.offer;
      if (identity === undefined || !seen.has(identity))
        items.push({ id: address, name: open.name, fit, open });
      seen.add(identity);
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      isComplete = false;
    }
  }
  return { items, isComplete };
}
