import { parse } from '@bufbuild/cel';
import { own } from '../../json.ts';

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
  return source
    .replaceAll(LITERAL_OR_CHAIN, (match, chain?: string) =>
      chain === undefined ? match : chain.replaceAll(/\.\??(\w+)|\[\??([^\]]+)\]/g, step),
    )
    .replaceAll(/\bhas\(([\w.]+(?:\.select__\([^()]*\))+)\)/g, '$1.hasValue()');
}

export const identifierOf = (expression: Expression | undefined): string | undefined =>
  expression?.exprKind.case === 'identExpr' ? expression.exprKind.value.name : undefined;

const QUANTIFIERS = ['all', 'exists', 'existsOne', 'exists_one'];

/** Nor has it these macros, so each is spelt with the ones that it has. `[x].map(v, …)` binds a variable. */
function spellingOf(name: string, args: Expression[]): string | undefined {
  const [first, second] = args.map(identifierOf);
  if (first && args.length === 2) {
    const mapped = `[target__.value()].map(${first}, body__)[0]`;
    if (name === 'optMap') return `target__.hasValue() ? optional.of(${mapped}) : optional.none()`;
    if (name === 'optFlatMap') return `target__.hasValue() ? ${mapped} : optional.none()`;
  }
  if (!first || !second || args.length < 3) return undefined;
  const entry = `[target__[${first}]]`;
  if (QUANTIFIERS.includes(name))
    return `target__.keys__().${name}(${first}, ${entry}.all(${second}, body__))`;
  const keys = `target__.keys__().filter(${first}, ${entry}.all(${second}, ${args.length > 3 ? 'filter__' : 'true'}))`;
  const values = `${keys}.map(${first}, ${entry}.map(${second}, body__)[0])`;
  return own({ transformList: values, transformMap: `zip__(${keys}, ${values})` }, name);
}

function expandMacro(node: Expression): void {
  if (node.exprKind.case !== 'callExpr') return;
  const { function: name, target, args } = node.exprKind.value;
  const spelling = target && spellingOf(name, args);
  if (!spelling) return;
  const { expr } = parse(spelling);
  const fillings = { target__: target, filter__: args.at(-2), body__: args.at(-1) };
  for (const hole of nodesOf(expr)) {
    hole.exprKind = own(fillings, identifierOf(hole) ?? '')?.exprKind ?? hole.exprKind;
  }
  node.exprKind = expr.exprKind;
}

/** Parses CEL as Kubernetes writes it. Throws on a syntax error. */
export function parseRule(source: string): Expression {
  const { expr } = parse(withoutOptionalSyntax(source));
  for (const node of nodesOf(expr)) {
    if (node.exprKind.case === 'selectExpr') node.exprKind.value.field = unescaped(node.exprKind.value.field);
    expandMacro(node);
  }
  return expr;
}
