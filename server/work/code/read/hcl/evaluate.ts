import { own } from '#core/json.ts';
import { listNode, objectNode, scalarNode, unknownNode, type Node, type UnknownNode } from '../../tree.ts';
import { weightOf, type Budget } from './budget.ts';
import { FUNCTIONS, LOOK_UPS } from './functions/index.ts';
import { operate } from './operators.ts';
import { SPLAT_ITEM, type Expression, type Loop } from './syntax.ts';
import {
  asBoolean,
  asEntries,
  asItems,
  asNumber,
  asText,
  computed,
  elementAt,
  Fault,
  isNull,
  isText,
  isWhollyKnown,
  known,
  NotKnown,
  pairsOf,
  reserve,
} from './values.ts';

/** What an expression can refer to. */
export interface Scope {
  budget: Budget;
  /** The variables of the loops and blocks around it. */
  names: ReadonlyMap<string, Node>;
  /** The value of `root.name`, such as `var.size`; undefined where the files do not give it. */
  lookUp(root: string, name: string, line: number): Node | undefined;
  /** These two are undefined for a file that is not among those given. */
  textAt(path: string): string | undefined;
  templateAt(path: string): Expression | undefined;
  /** A line as its file counts it, for a message. */
  lineInFile(line: number): number;
}

type Of<Kind> = Extract<Expression, { kind: Kind }>;

/** An exception costs about as much as this many steps. */
const FAILURE_STEPS = 10;

export const withNames = (scope: Scope, ...names: [string, Node][]): Scope => {
  const all = new Map(scope.names);
  for (const [name, value] of names) all.set(name, value);
  return { ...scope, names: all };
};

/** The value of `work`, or an unknown one in the name of `expression`. */
export function settled({ source, line }: Pick<Expression, 'source' | 'line'>, work: () => Node): Node {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Fault || error instanceof NotKnown)) throw error;
    const cause = error instanceof Fault ? `Terraform would fail here, as ${error.message}` : error.message;
    return { ...unknownNode(source, line), cause: cause || undefined };
  }
}

/** Whatever cannot be worked out is unknown, with its source and line. Only a limit makes it throw. */
export const evaluate = (expression: Expression, scope: Scope): Node =>
  settled(expression, () => valueOf(expression, scope));

/** Lets a `Fault` through, for `try` and `can`. */
function valueOf(expression: Expression, scope: Scope): Node {
  const { line, source } = expression;
  scope.budget.spend(1, line);
  try {
    const value = compute(expression, scope);
    if (value.kind !== 'unknown') return value.line === line ? value : { ...value, line };
    return { ...value, line, source: unknownNode(source, line).source };
  } catch (error) {
    scope.budget.spend(FAILURE_STEPS, line);
    if (!(error instanceof NotKnown)) throw error;
    return { ...unknownNode(source, line), cause: error.message || undefined };
  }
}

function attempt(expression: Expression, scope: Scope): Node | undefined {
  try {
    return valueOf(expression, scope);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    return undefined;
  }
}

function compute(expression: Expression, scope: Scope): Node {
  const { line } = expression;
  const of = (inner: Expression): Node => valueOf(inner, scope);
  switch (expression.kind) {
    case 'literal': {
      const { value, source } = expression;
      if (value === Infinity || value === -Infinity) throw new NotKnown('the number is too large');
      return scalarNode(
        value,
        line,
        typeof value === 'number' && /^[-\d]/.test(source) && String(value) !== source ? source : undefined,
      );
    }
    case 'template': {
      const parts = expression.parts.map((part) =>
        typeof part === 'string' ? scalarNode(part, line) : of(part),
      );
      // "${x}" is x itself, whatever its type.
      return parts.length === 1 && parts[0] ? parts[0] : textFrom(parts, line, scope);
    }
    case 'repeat':
      return textFrom(
        eachOf(expression, scope, (inner) => valueOf(expression.text, inner)),
        line,
        scope,
      );
    case 'tuple':
      return listNode(expression.items.map(of), line);
    case 'object':
      return objectOf(expression, scope);
    case 'name':
      return scope.names.get(expression.name) ?? unknownNode('', line);
    case 'access':
      return accessed(expression, scope);
    case 'splat': {
      const target = known(of(expression.target));
      const items = target.kind === 'list' ? target.items : isNull(target) ? [] : [target];
      return listNode(
        items.map((item) => valueOf(expression.each, withNames(scope, [SPLAT_ITEM, item]))),
        line,
      );
    }
    case 'call':
      return called(expression, scope);
    case 'spread':
      throw new Fault('only an argument of a function can be expanded');
    case 'unary': {
      const operand = of(expression.operand);
      return expression.operator === '!'
        ? scalarNode(!asBoolean(operand), line)
        : computed(-asNumber(operand), line);
    }
    case 'binary':
      return binary(expression, scope);
    case 'conditional': {
      const { condition, ifTrue, ifFalse } = expression;
      const [chosen, other] = asBoolean(of(condition)) ? [ifTrue, ifFalse] : [ifFalse, ifTrue];
      const value = of(chosen);
      // Both branches have one type, so a number beside text is text.
      const couldBeText = value.kind === 'scalar' && !isNull(value) && !isText(value);
      return couldBeText && isText(attempt(other, scope)) ? scalarNode(asText(value), line) : value;
    }
    case 'for':
      return comprehension(expression, scope);
  }
}

function textFrom(parts: Node[], line: number, { budget }: Scope): Node {
  const size = parts.reduce((sum, part) => sum + part.size, 0);
  reserve(size, line);
  const pieces = parts.flatMap((part) =>
    part.kind === 'unknown' ? (part.pieces ?? [part]) : [asText(part)],
  );
  budget.spend(weightOf({ count: pieces.length, size }), line);
  const gap = pieces.find((piece) => typeof piece !== 'string');
  if (gap) return { ...unknownNode('', line), size, cause: gap.cause, pieces };
  return scalarNode(pieces.filter((piece) => typeof piece === 'string').join(''), line);
}

function objectOf({ pairs, line }: Of<'object'>, scope: Scope): Node {
  const entries = new Map<string, Node>();
  const gaps: UnknownNode[] = [];
  for (const [key, value] of pairs) {
    const name = valueOf(key, scope);
    if (name.kind === 'unknown') gaps.push(name);
    else entries.set(asText(name), { ...valueOf(value, scope), line: key.line });
  }
  return objectNode(entries, line, gaps);
}

function accessed({ target, keys, line }: Of<'access'>, scope: Scope): Node {
  const steps = keys.map((key) => valueOf(key, scope));
  if (target.kind !== 'name' || scope.names.has(target.name))
    return steps.reduce(elementAt, valueOf(target, scope));
  const root = scope.lookUp(target.name, asText(steps[0]), line);
  return root ? steps.slice(1).reduce(elementAt, root) : unknownNode('', line);
}

function binary({ operator, left, right, line }: Of<'binary'>, scope: Scope): Node {
  const first = valueOf(left, scope);
  if (operator !== '&&' && operator !== '||') {
    const second = valueOf(right, scope);
    if (first.kind === second.kind) scope.budget.spend(weightOf(first) + weightOf(second), line);
    return operate(operator, first, second, line);
  }
  const decisive = operator === '||';
  if (first.kind !== 'unknown' && asBoolean(first) === decisive) return scalarNode(decisive, line);
  // Beside an unknown side, a fault may be one that Terraform never reaches.
  const second = first.kind === 'unknown' ? evaluate(right, scope) : valueOf(right, scope);
  return scalarNode(asBoolean(second) === decisive ? decisive : asBoolean(first), line);
}

function eachOf<Result>(
  { keyName, valueName, collection }: Loop,
  scope: Scope,
  work: (inner: Scope) => Result,
): Result[] {
  const pairs = pairsOf(valueOf(collection, scope));
  scope.budget.spend(pairs.length * (3 + scope.names.size), collection.line);
  return pairs.map(([key, value]) => work(withNames(scope, [keyName ?? valueName, key], [valueName, value])));
}

function comprehension(loop: Of<'for'>, scope: Scope): Node {
  const { key, value, condition, groups, line } = loop;
  const kept = eachOf(loop, scope, (inner) => {
    if (condition && !asBoolean(valueOf(condition, inner))) return [];
    return { name: key ? asText(valueOf(key, inner)) : '', item: valueOf(value, inner) };
  }).flat();
  if (!key)
    return listNode(
      kept.map(({ item }) => item),
      line,
    );

  const byName = new Map<string, Node[]>();
  for (const { name, item } of kept) {
    if (byName.has(name) && !groups) throw new Fault('two items have the same key');
    if (!byName.get(name)?.push(item)) byName.set(name, [item]);
  }
  return objectNode(
    new Map(
      [...byName].map(([name, items]) => [name, groups || !items[0] ? listNode(items, line) : items[0]]),
    ),
    line,
  );
}

function called({ name, operands, line }: Of<'call'>, scope: Scope): Node {
  if (name === 'try') {
    for (const operand of operands) {
      const value = attempt(operand, scope);
      if (value) return value;
    }
    throw new Fault('no argument of try has a value');
  }
  if (name === 'can' && operands[0]) {
    const value = attempt(operands[0], scope);
    if (value) scope.budget.spend(weightOf(value), line);
    if (value && !isWhollyKnown(value)) throw new NotKnown();
    return scalarNode(value !== undefined, line);
  }

  const readsFile = name === 'file' || name === 'filebase64' || name === 'templatefile';
  const implementation = own(FUNCTIONS, name.replace(/^core::/, ''));
  if (!implementation && !readsFile) throw new NotKnown(`${name} is not evaluated`);
  const values = operands.flatMap((operand) =>
    operand.kind === 'spread' ? asItems(valueOf(operand.operand, scope)) : [valueOf(operand, scope)],
  );
  const weigh = (nodes: Node[]): void =>
    scope.budget.spend(
      nodes.reduce(
        (sum, node) => sum + (LOOK_UPS.includes(name) && node.kind !== 'scalar' ? 1 : weightOf(node)),
        0,
      ),
      line,
    );
  weigh(values);
  const result = implementation ? implementation(values, line) : fromFile(name, values, line, scope);
  weigh([result]);
  return result;
}

/** Templates that include each other are stopped at this depth. */
const MOST_TEMPLATES = 8;
const TEMPLATE_DEPTH = '#';

function fromFile(name: string, [path, variables]: Node[], line: number, scope: Scope): Node {
  const missing = new NotKnown('its file is not among those that were read');
  if (name !== 'templatefile') {
    const text = scope.textAt(asText(path));
    if (text === undefined) throw missing;
    return scalarNode(name === 'file' ? text : Buffer.from(text).toString('base64'), line);
  }
  const template = scope.templateAt(asText(path));
  if (!template) throw missing;
  const depth = asNumber(scope.names.get(TEMPLATE_DEPTH) ?? scalarNode(0, line)) + 1;
  if (depth > MOST_TEMPLATES) throw new NotKnown('its templates include each other');
  const names = new Map([...asEntries(variables), [TEMPLATE_DEPTH, scalarNode(depth, line)]]);
  return valueOf(template, { ...scope, names, lookUp: () => undefined });
}
