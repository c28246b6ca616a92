import { identifierOf, operands, type Expression } from './syntax.ts';

/** The operand and the key of `a.b`, `a['b']` and their optional forms. */
function stepOf({ exprKind }: Expression): [from: Expression | undefined, key: string] | undefined {
  if (exprKind.case === 'selectExpr') return [exprKind.value.operand, exprKind.value.field];
  if (exprKind.case !== 'callExpr') return undefined;
  const { function: name, target, args } = exprKind.value;
  if (name !== '_[_]' && name !== 'select__') return undefined;
  const key = args.at(-1)?.exprKind;
  if (key?.case !== 'constExpr' || key.value.constantKind.case !== 'stringValue') return undefined;
  return [target ?? args[0], key.value.constantKind.value];
}

/** The keys that lead from `self` to each value that an expression uses. A computed key uses all of its operand. */
export function pathsFromSelf(expression: Expression | undefined, below: string[] = []): string[][] {
  if (!expression) return [];
  if (identifierOf(expression)?.replace(/^\./, '') === 'self') return [below];
  const step = stepOf(expression);
  return step
    ? pathsFromSelf(step[0], [step[1], ...below])
    : operands(expression).flatMap((operand) => pathsFromSelf(operand));
}
