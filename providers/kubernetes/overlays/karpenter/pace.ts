import type { Node } from '#core/api/resources.ts';
import { covers, readBudgets, type Budget } from '#core/impact/budgets.ts';
import type { Json } from '#core/json.ts';
import { groupBy } from '#core/machines/collections.ts';
import { getAt } from '#core/pointer.ts';
import type { Cluster } from '../../cluster.ts';
import { nameOf, nodesOfPools } from './nodes.ts';

export const DEFAULT_BUDGETS = [{ nodes: '10%' }];

/**
 * How fast a NodePool replaces drifted nodes. The tightest active budget wins:
 * https://karpenter.sh/v1.14/concepts/disruption/
 * With the number of its nodes, a share is given as the count that it comes to.
 */
export function paceOf(pool: Json, size?: number, explained = true): string {
  const budgets = readBudgets(getAt(pool, '/spec/disruption/budgets') ?? DEFAULT_BUDGETS).filter((budget) =>
    covers(budget, 'Drifted'),
  );
  if (budgets.some(({ broken }) => broken)) return "but not until its budget's schedule is mended";
  const always = budgets.filter(({ window }) => !window);
  if (always.some(isZero)) return 'but not until its budget of 0 is raised';

  const usual = always.length > 0 ? limit(always, size) : 'with no budget to slow it';
  const tightest = budgets.some(isZero) ? 'paused' : budgets.length > 0 ? limit(budgets, size) : usual;
  const remarks = [
    ...(explained ? basisOf(always, size) : []),
    ...(tightest === usual ? [] : [`${tightest} during scheduled hours`]),
  ];
  return remarks.length > 0 ? `${usual} (${remarks.join('; ')})` : usual;
}

const isZero = ({ amount }: Budget): boolean => amount === 0;

/** The smallest share and the smallest count; Infinity where there is none. */
function smallest(budgets: Budget[]): { share: number; count: number } {
  const least = (shares: boolean): number =>
    Math.min(...budgets.filter(({ isShare }) => isShare === shares).map(({ amount }) => amount));
  return { share: least(true), count: least(false) };
}

const roundedUp = (share: number, size: number): number => Math.ceil((share * size) / 100);

function limit(budgets: Budget[], size: number | undefined): string {
  const { share, count } = smallest(budgets);
  if (share === Infinity) return `at most ${count} at a time`;
  if (size) return `at most ${Math.min(count, roundedUp(share, size))} at a time`;
  return `at most ${share}%${count === Infinity ? '' : ` and no more than ${count}`} at a time`;
}

/** Where a count comes from, if from a share. */
function basisOf(budgets: Budget[], size: number | undefined): string[] {
  const { share, count } = smallest(budgets);
  if (!size || roundedUp(share, size) >= count) return [];
  return [`${share}% of ${size}${(share * size) % 100 === 0 ? '' : ', rounded up'}`];
}

/** The pace across several NodePools, each of which keeps to its own budgets. */
export function paceAcross(pools: Json[], sizeOf?: (pool: Json) => number): string | undefined {
  const paces = pools.map((pool) => paceOf(pool, sizeOf?.(pool), pools.length === 1));
  if (pools.length <= 1) return paces[0];
  if (new Set(paces).size === 1) return `${paces[0]} in each NodePool`;
  return `at each NodePool's own pace: ${pools.map((pool, at) => `${nameOf(pool)} ${paces[at]}`).join('; ')}`;
}

/** A share is taken of the nodes that have finished starting. */
const isCounted = ({ labels }: Node): boolean =>
  labels?.['karpenter.sh/registered'] === undefined || labels['karpenter.sh/initialized'] === 'true';

export async function paceIn(cluster: Cluster, pools: Json[]): Promise<string | undefined> {
  const nodes = (await nodesOfPools(cluster, pools.map(nameOf))).items.filter(isCounted);
  const byPool = groupBy(nodes, ({ labels }) => labels['karpenter.sh/nodepool']);
  const sizeOf = (pool: Json): number => byPool.get(nameOf(pool))?.length ?? 0;
  // A pool without nodes has nothing to replace.
  const running = pools.filter((pool) => sizeOf(pool) > 0);
  return paceAcross(running.length > 0 ? running : pools, sizeOf);
}
