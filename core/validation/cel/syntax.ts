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

const STRING_LITERAL = String.raw`[rR](?:'[^']*'|"[^"]*")|"""[^]*?"""|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"`;
const OPTIONAL_CHAIN = String.raw`(?:\.\?\w+|\[\?[^\]]+\])(?:\.\??\w+\b(?!\s*\()|\[[^\]]+\])*`;
const LITERAL_OR_CHAIN = new RegExp(`${STRING_LITERAL}|(${OPTIONAL_CHAIN})`, 'g');

/** The parser lacks optional selection, so `self.?a.b` is spelt `self.select__('a').select__('b')`. */
function withoutOptionalSyntax(source: string): string {
  const step = (_: string, field?: string, key?: string): string =>
    `.select__(${field === undefined ? key : `'${unescaped(field)}'`})`;
  return source.replaceAll(LITERAL_OR_CHAIN, (match, chain?: string) =>
    chain === undefined ? match : chain.replaceAll(/\.\??(\w+)|\[\??([^\]]+)\]/g, step),
  );
}

export const identifierOf = (expression: Expression | undefined): string | undefined =>
  expression?.exprKind.case === 'identExpr' ? expression.exprKind.value.name : undefined;

const QUANTIFIERS = ['all', 'exists', 'existsOne', 'exists_one'];

/** Nor has it comprehensions with two variables: `m.all(k, v, test)` becomes one over the keys, binding each value. */
function expandQuantifier(node: Expression): void {
  if (node.exprKind.case !== 'callExpr') return;
  const { function: name, target, args } = node.exprKind.value;
  const [key, value] = args.map(identifierOf);
  const test = args[2];
  if (!QUANTIFIERS.includes(name) || !target || !key || !value || !test) return;
  const { expr } = parse(`target__.keys__().${name}(${key}, [target__[${key}]].all(${value}, test__))`);
  for (const hole of nodesOf(expr)) {
    if (identifierOf(hole) === 'target__') hole.exprKind = target.exprKind;
    else if (identifierOf(hole) === 'test__') hole.exprKind = test.exprKind;
  }
  node.exprKind = expr.exprKind;
}

/** Parses CEL as Kubernetes writes it. Throws on a syntax error. */
export function parseRule(source: string): Expression {
  const { expr } = parse(withoutOptionalSyntax(source));
  for (const node of nodesOf(expr)) {
    if (node.exprKind.case === 'selectExpr') node.exprKind.value.field = unescaped(node.exprKind.value.field);
    expandQuantifier(node);
  }
  return expr;
}
