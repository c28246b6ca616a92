import type { Json } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import { listAt, textAt } from '../../read.ts';
import { nameOf } from './nodes.ts';

const DEFAULT_BUDGETS = [{ nodes: '10%' }];

const sizeOf = (budget: Json): string => textAt(budget, '/nodes') ?? '10%';

/**
 * How fast a NodePool replaces drifted nodes. The tightest active budget wins:
 * https://karpenter.sh/v1.14/concepts/disruption/
 */
export function paceOf(pool: Json): string {
  const stated = getAt(pool, '/spec/disruption/budgets');
  const budgets = (Array.isArray(stated) ? stated : DEFAULT_BUDGETS).filter(
    (budget) => getAt(budget, '/reasons') === undefined || listAt(budget, '/reasons').includes('Drifted'),
  );
  const always = budgets.filter((budget) => !textAt(budget, '/schedule')).map(sizeOf);
  const scheduled = budgets.filter((budget) => textAt(budget, '/schedule')).map(sizeOf);
  if (always.some(isZero)) return 'but not until its budget of 0 is raised';

  const usual = always.length > 0 ? limit(always) : 'with no budget to slow it';
  if (scheduled.length === 0) return usual;
  return `${usual} (${scheduled.some(isZero) ? 'none' : limit(scheduled)} during scheduled hours)`;
}

const isZero = (size: string): boolean => Number.parseInt(size) === 0;

function limit(sizes: string[]): string {
  const ascending = sizes.toSorted((a, b) => Number.parseInt(a) - Number.parseInt(b));
  const share = ascending.find((size) => size.endsWith('%'));
  const count = ascending.find((size) => !size.endsWith('%'));
  if (share && count) return `at most ${share} and no more than ${count} at a time`;
  return `at most ${share ?? count} at a time`;
}

/** The pace across several NodePools, each of which keeps to its own budgets. */
export function paceAcross(pools: Json[]): string | undefined {
  const [first, ...others] = new Set(pools.map(paceOf));
  if (pools.length <= 1) return first;
  if (others.length === 0) return `${first} in each NodePool`;
  return `at each NodePool's own pace: ${pools.map((pool) => `${nameOf(pool)} ${paceOf(pool)}`).join('; ')}`;
}
