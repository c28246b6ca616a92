// Edits of HCL text at places that the parser found. What they add is as `terraform fmt` would have it.
import type { Json } from '#core/json.ts';
import { keyText, valueText } from '../../code/export/terraform.ts';
import type { Block, Body, Expression } from '../../code/read/hcl/syntax.ts';
import { hasOwnLines, withEntry, withoutEntry, type Bracketed } from '../edit/brackets.ts';
import {
  hanging,
  indentAt,
  insert,
  lineEnd,
  lineStart,
  splice,
  startsLine,
  withoutLines,
  type Range,
} from '../edit/text.ts';
import { oneLineText } from './hcl-text.ts';

export type Attribute = Body['attributes'][number];
export type Tuple = Extract<Expression, { kind: 'tuple' }>;
export type ObjectExpression = Extract<Expression, { kind: 'object' }>;

export const rangeOf = ({ offset = 0, source }: Expression): Range => ({
  start: offset,
  end: offset + source.length,
});

/** From a name to the end of its value. */
interface Assignment extends Range {
  valueStart: number;
}

const assignmentOf = (start: number, value: Expression): Assignment => ({
  start,
  valueStart: rangeOf(value).start,
  end: rangeOf(value).end,
});

/** An expression in parentheses has them in its range. */
function bracketsOf(text: string, expression: Tuple | ObjectExpression): Bracketed {
  const { start, end } = rangeOf(expression);
  const [open, close] = expression.kind === 'tuple' ? ['[', ']'] : ['{', '}'];
  const entries =
    expression.kind === 'tuple'
      ? expression.items.map(rangeOf)
      : expression.pairs.map(([key, value]) => assignmentOf(rangeOf(key).start, value));
  return { start: text.indexOf(open, start), end: text.lastIndexOf(close, end - 1) + 1, entries };
}

export function withValue(text: string, expression: Expression, value: Json): string {
  const range = rangeOf(expression);
  const content = expression.source.includes('\n') ? valueText(value) : oneLineText(value);
  return splice(text, range, hanging(content, indentAt(text, range.start)));
}

/**
 * A new line under the last assignment, with its equals sign under that one's. A name that is too long for that
 * starts a paragraph of its own, so that no neighbour has to move.
 */
function assignmentAfter(text: string, last: Assignment, name: string, content: string): string {
  const width = text.slice(last.start, last.valueStart).lastIndexOf('=') - 1;
  const source = text.slice(last.valueStart, last.end);
  if (content.includes('\n') || (source.includes('\n') && !source.startsWith('<<')))
    return `${name} = ${content}`;
  return name.length <= width ? `${name.padEnd(width)} = ${content}` : `\n${name} = ${content}`;
}

export function withPair(text: string, object: ObjectExpression, key: string, value: Json): string {
  const brackets = bracketsOf(text, object);
  const last = brackets.entries.at(-1) as Assignment | undefined;
  const pair =
    last && hasOwnLines(text, last)
      ? assignmentAfter(text, last, keyText(key), valueText(value))
      : `${keyText(key)} = ${oneLineText(value)}`;
  return withEntry(text, brackets, brackets.entries.length, pair, 'optional');
}

export function withItem(text: string, tuple: Tuple, index: number, value: Json): string {
  const isSpread = tuple.items.some(({ source }) => source.includes('\n'));
  return withEntry(text, bracketsOf(text, tuple), index, isSpread ? valueText(value) : oneLineText(value));
}

export const withoutPart = (text: string, expression: Tuple | ObjectExpression, index: number): string =>
  withoutEntry(text, bracketsOf(text, expression), index);

/** A block on one line can hold one attribute at most, so it is opened up for more. */
function opened(text: string, block: Block, content: string): string {
  const indent = indentAt(text, block.offset);
  const brace = text.indexOf('{', block.offset);
  const inner = [text.slice(brace + 1, block.end - 1).trim(), content].filter(Boolean).join('\n\n');
  return splice(
    text,
    { start: brace + 1, end: block.end - 1 },
    `${hanging(`\n${inner}`, `${indent}  `)}\n${indent}`,
  );
}

const isOneLine = (text: string, { offset, end }: Block): boolean => !text.slice(offset, end).includes('\n');

function innerIndent(text: string, block: Block): string {
  const [first] = [...block.attributes, ...block.blocks];
  return first ? indentAt(text, first.offset) : `${indentAt(text, block.offset)}  `;
}

/** The arguments that Terraform itself acts on are kept apart from the rest. */
const META = ['depends_on', 'providers'];

export function withAttribute(text: string, block: Block, name: string, content: string): string {
  if (isOneLine(text, block)) return opened(text, block, `${name} = ${content}`);
  const indent = innerIndent(text, block);
  const last = block.attributes.findLast((attribute) => !META.includes(attribute.name));
  if (!last) return insert(text, lineEnd(text, block.offset), hanging(`\n${name} = ${content}`, indent));
  const assignment = assignmentOf(last.offset, last.value);
  const end = lineEnd(text, assignment.end);
  const isFollowed = block.attributes.some(({ offset }) => lineStart(text, offset) === end + 1);
  const line = assignmentAfter(text, assignment, name, content);
  const isApart = isFollowed && line.startsWith('\n');
  return insert(text, end, hanging(`\n${line}`, indent) + (isApart ? '\n' : ''));
}

/** Among the blocks of its type, before the one at `index`. */
export function withBlock(
  text: string,
  parent: Block,
  siblings: Block[],
  index: number,
  content: string,
): string {
  if (isOneLine(text, parent)) return opened(text, parent, content);
  const indent = innerIndent(text, parent);
  const [previous, next] = [siblings[index - 1], siblings[index]];
  if (previous) return insert(text, lineEnd(text, previous.end), hanging(`\n\n${content}`, indent));
  if (next) return insert(text, next.offset, `${hanging(content, indent)}\n\n${indent}`);
  const isEmpty = parent.attributes.length + parent.blocks.length === 0;
  return insert(
    text,
    lineStart(text, parent.end - 1) - 1,
    hanging(`${isEmpty ? '' : '\n'}\n${content}`, indent),
  );
}

/** With one of the blank lines around it, if it stood alone. */
export function withoutMember(text: string, member: Attribute | Block): string {
  const range = { start: member.offset, end: 'end' in member ? member.end : rangeOf(member.value).end };
  if (!startsLine(text, range.start))
    return splice(
      text,
      { start: text.slice(0, range.start).trimEnd().length, end: text.indexOf('}', range.end) },
      '',
    );
  const [from, to] = [lineStart(text, range.start), lineEnd(text, range.end)];
  const isAlone = text.slice(0, from).endsWith('\n\n') && /^\n(?:\n|[ \t]*\})/.test(text.slice(to));
  return withoutLines(text, isAlone ? { ...range, start: from - 1 } : range);
}
