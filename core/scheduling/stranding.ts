import { own } from '../json.ts';
import { groupBy } from '../machines/collections.ts';
import { joinWords } from '../validation/wording.ts';
import type { PoolFit } from './fit.ts';
import type { RunningNode } from './holds.ts';
import { distanceOf, type Fit } from './misfit.ts';
import { limitsOf } from './offer.ts';
import { isBoundToNode, nameOfWorkload, type Demands, type Workload } from './pods.ts';

/** The pods of one workload that ask for the same. */
export interface PodGroup {
  workload: Workload;
  demands: Demands;
  pods: number;
}

export interface OtherPool<Id> {
  id: Id;
  name: string;
  fit: PoolFit;
}

/** What a write does to one group of the pool's pods. */
export type Fate<Id> = PodGroup &
  (
    | { outcome: 'stays'; doubts: string[] }
    | { outcome: 'moves'; reason: string; to: OtherPool<Id>; doubts: string[] }
    | { outcome: 'stranded'; reason: string }
    | { outcome: 'unfit'; reason: string }
  );

export interface PoolChange<Id> {
  nodes: RunningNode[];
  before: PoolFit;
  /** Absent for a delete. */
  after?: PoolFit;
  /** The nodes that the write replaces or removes. */
  leaving: ReadonlySet<string>;
  /** As they will be once the whole change is applied. Asked for only if some pod has to move. */
  others(): Promise<OtherPool<Id>[]>;
}

const reasonOf = ({ misfits }: Fit): string => misfits.map(({ message }) => message).join('; ');

/** Of a pool that is deleted there is no rule to name, and the other pools' rules may not be the reader's to see. */
function withoutPool(fits: Fit[]): string {
  const open = fits.filter(({ misfits }) => misfits[0]?.rule !== 'closed');
  const common = open[0]?.misfits.find(
    ({ demand }) => demand && open.every(({ misfits }) => misfits.some((other) => other.demand === demand)),
  );
  if (common) return `${common.demand}, which no other pool offers`;
  const [nearest] = open.toSorted((a, b) => distanceOf(a) - distanceOf(b));
  if (!nearest) return 'has no other pool that starts nodes';
  const demand = nearest.misfits.find((misfit) => misfit.demand)?.demand;
  return demand
    ? `${demand}, which no pool that would take it offers`
    : 'is kept off the other pools by their taints or limits';
}

/** Karpenter tries the heaviest first, and among equals the later name. */
const byPreference = <Id>(a: OtherPool<Id>, b: OtherPool<Id>): number =>
  (b.fit.pool.offer.weight ?? 0) - (a.fit.pool.offer.weight ?? 0) || b.name.localeCompare(a.name);

/** All of a pool that decides a fit. Undefined where a filter that the catalogue cannot apply may have changed. */
function nodesOffered({ pool }: PoolFit): string | undefined {
  const { taints, labels, closed, doubts } = pool.offer;
  const { machines } = pool;
  if (!machines?.notApplied.every(({ path }) => labels.some((label) => label.path === path)))
    return undefined;
  const types = machines.matches.map(({ type, offers }) => [type, offers.length]);
  return JSON.stringify([
    taints,
    labels,
    closed,
    doubts,
    limitsOf(pool),
    types,
    machines.strangers,
    machines.constraints,
  ]);
}

export async function fatesOf<Id>(change: PoolChange<Id>): Promise<Fate<Id>[]> {
  const { nodes, before, after, leaving } = change;
  const placed = nodes.flatMap((node) => node.pods.map((pod) => ({ pod, node })));
  const groups = [...groupBy(placed, ({ pod }) => pod.workload)]
    .filter(([workload]) => !isBoundToNode(workload))
    .flatMap(([workload, all]) =>
      [...groupBy(all, ({ pod }) => pod.demands)].map(([demands, same]) => ({
        group: { workload, demands, pods: same.length },
        runsOn: new Set(same.flatMap(({ node }) => node.type ?? [])),
        mustLeave: same.some(({ node }) => leaving.has(node.name)),
      })),
    );

  // While a pool offers the same nodes, what was not checked stays as it is too.
  const offered = after && nodesOffered(after);
  const isSame = offered !== undefined && offered === nodesOffered(before);
  let others: OtherPool<Id>[] | undefined;
  const fates: Fate<Id>[] = [];
  for (const { group, runsOn, mustLeave } of groups) {
    const circumstances = { isResident: true, runsOn };
    const fit = after?.of(group.demands, circumstances);
    if (fit?.misfits.length === 0) {
      fates.push({ ...group, outcome: 'stays', doubts: isSame && !mustLeave ? [] : fit.doubts });
      continue;
    }
    const wasMisfit = before.of(group.demands, circumstances).misfits.length > 0;
    // This write neither causes that nor brings it to a head.
    if (fit && wasMisfit && !mustLeave) {
      fates.push({ ...group, outcome: 'unfit', reason: reasonOf(fit) });
      continue;
    }

    others ??= (await change.others()).toSorted(byPreference);
    const tried = others.map((to) => ({ to, fit: to.fit.of(group.demands, { runsOn }) }));
    const [nearest] = tried.toSorted((a, b) => distanceOf(a.fit) - distanceOf(b.fit));
    const ownReason = fit && reasonOf(fit) + (wasMisfit ? ' (as before this change)' : '');
    if (nearest?.fit.misfits.length === 0) {
      const reason = ownReason ?? 'loses its pool';
      fates.push({ ...group, outcome: 'moves', reason, to: nearest.to, doubts: nearest.fit.doubts });
    } else {
      const isFull = tried.some((each) => each.fit.misfits.every(({ rule }) => rule === 'limit'));
      const why = ownReason ?? withoutPool(tried.map((each) => each.fit));
      const reason =
        isFull && !fit?.misfits.some(({ rule }) => rule === 'limit')
          ? `${why} (another pool would take it, but for its limits)`
          : why;
      fates.push({ ...group, outcome: 'stranded', reason });
    }
  }
  return withCrowding(fates);
}

/** Each pod was judged alone. Together they may ask for more than a pool's limits leave. */
function withCrowding<Id>(fates: Fate<Id>[]): Fate<Id>[] {
  const moves = fates.filter((fate) => fate.outcome === 'moves');
  const crowded = new Map(
    [...groupBy(moves, ({ to }) => to)].map(([to, arrivals]) => {
      const exceeded = limitsOf(to.fit.pool).filter(({ resource, amount }) => {
        const asked = arrivals.reduce(
          (sum, { demands, pods }) => sum + pods * (own(demands.requests, resource) ?? 0),
          0,
        );
        return asked > amount - (own(to.fit.pool.used, resource) ?? 0);
      });
      return [to, exceeded.map(({ resource }) => resource)];
    }),
  );
  return fates.map((fate) => {
    const resources = (fate.outcome === 'moves' && crowded.get(fate.to)) || [];
    if (fate.outcome !== 'moves' || resources.length === 0) return fate;
    const doubt = `room on running nodes, since the pods that move ask for more ${joinWords(resources, 'and')} than the other pool's limit leaves`;
    return { ...fate, doubts: [...fate.doubts, doubt] };
  });
}

/** The DaemonSets that run on the pool's nodes, and would not on its new ones. */
export function droppedDaemonSets({ nodes, before, after }: PoolChange<unknown>): Workload[] {
  const running = new Set(
    nodes
      .flatMap(({ pods }) => pods.map(({ workload }) => workload))
      .filter(isBoundToNode)
      .map(nameOfWorkload),
  );
  return before.pool.daemonSets
    .filter(({ workload }) => running.has(nameOfWorkload(workload)))
    .filter(({ demands }) => before.attracts(demands) !== false && after?.attracts(demands) === false)
    .map(({ workload }) => workload);
}
