import type { CostForecast, MachineSummary, Money } from '#core/api/machines.ts';
import type { Plan } from '#core/api/writes.ts';
import { sumMoney } from '#core/machines/cost.ts';
import { difference, formatMonthly } from '#core/machines/money.ts';
import type { Impact } from '#core/schema/annotations.ts';
import type { PlannedItem } from './items.ts';

export interface NodeTotal {
  count: number;
  /** False for "up to". */
  exact: boolean;
  /** Items that the count leaves out, because their nodes could not be read. */
  uncounted: number;
}

/** The nodes that the items of one impact reach. A pool and its class name the same nodes, and each counts once. */
export function nodesReached(items: PlannedItem[], impact: Impact): NodeTotal {
  const plans = items.map(({ plan }) => plan).filter((plan) => plan.impact === impact);
  const names = plans.flatMap(({ target, consequences }) =>
    (consequences.nodes?.names ?? []).map((name) => JSON.stringify([target.cluster, name])),
  );
  return {
    count: new Set(names).size,
    exact: plans.every(({ consequences: { nodes } }) => !nodes?.names.length || nodes.exact),
    uncounted: plans.filter(({ consequences }) => !consequences.nodes).length,
  };
}

export type CostTotal = Omit<CostForecast, 'moves' | 'unavailable' | 'resizes'> & {
  /** Items that start or remove nodes whose cost is not in the figures. */
  resized: number;
  /** Items that they leave out: their nodes could not be read, or are yet to be started. */
  uncounted: number;
};

/** A month of the items' running nodes, now and once they have been replaced. */
export function totalCost(items: PlannedItem[]): CostTotal {
  const costs = items.flatMap(({ plan }) => plan.cost ?? []);
  const known = costs.filter(({ unavailable }) => unavailable === undefined);
  const count = (member: 'nodes' | 'unpricedNodes' | 'unplacedNodes'): number =>
    known.reduce((total, cost) => total + cost[member], 0);
  return {
    before: sumMoney(known.flatMap(({ before }) => before)),
    after: sumMoney(known.flatMap(({ after }) => after)),
    nodes: count('nodes'),
    unpricedNodes: count('unpricedNodes'),
    unplacedNodes: count('unplacedNodes'),
    estimate: known.some(({ estimate }) => estimate),
    resized: items.filter(
      ({ action, plan }) =>
        plan.consequences.resizes || (action === 'delete' && plan.impact === 'replaces-nodes' && !plan.cost),
    ).length,
    uncounted: costs.length - known.length + items.filter(({ action }) => action === 'create').length,
  };
}

function ceilingsOf({ prices }: MachineSummary): Money[] {
  return prices.flatMap(({ currency, monthly }) => (monthly ? { currency, amount: monthly.high } : []));
}

/** Says so if a month at its limit can cost more than before. The running nodes' cost does not show that. */
export function ceilingRise({ machines }: Plan): string | undefined {
  if (!machines?.before?.limit) return undefined;
  const [before, after] = [ceilingsOf(machines.before), ceilingsOf(machines.after)];
  const { limit } = machines.after;
  if (limit && !difference(before, after).some(({ amount }) => amount > 0)) return undefined;
  const either = (sums: Money[]): string => sums.map(formatMonthly).join(' or ') || 'no known price';
  return `The most that a month can cost goes from ${either(before)} to ${limit ? either(after) : 'no limit'}.`;
}
