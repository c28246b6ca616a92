import { isObject, type Json } from '../json.ts';
import { firesWhenever, parseCron, type Cron } from '../validation/cron.ts';
import { secondsOf } from './effective.ts';

/** A cap on how many nodes are disrupted at once. The tightest of those that are active wins. */
export interface Budget {
  amount: number;
  isShare: boolean;
  /** Absent for every reason. */
  reasons?: Json[];
  /** Absent when it is always active. */
  window?: { starts: Cron; seconds: number };
  /** Its schedule cannot be parsed, which stops all disruption, always. */
  broken?: boolean;
}

export function readBudgets(list: Json | undefined): Budget[] {
  return (Array.isArray(list) ? list : []).filter(isObject).map(({ nodes, reasons, schedule, duration }) => {
    const starts = typeof schedule === 'string' ? parseCron(schedule, 'robfig') : undefined;
    if (starts && 'fault' in starts) return { amount: 0, isShare: false, broken: true };
    const size = typeof nodes === 'string' ? nodes : '10%';
    return {
      amount: Number.parseInt(size),
      isShare: size.endsWith('%'),
      reasons: Array.isArray(reasons) ? reasons : undefined,
      window: starts && { starts, seconds: secondsOf(duration) ?? 0 },
    };
  });
}

export const covers = ({ reasons }: Budget, reason: Json): boolean => reasons?.includes(reason) ?? true;

/** Whatever the number of nodes. A share is rounded up, so any but 0% allows one node. */
function allowsNoMore(budget: Budget, than: Budget): boolean {
  if (budget.amount === 0 || budget.isShare === than.isShare) return budget.amount <= than.amount;
  return than.isShare && budget.amount === 1 && than.amount > 0;
}

function isActiveWhenever({ window }: Budget, { window: other }: Budget): boolean {
  if (!window || !other) return !window;
  return window.seconds >= other.seconds && firesWhenever(window.starts, other.starts);
}

const REASONS = ['Empty', 'Underutilized', 'Drifted'];
/** The CRD allows no more, and comparing is quadratic. */
const MOST_COMPARED = 50;

/** False only if each old budget has a new one that is at least as tight, for the same reasons and hours. */
export function loosensBudgets(before: Json, after: Json): boolean {
  if ([before, after].some((list) => Array.isArray(list) && list.length > MOST_COMPARED)) return true;
  const now = readBudgets(after);
  const isKept = (old: Budget, reason: string): boolean =>
    now.some(
      (budget) => covers(budget, reason) && allowsNoMore(budget, old) && isActiveWhenever(budget, old),
    );
  return readBudgets(before)
    .filter(({ amount, isShare }) => !isShare || amount < 100)
    .some((old) => REASONS.some((reason) => covers(old, reason) && !isKept(old, reason)));
}
