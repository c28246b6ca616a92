import { parse } from '@bufbuild/cel';

export type Expression = ReturnType<typeof parse>['expr'];

function operands({ exprKind }: Expression): (Expression | undefined)[] {
  switch (exprKind.case) {
    case 'selectExpr':
      return [exprKind.value.operand];
    case 'callExpr':
      return [exprKind.value.target, ...exprKind.value.args];
    case 'listExpr':
      return exprKind.value.elements;
    case 'structExpr':
      return exprKind.value.entries.flatMap(({ keyKind, value }) => [
        keyKind.case === 'mapKey' ? keyKind.value : undefined,
        value,
      ]);
    case 'comprehensionExpr': {
      const { iterRange, accuInit, loopCondition, loopStep, result } = exprKind.value;
      return [iterRange, accuInit, loopCondition, loopStep, result];
    }
    default:
      return [];
  }
}

/** Every node of an expression, operands first. */
export function nodesOf(expression: Expression): Expression[] {
  return [...operands(expression).flatMap((operand) => (operand ? nodesOf(operand) : [])), expression];
}

const ESCAPES: Record<string, string> = { dash: '-', dot: '.', slash: '/', underscores: '__' };

/** Kubernetes writes the property `a-b` as `a__dash__b`, and a reserved word as `__namespace__`. */
function unescaped(name: string): string {
  const replaced = name.replaceAll(
    /__(dash|dot|slash|underscores)__/g,
    (_, word: string) => ESCAPES[word] ?? '',
  );
  return replaced === name ? name.replace(/^__([a-z]+)__$/, '$1') : replaced;
}

/** Parses CEL as Kubernetes writes it. Throws on a syntax error. */
export function parseRule(source: string): Expression {
  const { expr } = parse(source);
  for (const { exprKind } of nodesOf(expr)) {
    if (exprKind.case === 'selectExpr') exprKind.value.field = unescaped(exprKind.value.field);
  }
  return expr;
}
