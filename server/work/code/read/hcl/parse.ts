// HCL's native syntax: github.com/hashicorp/hcl, hclsyntax/spec.md. The WebAssembly build of HashiCorp's parser keeps
// no line numbers, which every note needs, so it serves the tests as the reference for this one.
import { IDENTIFIER, Scanner } from './scanner.ts';
import type { Body, Expression, Shape } from './syntax.ts';
import { heredoc, quotedTemplate } from './templates.ts';

const OTHER: Shape = { kind: 'other' };
const NUMBER = /-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?/y;
const BINARY_OPERATOR = /&&|\|\||[=!<>]=|[-+*/%<>]/y;

function located(scanner: Scanner, parse: () => Shape): Expression {
  scanner.skipBlanks();
  const { offset, line } = scanner;
  return { ...parse(), line, offset, source: scanner.text.slice(offset, scanner.offset) };
}

function expression(scanner: Scanner): Expression {
  return located(scanner, () => {
    let shape = term(scanner);
    while (scanner.take(BINARY_OPERATOR)) [shape] = [OTHER, term(scanner)];
    if (!scanner.take('?')) return shape;
    return scanner.nested('as before', () => {
      expression(scanner);
      scanner.expect(':');
      expression(scanner);
      return OTHER;
    });
  });
}

function term(scanner: Scanner): Shape {
  let isPlain = true;
  while (scanner.take(/!|-(?!\d)/y)) isPlain = false;
  const target = located(scanner, () => primary(scanner));
  const keys: Expression[] = [];
  for (;;) {
    if (scanner.take(/\.\*|\[\s*\*\s*\]/y)) isPlain = false;
    else if (scanner.take(/\.(?!\.)/y))
      keys.push(located(scanner, () => ({ kind: 'literal', value: attributeKey(scanner) })));
    else if (scanner.take('[')) keys.push(enclosed(scanner, ']'));
    else break;
  }
  if (!isPlain) return OTHER;
  return keys.length === 0 ? target : { kind: 'access', target, keys };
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
      items.push(scanner.take('...') ? { ...item, ...OTHER } : item);
      if (scanner.take(',')) continue;
      scanner.expect(closing, `"," or "${closing}"`);
      break;
    }
    return items;
  });
}

function comprehension(scanner: Scanner, closing: string): Shape | undefined {
  return scanner.nested('skipped', () => {
    if (!scanner.take(/for\s+[\w-]+(?:\s*,\s*[\w-]+)?\s+in\b/y)) return undefined;
    expression(scanner);
    scanner.expect(':');
    expression(scanner);
    if (scanner.take('=>')) expression(scanner);
    scanner.take('...');
    if (scanner.take(/if\b/y)) expression(scanner);
    scanner.expect(closing);
    return OTHER;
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

export const parseHcl = (text: string): Body => body(new Scanner(text));
