// HCL's native syntax: github.com/hashicorp/hcl, hclsyntax/spec.md. The WebAssembly build of HashiCorp's parser keeps
// no line numbers, which every note needs, so it serves the tests as the reference for this one.
import { IDENTIFIER, Scanner } from './scanner.ts';
import { SPLAT_ITEM, type Body, type Expression, type Shape } from './syntax.ts';
import { heredoc, loopOf, quotedTemplate, wholeTemplate } from './templates.ts';

const NUMBER = /-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?/y;
const BINARY_OPERATOR = /&&|\|\||[=!<>]=|[-+*/%<>]/y;
const WEAKEST_FIRST = [['||'], ['&&'], ['==', '!='], ['<', '<=', '>', '>='], ['+', '-'], ['*', '/', '%']];

type Start = { line: number; offset: number };

function startOf(scanner: Scanner): Start {
  scanner.skipBlanks();
  return { line: scanner.line, offset: scanner.offset };
}

const since = (scanner: Scanner, start: Start, shape: Shape): Expression => ({
  ...shape,
  ...start,
  source: scanner.text.slice(start.offset, scanner.offset),
});

const located = (scanner: Scanner, parse: () => Shape): Expression =>
  since(scanner, startOf(scanner), parse());

function expression(scanner: Scanner): Expression {
  const start = startOf(scanner);
  const condition = operation(scanner, 0);
  if (!scanner.take('?')) return condition;
  return scanner.nested('as before', () => {
    const ifTrue = expression(scanner);
    scanner.expect(':');
    return since(scanner, start, { kind: 'conditional', condition, ifTrue, ifFalse: expression(scanner) });
  });
}

/** Terms joined by operators that bind at least as strongly as `least`. */
function operation(scanner: Scanner, least: number): Expression {
  const start = startOf(scanner);
  let left = term(scanner);
  for (;;) {
    const { offset } = scanner;
    const operator = scanner.take(BINARY_OPERATOR) ?? '';
    const strength = WEAKEST_FIRST.findIndex((operators) => operators.includes(operator));
    if (strength < least) {
      scanner.offset = offset;
      return left;
    }
    left = since(scanner, start, { kind: 'binary', operator, left, right: operation(scanner, strength + 1) });
  }
}

function term(scanner: Scanner): Expression {
  const start = startOf(scanner);
  const operator = scanner.match(/!|-(?!\d)/y);
  if (operator === undefined) return traversal(scanner, start, since(scanner, start, primary(scanner)));
  const operand = scanner.nested('as before', () => term(scanner));
  return since(scanner, start, { kind: 'unary', operator, operand });
}

/** What follows a value. After the older splat, `.*`, only dotted names apply to each item. */
function traversal(scanner: Scanner, start: Start, target: Expression, namesOnly = false): Expression {
  const keys: Expression[] = [];
  for (;;) {
    if (scanner.take(/\.(?![.*])/y))
      keys.push(located(scanner, () => ({ kind: 'literal', value: attributeKey(scanner) })));
    else if (!namesOnly && scanner.take(/\[(?!\s*\*\s*\])/y)) keys.push(enclosed(scanner, ']'));
    else break;
  }
  const accessed = keys.length === 0 ? target : since(scanner, start, { kind: 'access', target, keys });
  const splat = namesOnly ? undefined : scanner.take(/\.\*|\[\s*\*\s*\]/y);
  if (splat === undefined) return accessed;
  return scanner.nested('as before', () => {
    const item = since(scanner, start, { kind: 'name', name: SPLAT_ITEM });
    const each = traversal(scanner, start, item, splat === '.*');
    return traversal(scanner, start, since(scanner, start, { kind: 'splat', target: accessed, each }));
  });
}

function attributeKey(scanner: Scanner): string | number {
  return scanner.take(IDENTIFIER) ?? Number(scanner.expect(/\d+/y, 'a name after the dot'));
}

function enclosed(scanner: Scanner, closing: string): Expression {
  return scanner.nested('skipped', () => {
    const inner = expression(scanner);
    scanner.expect(closing);
    return inner;
  });
}

function primary(scanner: Scanner): Shape {
  const number = scanner.take(NUMBER);
  if (number !== undefined) return { kind: 'literal', value: Number(number) };
  if (scanner.take('"')) return quotedTemplate(scanner, expression);
  if (scanner.take('<<')) return heredoc(scanner, expression);
  if (scanner.take('(')) return enclosed(scanner, ')');
  if (scanner.take('['))
    return comprehension(scanner, ']') ?? { kind: 'tuple', items: sequence(scanner, ']') };
  if (scanner.take('{')) return comprehension(scanner, '}') ?? scanner.nested('kept', () => object(scanner));

  let name = scanner.expect(IDENTIFIER, 'a value');
  while (scanner.match('::')) name += `::${scanner.expect(IDENTIFIER, 'a function name')}`;
  if (scanner.take('(')) return { kind: 'call', name, operands: sequence(scanner, ')') };
  if (name === 'null') return { kind: 'literal', value: null };
  return name === 'true' || name === 'false'
    ? { kind: 'literal', value: name === 'true' }
    : { kind: 'name', name };
}

function sequence(scanner: Scanner, closing: string): Expression[] {
  return scanner.nested('skipped', () => {
    const items: Expression[] = [];
    while (!scanner.take(closing)) {
      const item = expression(scanner);
      items.push(scanner.take('...') ? { ...item, kind: 'spread', operand: item } : item);
      if (scanner.take(',')) continue;
      scanner.expect(closing, `"," or "${closing}"`);
      break;
    }
    return items;
  });
}

function comprehension(scanner: Scanner, closing: string): Shape | undefined {
  return scanner.nested('skipped', () => {
    if (!scanner.take(/for\s+(?=[\p{ID_Start}_])/uy)) return undefined;
    const loop = loopOf(scanner, expression);
    scanner.expect(':');
    const key = closing === '}' ? expression(scanner) : undefined;
    if (key) scanner.expect('=>');
    const value = expression(scanner);
    const groups = scanner.take('...') !== undefined;
    const condition = scanner.take(/if\b/y) ? expression(scanner) : undefined;
    scanner.expect(closing);
    return { kind: 'for', ...loop, key, value, condition, groups };
  });
}

function object(scanner: Scanner): Shape {
  const pairs: [Expression, Expression][] = [];
  for (scanner.skipBlanks(true); !scanner.take('}'); scanner.skipBlanks(true)) {
    const key = expression(scanner);
    scanner.expect(/[=:]/y, '"="');
    // A bare word is the key itself; in parentheses it is a reference.
    const isBare = key.kind === 'name' && key.source === key.name;
    pairs.push([isBare ? { ...key, kind: 'literal', value: key.source } : key, expression(scanner)]);
    scanner.expect(/[,\n]|(?=\})/y, '"," or a new line');
  }
  return { kind: 'object', pairs };
}

function label(scanner: Scanner): string | undefined {
  return scanner.take(IDENTIFIER) ?? scanner.take(/"[^"\n]*"/y)?.slice(1, -1);
}

/** `openedAt` is the line of the block's brace; the file's own body has none. */
function body(scanner: Scanner, openedAt?: number): Body {
  const parsed: Body = { attributes: [], blocks: [] };
  for (;;) {
    scanner.skipBlanks(true);
    if (scanner.offset === scanner.text.length) {
      return openedAt === undefined ? parsed : scanner.fail('this block is never closed', openedAt);
    }
    if (openedAt !== undefined && scanner.take('}')) return parsed;
    const { line, offset } = scanner;
    const name = scanner.expect(IDENTIFIER, 'an attribute or a block');
    if (scanner.take('=')) {
      parsed.attributes.push({ name, line, offset, value: expression(scanner) });
    } else {
      const labels: string[] = [];
      for (let next = label(scanner); next !== undefined; next = label(scanner)) labels.push(next);
      scanner.expect('{', '"=" or "{"');
      const inner = scanner.nested('kept', () => body(scanner, line));
      parsed.blocks.push({ type: name, labels, line, offset, end: scanner.offset, ...inner });
    }
    scanner.expect(/\n|$|(?=\})/y, 'a new line');
  }
}

export const parseHcl = (text: string, linesBefore = 0): Body => body(new Scanner(text, linesBefore));

/** A file for `templatefile`. */
export function parseTemplate(text: string, linesBefore: number): Expression {
  const scanner = new Scanner(text, linesBefore);
  return since(scanner, { line: scanner.line, offset: 0 }, wholeTemplate(scanner, expression));
}
