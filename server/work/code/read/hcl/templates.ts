import { own } from '#core/json.ts';
import { IDENTIFIER, type Scanner } from './scanner.ts';
import type { Expression, Shape } from './syntax.ts';

type Part = string | Expression;
type ParseExpression = (scanner: Scanner) => Expression;

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '"': '"', '\\': '\\' };

function escapeSequence(scanner: Scanner): string {
  const code = scanner.match(/u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}/y);
  if (code !== undefined) return String.fromCodePoint(Number.parseInt(code.slice(1), 16));
  return own(ESCAPES, scanner.match(/./y) ?? '') ?? scanner.fail('a backslash must be written twice');
}

/** What starts with `$` or `%`: an escape, an interpolation, a directive, or just that character. */
function marked(scanner: Scanner, parseExpression: ParseExpression): Part | undefined {
  const escaped = scanner.match(/\$\$\{|%%\{/y);
  if (escaped !== undefined) return escaped.slice(1);
  const opening = scanner.match(/[$%]\{~?/y);
  if (opening === undefined) return scanner.match(/[$%]/y);

  return scanner.nested('skipped', () => {
    const other: Expression = { kind: 'other', line: scanner.line, source: opening };
    const isDirective = opening.startsWith('%');
    const hasOperand = !isDirective || scanner.take(/(?:else|endif|endfor)\b/y) === undefined;
    if (isDirective && hasOperand) scanner.expect(/if\b|for\s[\w\s,-]+?\sin\b/y, 'a template directive');
    const expression = hasOperand ? parseExpression(scanner) : other;
    return scanner.expect(/~?\}/y, '"}"') === '}' && opening === '${' ? expression : other;
  });
}

/** A string, from after its opening quote. */
export function quotedTemplate(scanner: Scanner, parseExpression: ParseExpression): Shape {
  const parts: Part[] = [];
  while (!scanner.match('"')) {
    const part = scanner.match('\\')
      ? escapeSequence(scanner)
      : (scanner.match(/[^"\\\n$%]+/y) ?? marked(scanner, parseExpression));
    parts.push(part ?? scanner.fail('a string is not closed on its line'));
  }
  return { kind: 'template', parts };
}

/** A heredoc, from after its `<<`. With `<<-`, the least indentation is taken off every line. */
export function heredoc(scanner: Scanner, parseExpression: ParseExpression): Shape {
  const { line } = scanner;
  const isIndented = scanner.match('-') !== undefined;
  const marker = scanner.match(IDENTIFIER) ?? scanner.fail('expected a word after <<');
  if (!scanner.match(/[ \t]*\n/y)) scanner.fail('expected a new line after the start of a heredoc');
  const closing = new RegExp(`[ \\t]*${marker}[ \\t]*(?=\\n|$)`, 'y');

  const rows: { indent: string; parts: Part[] }[] = [];
  while (scanner.match(closing) === undefined) {
    const row = { indent: scanner.match(/[ \t]*/y) ?? '', parts: [] as Part[] };
    while (!scanner.match('\n')) {
      row.parts.push(
        scanner.match(/[^\n$%]+/y) ??
          marked(scanner, parseExpression) ??
          scanner.fail('this heredoc is never closed', line),
      );
    }
    rows.push(row);
  }
  const least = rows.reduce(
    (fewest, { indent, parts }) => (parts.length > 0 ? Math.min(fewest, indent.length) : fewest),
    Infinity,
  );
  const kept = ({ indent, parts }: (typeof rows)[number]): string =>
    isIndented && parts.length > 0 ? indent.slice(least) : indent;
  return { kind: 'template', parts: rows.flatMap((row) => [kept(row), ...row.parts, '\n']) };
}
