import type { UsageTotal } from '#core/api/usage.ts';
import { runningOf, type PricedNode } from '#core/machines/cost.ts';
import type { IndexedResource } from '../estate/indexed-resource.ts';
import type { ResourceUsage } from './usages.ts';

/** A node belongs first to what chooses its machines, and among those to what can be edited. */
const rankOf = ({ kind, indexed }: ResourceUsage): number =>
  kind?.machines ? Number(indexed.stored.denied?.update !== undefined) : 2;

/** Then by address, so that a node stays with the same resource from one request to the next. */
const byClaim = (a: ResourceUsage, b: ResourceUsage): number =>
  rankOf(a) - rankOf(b) || (a.indexed.key < b.indexed.key ? -1 : 1);

/** Each node once, with all the resources that list it: first the one that it belongs to. */
export function listersOf(usages: ResourceUsage[]): Map<PricedNode, IndexedResource[]> {
  const listers = new Map<PricedNode, IndexedResource[]>();
  const byUid = new Map<string | undefined, IndexedResource[]>();
  const byClusterAndName = new Map<string, Map<string, IndexedResource[]>>();
  for (const { indexed, cluster, nodes } of usages.toSorted(byClaim)) {
    const byName = byClusterAndName.get(cluster) ?? new Map<string, IndexedResource[]>();
    byClusterAndName.set(cluster, byName);
    for (const priced of nodes) {
      const { name, uid } = priced.node;
      const known = byUid.get(uid) ?? byName.get(name);
      // Two nodes in one resource's own list are two, whatever they are called.
      const own = known && !known.includes(indexed) ? known : [];
      if (own !== known) listers.set(priced, own);
      own.push(indexed);
      byName.set(name, own);
      if (uid) byUid.set(uid, own);
    }
  }
  return listers;
}

/** Leaves each node with the one resource that it belongs to. Use it before grouping, so that the groups add up. */
export function withoutRepeats(usages: ResourceUsage[]): ResourceUsage[] {
  const listers = listersOf(usages);
  return usages
    .toSorted(byClaim)
    .map((each) => ({ ...each, nodes: each.nodes.filter((node) => listers.has(node)) }));
}

/** Counts each node once, and says how many resources it had to leave out. */
export function totalUsage(usages: ResourceUsage[]): UsageTotal {
  const count = (test: (each: ResourceUsage) => unknown): number => usages.filter(test).length;
  return {
    ...runningOf([...listersOf(usages).keys()]),
    unread: count(({ usage }) => usage?.unavailable !== undefined && !usage.unreported),
    pending: count(({ usage }) => !usage),
    unreported: count(({ usage }) => usage?.unreported),
  };
}
