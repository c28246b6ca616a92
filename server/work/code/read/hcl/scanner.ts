import { LineCounter } from 'yaml';
import { InputError, MAX_DEPTH, tooDeep } from '../../tree.ts';

const BLANK = /[ \t]+|\/\*[^]*?\*\/|(?:#|\/\/).*/y;
export const IDENTIFIER = /[\p{ID_Start}_][\p{ID_Continue}-]*/uy;

/** A position in HCL text. */
export class Scanner {
  readonly text: string;
  offset = 0;
  /** Line breaks end an attribute, but mean nothing inside brackets and parentheses. */
  #skipsLineBreaks = false;
  #depth = 0;
  readonly #lines = new LineCounter();

  readonly #linesBefore: number;

  /** Files that are read together are numbered through, so that a line also tells its file. */
  constructor(text: string, linesBefore = 0) {
    this.text = text;
    this.#linesBefore = linesBefore;
    for (const { index } of text.matchAll(/(?<=^|\n)/g)) this.#lines.addNewLine(index);
  }

  get line(): number {
    return this.#linesBefore + this.#lines.linePos(this.offset).line;
  }

  /** Takes what comes next if it matches, without skipping anything. A pattern must be sticky. */
  match(token: string | RegExp): string | undefined {
    let found: string | undefined;
    if (typeof token === 'string') {
      found = this.text.startsWith(token, this.offset) ? token : undefined;
    } else {
      token.lastIndex = this.offset;
      found = token.exec(this.text)?.[0];
    }
    this.offset += found?.length ?? 0;
    return found;
  }

  skipBlanks(lineBreaksToo = this.#skipsLineBreaks): void {
    while (this.match(BLANK) ?? (lineBreaksToo && this.match('\n')));
  }

  take(token: string | RegExp): string | undefined {
    const start = this.offset;
    this.skipBlanks();
    const found = this.match(token);
    if (found === undefined) this.offset = start;
    return found;
  }

  expect(token: string | RegExp, what = `"${String(token)}"`): string {
    const found = this.take(token);
    if (found !== undefined) return found;
    this.skipBlanks();
    return this.fail(`expected ${what}`);
  }

  fail(cause: string, line = this.line): never {
    throw new InputError(`Not valid Terraform: ${cause}.`, line);
  }

  /** Parses one level deeper. */
  nested<Result>(lineBreaks: 'skipped' | 'kept' | 'as before', parse: () => Result): Result {
    const before = this.#skipsLineBreaks;
    if (lineBreaks !== 'as before') this.#skipsLineBreaks = lineBreaks === 'skipped';
    if (++this.#depth > MAX_DEPTH) throw tooDeep(this.line);
    const result = parse();
    this.#depth -= 1;
    this.#skipsLineBreaks = before;
    return result;
  }
}
