import { counted } from '../form/words.ts';
import { covers, type Budget } from '../impact/budgets.ts';
import { firesAt } from '../validation/cron.ts';
import type { NodeFacts } from './pods.ts';

const MINUTE_MS = 60_000;
/** A schedule that has not fired for a year is not looked for further back. */
const LONGEST_WINDOW_MS = 366 * 24 * 60 * MINUTE_MS;

/** When the window that is open now closes. Infinity for a budget without a schedule, undefined while it is shut. */
function activeUntil({ window }: Budget, now: number): number | undefined {
  if (!window) return Infinity;
  const lasts = window.seconds * 1000;
  const earliest = now - Math.min(lasts, LONGEST_WINDOW_MS);
  for (let at = now - (now % MINUTE_MS); at > earliest; at -= MINUTE_MS)
    if (firesAt(window.starts, new Date(at))) return at + lasts;
  return undefined;
}

function inUtc(time: number, now: number): string {
  const [day, clock = ''] = new Date(time).toISOString().split('T');
  return `${new Date(now).toISOString().startsWith(day ?? '') ? '' : `${day} `}${clock.slice(0, 5)} UTC`;
}

/** Why a pool's disruption budgets let Karpenter replace no drifted node just now. */
export function budgetPause(budgets: Budget[], nodes: NodeFacts[], now: number): string | undefined {
  if (budgets.some(({ broken }) => broken))
    return "The schedule of one of the pool's disruption budgets cannot be parsed, which stops all disruption.";
  const counting = nodes.filter(({ isInitialised }) => isInitialised);
  const active = budgets
    .filter((budget) => covers(budget, 'Drifted'))
    .flatMap((budget) => {
      const until = activeUntil(budget, now);
      const { amount, isShare } = budget;
      return until === undefined
        ? []
        : { until, size: isShare ? Math.ceil((amount * counting.length) / 100) : amount, amount };
    });

  const closed = active.filter(({ amount }) => amount === 0).map(({ until }) => until);
  if (closed.includes(Infinity)) return "The pool's disruption budget is 0.";
  if (closed.length > 0)
    return `The pool's scheduled disruption budget is 0 until at least ${inUtc(Math.max(...closed), now)}.`;
  // Nodes that are being replaced use it up too, but that is the pace at work and no hold.
  const broken = counting.filter(({ isReady, isLeaving }) => !isReady && !isLeaving).length;
  const allowance = Math.min(...active.map(({ size }) => size));
  if (broken === 0 || broken < allowance) return undefined;
  return `The pool's disruption budget of ${allowance} is used up by ${counted(broken, 'node')} that ${broken === 1 ? 'is' : 'are'} not ready.`;
}
