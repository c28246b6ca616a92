import type { UsageTotal } from '#core/api/usage.ts';
import { runningOf, type PricedNode } from '#core/machines/cost.ts';
import { filterInSlices, inSlices, sortInSlices } from '#server/base/in-slices.ts';
import type { IndexedResource } from '../estate/indexed-resource.ts';
import type { ResourceUsage } from './usages.ts';

/** A node belongs first to what chooses its machines, and among those to what can be edited. */
const rankOf = ({ kind, indexed }: ResourceUsage): number =>
  kind?.machines ? Number(indexed.stored.denied?.update !== undefined) : 2;

/** Then by address, so that a node stays with the same resource from one request to the next. */
const byClaim = (a: ResourceUsage, b: ResourceUsage): number =>
  rankOf(a) - rankOf(b) || (a.indexed.key < b.indexed.key ? -1 : 1);

export const hasNodes = ({ nodes }: ResourceUsage): boolean => nodes.length > 0;

/** Each node once, with all the resources that list it: first the one that it belongs to. */
export type Listers = Map<PricedNode, IndexedResource[]>;

/** `add` takes resources in the order of their claims. */
function collectListers(): { listers: Listers; add: (usage: ResourceUsage) => void } {
  const listers: Listers = new Map();
  const byUid = new Map<string | undefined, IndexedResource[]>();
  const byClusterAndName = new Map<string, Map<string, IndexedResource[]>>();
  function add({ indexed, cluster, nodes }: ResourceUsage): void {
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
  return { listers, add };
}

export async function listersOf(usages: ResourceUsage[]): Promise<Listers> {
  const { listers, add } = collectListers();
  await inSlices(await sortInSlices(await filterInSlices(usages, hasNodes), byClaim), add);
  return listers;
}

/** Leaves each node with the one resource that it belongs to. Use it before grouping, so that the groups add up. */
export function withoutRepeats(usages: ResourceUsage[], listers: Listers): ResourceUsage[] {
  const isOwn = (node: PricedNode): boolean => listers.has(node);
  return usages.map((each) =>
    each.nodes.every(isOwn) ? each : { ...each, nodes: each.nodes.filter(isOwn) },
  );
}

export function nodesIn(usages: ResourceUsage[]): PricedNode[] {
  // Many times faster than `flatMap`.
  const all: PricedNode[] = [];
  for (const { nodes } of usages) for (const node of nodes) all.push(node);
  return all;
}

/** How many resources a total has to leave out, and why. */
export function gapsIn(usages: ResourceUsage[]): Pick<UsageTotal, 'unread' | 'pending' | 'unreported'> {
  const gaps = { unread: 0, pending: 0, unreported: 0 };
  for (const { usage } of usages) {
    if (!usage) gaps.pending++;
    else if (usage.unreported) gaps.unreported++;
    else if (usage.unavailable !== undefined) gaps.unread++;
  }
  return gaps;
}

/** For resources that are without repeats. */
export const sumUsage = (usages: ResourceUsage[]): UsageTotal => ({
  ...runningOf(nodesIn(usages)),
  ...gapsIn(usages),
});

/** Counts each node once, and says how many resources it had to leave out. For one cluster's worth: it takes no break. */
export function totalUsage(usages: ResourceUsage[]): UsageTotal {
  const { listers, add } = collectListers();
  usages.filter(hasNodes).sort(byClaim).forEach(add);
  return { ...runningOf([...listers.keys()]), ...gapsIn(usages) };
}
