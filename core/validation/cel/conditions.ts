import { isCelError, plan, type CelValue } from '@bufbuild/cel';
import { meterLoops, withinBudget } from './budget.ts';
import { environment } from './environment.ts';
import { operands, parseRule, type Expression } from './syntax.ts';

/** Whether a condition holds, or why that cannot be said. */
export type Verdict = boolean | { error: string };
export type Condition<Variable extends string> = (variables: Record<Variable, CelValue>) => Verdict;

const TYPES = ['bool', 'bytes', 'double', 'int', 'list', 'map', 'null_type', 'string', 'type', 'uint'];

/** Operators are calls too, with names such as `_&&_` and `@in`. */
const isOperator = (name: string): boolean => !/^[a-z]\w*$/i.test(name);

/** The engine finds an unknown name only when a value reaches it, which may be months later. */
function checkNames(expression: Expression, variables: string[], bound: string[]): void {
  const { exprKind } = expression;
  let inside = operands(expression);
  let scope = bound;
  if (exprKind.case === 'identExpr') {
    const { name } = exprKind.value;
    if (![...variables, ...bound, ...TYPES].includes(name))
      throw new Error(`"${name}" is not a variable: use ${variables.join(', ')}`);
  } else if (exprKind.case === 'comprehensionExpr') {
    const { iterRange, iterVar, accuVar } = exprKind.value;
    if (iterRange) checkNames(iterRange, variables, bound);
    inside = inside.slice(1);
    scope = [...bound, iterVar, accuVar];
  } else if (exprKind.case === 'callExpr') {
    const { function: name, target, args } = exprKind.value;
    const namespace = target?.exprKind.case === 'identExpr' ? target.exprKind.value.name : undefined;
    if (environment.funcs.find(`${namespace}.${name}`)) inside = args;
    else if (!isOperator(name) && !environment.funcs.find(name))
      throw new Error(`"${name}" is not a function`);
  }
  for (const operand of inside) if (operand) checkNames(operand, variables, scope);
}

/** A CEL expression that should be true or false. Throws on bad syntax, and on an unknown variable or function. */
export function compileCondition<Variable extends string>(
  source: string,
  variables: readonly Variable[],
): Condition<Variable> {
  const expression = parseRule(source);
  checkNames(expression, [...variables], []);
  meterLoops(expression);
  const evaluate = plan(environment, expression);
  return (values) => {
    const value = withinBudget(() => evaluate(values));
    if (value === undefined) return { error: 'it takes too many steps' };
    if (isCelError(value)) return { error: value.message };
    return typeof value === 'boolean' ? value : { error: 'its result is not true or false' };
  };
}
