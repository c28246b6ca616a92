import { celFunc, parse, type CelFunc } from '@bufbuild/cel';
import { DYN, fail, UNSUPPORTED } from './kit.ts';
import { nodesOf, type Expression } from './syntax.ts';

/** An API server allows one rule as much. Without a limit, a loop within a loop over long lists takes minutes. */
const BUDGET = 1_000_000;
/** A turn of a loop, against 1 for touching an item. */
const TURN = 5;

// Evaluation is synchronous, and the engine hands its functions no context.
let left = BUDGET;

export function spend(cost: number): void {
  left -= cost;
  if (left < 0) fail(UNSUPPORTED);
}

/** Undefined once the budget is spent, whatever came out: `||` and `&&` can swallow the error. */
export function withinBudget<Result>(evaluate: () => Result): Result | undefined {
  left = BUDGET;
  const result = evaluate();
  return left < 0 ? undefined : result;
}

/** Makes every loop pay for each turn, through its condition, where an error ends it. */
export function meterLoops(expression: Expression): void {
  for (const kind of new Set(nodesOf(expression).map(({ exprKind }) => exprKind))) {
    if (kind.case !== 'comprehensionExpr' || !kind.value.loopCondition) continue;
    const { expr: turn } = parse('turn__()');
    if (turn.exprKind.case === 'callExpr') turn.exprKind.value.args = [kind.value.loopCondition];
    kind.value.loopCondition = turn;
  }
}

export const budgetFunctions: CelFunc[] = [
  celFunc('turn__', [DYN], DYN, (condition) => {
    spend(TURN);
    return condition;
  }),
];
