import { parse } from '@bufbuild/cel';
import { own } from '../../json.ts';

export type Expression = ReturnType<typeof parse>['expr'];

export function operands({ exprKind }: Expression): (Expression | undefined)[] {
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

/** A string, a comment, one of the two optional operators, or any other word or character. */
const TOKEN =
  /[bB]?[rR](?:'{3}[^]*?'{3}|"{3}[^]*?"{3}|'[^']*'|"[^"]*")|[bB]?('{3}|"{3}|'|")(?:\\[^]|[^\\])*?\1|\/\/.*|[.[]\s*\?|\w+|[^]/g;

const OPTIONAL = 'optional__';

/** The parser lacks `.?` and `[?`, so each becomes a step of its own for `expandOptional` to find in the tree. */
function markOptionals(source: string): string {
  const tokens = source.match(TOKEN) ?? [];
  return tokens.map((token) => (/^[.[]\s*\?$/.test(token) ? `.${OPTIONAL}${token[0]}` : token)).join('');
}

/** Puts `spelling` in place of `node`, with its `name__` identifiers filled in. */
function respell(node: Expression, spelling: string, fillings: Record<string, Expression | undefined>): void {
  const { expr } = parse(spelling);
  for (const hole of nodesOf(expr)) {
    hole.exprKind = own(fillings, identifierOf(hole) ?? '')?.exprKind ?? hole.exprKind;
  }
  node.exprKind = expr.exprKind;
}

/** What an optional step reads from: the operand of its mark, or an earlier step of the same chain. */
function optionalSource(operand: Expression | undefined): Expression | undefined {
  const kind = operand?.exprKind;
  if (kind?.case === 'selectExpr' && kind.value.field === OPTIONAL) return kind.value.operand;
  return kind?.case === 'callExpr' && kind.value.function === 'select__' ? operand : undefined;
}

/** `self.?a.b` becomes `self.select__('a').select__('b')`: every step after an optional one is optional too. */
function expandOptional(node: Expression): void {
  const { exprKind } = node;
  if (exprKind.case === 'selectExpr' && exprKind.value.field !== OPTIONAL) {
    const { operand, field, testOnly } = exprKind.value;
    const target__ = optionalSource(operand);
    if (target__)
      respell(node, `target__.select__('${field}')${testOnly ? '.hasValue()' : ''}`, { target__ });
  } else if (exprKind.case === 'callExpr' && exprKind.value.function === '_[_]') {
    const [operand, key__] = exprKind.value.args;
    const target__ = optionalSource(operand);
    if (target__) respell(node, 'target__.select__(key__)', { target__, key__ });
  }
}

export const identifierOf = (expression: Expression | undefined): string | undefined =>
  expression?.exprKind.case === 'identExpr' ? expression.exprKind.value.name : undefined;

const QUANTIFIERS = ['all', 'exists', 'existsOne', 'exists_one'];

/** The parser lacks these macros, so each is spelt with the ones that it has. `[x].map(v, …)` binds a variable. */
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
  if (spelling) respell(node, spelling, { target__: target, filter__: args.at(-2), body__: args.at(-1) });
}

/** Parses CEL as Kubernetes writes it. Throws on a syntax error. */
export function parseRule(source: string): Expression {
  const { expr } = parse(markOptionals(source));
  for (const node of nodesOf(expr)) {
    if (node.exprKind.case === 'selectExpr') node.exprKind.value.field = unescaped(node.exprKind.value.field);
    expandOptional(node);
    expandMacro(node);
  }
  return expr;
}
