import { own } from '#core/json.ts';
import { MAX_DEPTH, tooDeep } from '../../tree.ts';
import { IDENTIFIER, type Scanner } from './scanner.ts';
import type { Expression, Loop, Shape } from './syntax.ts';

type Marker =
  | { word: 'value' | 'if'; expression: Expression }
  | { word: 'for'; loop: Loop }
  | { word: 'else' | 'endif' | 'endfor' };
/** Text up to the end of a line, or what stands between `${` or `%{` and `}`. */
type Token = string | (Marker & { line: number; stripsBefore: boolean; stripsAfter: boolean });
type ParseExpression = (scanner: Scanner) => Expression;

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '"': '"', '\\': '\\' };

function escapeSequence(scanner: Scanner): string {
  const code = scanner.match(/u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}/y);
  if (code !== undefined) return String.fromCodePoint(Number.parseInt(code.slice(1), 16));
  return own(ESCAPES, scanner.match(/./y) ?? '') ?? scanner.fail('a backslash must be written twice');
}

/** From after the word `for`. */
export function loopOf(scanner: Scanner, parseExpression: ParseExpression): Loop {
  const first = scanner.expect(IDENTIFIER, 'a name');
  const second = scanner.take(',') && scanner.expect(IDENTIFIER, 'a name');
  scanner.expect(/in\b/y, '"in"');
  return { keyName: second && first, valueName: second ?? first, collection: parseExpression(scanner) };
}

function directive(scanner: Scanner, parseExpression: ParseExpression): Marker {
  const word = scanner.expect(/(?:if|for|else|endif|endfor)\b/y, 'a template directive');
  if (word === 'if') return { word, expression: parseExpression(scanner) };
  if (word === 'for') return { word, loop: loopOf(scanner, parseExpression) };
  return { word: word as 'else' | 'endif' | 'endfor' };
}

/** What starts with `$` or `%`: an escape, an interpolation, a directive, or just that character. */
function marked(scanner: Scanner, parseExpression: ParseExpression): Token | undefined {
  const escaped = scanner.match(/\$\$\{|%%\{/y);
  if (escaped !== undefined) return escaped.slice(1);
  const opening = scanner.match(/[$%]\{~?/y);
  if (opening === undefined) return scanner.match(/[$%]/y);

  return scanner.nested('skipped', () => {
    const { line } = scanner;
    const marker: Marker = opening.startsWith('%')
      ? directive(scanner, parseExpression)
      : { word: 'value', expression: parseExpression(scanner) };
    const stripsAfter = scanner.expect(/~?\}/y, '"}"') === '~}';
    return { ...marker, line, stripsBefore: opening.endsWith('~'), stripsAfter };
  });
}

/** The tokens up to `isAtEnd`, with neighbouring text joined. */
function tokensUntil(isAtEnd: () => unknown, next: () => Token): Token[] {
  const tokens: Token[] = [];
  while (!isAtEnd()) {
    const [last, token] = [tokens.at(-1), next()];
    if (typeof last === 'string' && typeof token === 'string') tokens[tokens.length - 1] = last + token;
    else tokens.push(token);
  }
  return tokens;
}

/** A `~` takes the blanks off the one token beside it, and so reaches no further than that line. */
function stripped(tokens: Token[]): Token[] {
  return tokens.map((token, index) => {
    if (typeof token !== 'string') return token;
    const [before, after] = [tokens[index - 1], tokens[index + 1]];
    const text = typeof before === 'object' && before.stripsAfter ? token.trimStart() : token;
    return typeof after === 'object' && after.stripsBefore ? text.trimEnd() : text;
  });
}

/** For `<<-`: the least indentation is taken off every line that is not blank. */
function unindented(tokens: Token[]): Token[] {
  const indents = tokens.map((token, index) => {
    const before = tokens[index - 1] ?? '\n';
    if (typeof before !== 'string' || !before.endsWith('\n')) return Infinity;
    if (typeof token !== 'string') return 0;
    const indent = token.length - token.trimStart().length;
    return indent === token.length && token.endsWith('\n') ? Infinity : indent;
  });
  const least = indents.reduce((fewest, indent) => Math.min(fewest, indent), Infinity);
  return tokens.map((token, index) =>
    typeof token === 'string' && indents[index] !== Infinity ? token.slice(least) : token,
  );
}

/** Pairs each directive with its end. */
function templateOf(scanner: Scanner, tokens: Token[]): Shape {
  let position = 0;

  function partsUntil(ends: string[], line: number, depth: number): [(string | Expression)[], string?] {
    if (depth > MAX_DEPTH) throw tooDeep(line);
    const parts: (string | Expression)[] = [];
    for (let token = tokens[position++]; token !== undefined; token = tokens[position++]) {
      if (typeof token === 'string') parts.push(token);
      else if (token.word === 'value') parts.push(token.expression);
      else if (ends.includes(token.word)) return [parts, token.word];
      else parts.push(enclosedBy(token, depth + 1));
    }
    return ends.length === 0 ? [parts] : scanner.fail(`this directive has no %{ ${ends.at(-1)} }`, line);
  }

  function enclosedBy(token: Exclude<Token, string>, depth: number): Expression {
    const at = { line: token.line, source: `%{ ${token.word} … }` };
    // The empty part makes it text, even where it holds one interpolation and no more.
    const text = (parts: (string | Expression)[]): Expression => ({
      kind: 'template',
      parts: ['', ...parts],
      ...at,
    });
    if (token.word === 'for')
      return { kind: 'repeat', ...token.loop, text: text(partsUntil(['endfor'], at.line, depth)[0]), ...at };
    if (token.word !== 'if') return scanner.fail(`%{ ${token.word} } belongs to no directive`, at.line);
    const [ifTrue, end] = partsUntil(['else', 'endif'], at.line, depth);
    const [ifFalse] = end === 'else' ? partsUntil(['endif'], at.line, depth) : [[]];
    return {
      kind: 'conditional',
      condition: token.expression,
      ifTrue: text(ifTrue),
      ifFalse: text(ifFalse),
      ...at,
    };
  }

  return { kind: 'template', parts: partsUntil([], scanner.line, 0)[0] };
}

/** A string, from after its opening quote. */
export function quotedTemplate(scanner: Scanner, parseExpression: ParseExpression): Shape {
  const next = (): Token =>
    (scanner.match('\\')
      ? escapeSequence(scanner)
      : (scanner.match(/[^"\\\n$%]+/y) ?? marked(scanner, parseExpression))) ??
    scanner.fail('a string is not closed on its line');
  return templateOf(scanner, stripped(tokensUntil(() => scanner.match('"'), next)));
}

/** One line, with its line break. */
function lineTokens(scanner: Scanner, parseExpression: ParseExpression): Token[] {
  let hasEnded = false;
  return tokensUntil(
    () => hasEnded || scanner.offset === scanner.text.length,
    () => {
      hasEnded = scanner.match('\n') !== undefined;
      return hasEnded ? '\n' : (scanner.match(/[^\n$%]+/y) ?? marked(scanner, parseExpression) ?? '');
    },
  );
}

/** A heredoc, from after its `<<`. */
export function heredoc(scanner: Scanner, parseExpression: ParseExpression): Shape {
  const { line } = scanner;
  const isIndented = scanner.match('-') !== undefined;
  const marker = scanner.match(IDENTIFIER) ?? scanner.fail('expected a word after <<');
  if (!scanner.match(/[ \t]*\n/y)) scanner.fail('expected a new line after the start of a heredoc');
  const closing = new RegExp(`[ \\t]*${marker}[ \\t]*(?=\\n|$)`, 'y');

  const lines: Token[][] = [];
  while (scanner.match(closing) === undefined) {
    if (scanner.offset === scanner.text.length) scanner.fail('this heredoc is never closed', line);
    lines.push(lineTokens(scanner, parseExpression));
  }
  const tokens = stripped(lines.flat());
  return templateOf(scanner, isIndented ? unindented(tokens) : tokens);
}

/** Text that is a template from start to end. */
export function wholeTemplate(scanner: Scanner, parseExpression: ParseExpression): Shape {
  const lines: Token[][] = [];
  while (scanner.offset < scanner.text.length) lines.push(lineTokens(scanner, parseExpression));
  return templateOf(scanner, stripped(lines.flat()));
}
