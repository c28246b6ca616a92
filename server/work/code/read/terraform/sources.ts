import { posix } from 'node:path';
import type { Note } from '#core/api/code.ts';
import { MAX_FILE_BYTES } from '#core/code-files.ts';
import { InputError, mapTree, type Node } from '../../tree.ts';
import { explained } from '../causes.ts';
import type { FileTree } from '../files.ts';
import { Budget } from '../hcl/budget.ts';
import { parseHcl, parseTemplate } from '../hcl/parse.ts';
import type { Body, Expression } from '../hcl/syntax.ts';
import { parseJson } from '../json.ts';
import { decode, piecesOf } from '../text.ts';

interface Span {
  file: string | undefined;
  linesBefore: number;
  lines: number;
}

function remembered<Value>(memory: Map<string, Value>, path: string, work: () => Value): Value {
  if (!memory.has(path)) memory.set(path, work());
  return memory.get(path) as Value;
}

/**
 * The Terraform files of one import, each parsed once. Their lines are numbered through, so that a value needs no
 * more than its line to say where it is from. `locate` turns one back into a file and its own line.
 */
export class Sources {
  readonly budget = new Budget();
  /** Files that an expression read, which are therefore no definitions by themselves. */
  readonly included = new Set<string>();
  readonly tree: FileTree;
  readonly #spans: Span[] = [];
  readonly #texts = new Map<string, string | undefined>();
  readonly #listings = new Map<string, string[]>();
  readonly #bodies = new Map<string, Body>();
  readonly #templates = new Map<string, Expression | undefined>();
  #bytes = 0;

  constructor(tree: FileTree) {
    this.tree = tree;
  }

  parse(text: string, file: string | undefined): Body {
    return this.#numbered(text, file, (linesBefore) => parseHcl(text, linesBefore));
  }

  bodyAt(path: string): Body {
    return remembered(this.#bodies, path, () => {
      const pieces = piecesOf(this.#required(path)).map((piece) => this.parse(piece, path));
      return {
        attributes: pieces.flatMap((body) => body.attributes),
        blocks: pieces.flatMap((body) => body.blocks),
      };
    });
  }

  jsonAt(path: string): Node | undefined {
    const text = this.#required(path);
    const [value] = inFile(path, () => piecesOf(text).flatMap(parseJson));
    return this.#numbered(
      text,
      path,
      (before) => value && mapTree(value, (node) => ({ ...node, line: node.line + before })),
    );
  }

  textAt(path: string): string | undefined {
    this.included.add(path);
    return this.#text(path);
  }

  templateAt(path: string): Expression | undefined {
    return remembered(this.#templates, path, () => {
      const text = this.textAt(path);
      return text === undefined ? text : this.#numbered(text, path, (before) => parseTemplate(text, before));
    });
  }

  /** The `.tf` files of a module's folder. */
  filesOf(folder: string): string[] {
    return remembered(this.#listings, folder, () =>
      this.tree
        .pathsIn(folder)
        .filter((path) => /\.tf(?:\.json)?$/.test(path) && !posix.basename(path).startsWith('.'))
        .toSorted(),
    );
  }

  locate(line: number): { file?: string; line: number } {
    const { file, linesBefore } = this.#spanAt(line);
    return { ...(file !== undefined && { file }), line: line - linesBefore };
  }

  note(line: number, message: string, severity: Note['severity'] = 'warning'): Note {
    return { path: '', ...this.locate(line), severity, message };
  }

  /** A value with the lines of the file that `line` is in. What comes from another file has the line that uses it. */
  localised(value: Node, line: number): Node {
    const { linesBefore, lines } = this.#spanAt(line);
    return mapTree(
      value,
      (node, parentLine) => {
        const own = node.line - linesBefore;
        return { ...node, line: own >= 1 && own <= lines ? own : parentLine };
      },
      line - linesBefore,
    );
  }

  /** Runs `work`, and gives a refusal its file and its line there. */
  locating<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof InputError) || error.file !== undefined || error.line === undefined) throw error;
      const { file, line } = this.locate(error.line);
      throw new InputError(error.message, line, file);
    }
  }

  #spanAt(line: number): Span {
    return (
      this.#spans.findLast(({ linesBefore }) => linesBefore < line) ?? {
        file: undefined,
        linesBefore: 0,
        lines: 0,
      }
    );
  }

  #numbered<Result>(text: string, file: string | undefined, parse: (linesBefore: number) => Result): Result {
    const last = this.#spans.at(-1);
    const linesBefore = last ? last.linesBefore + last.lines : 0;
    this.#spans.push({ file, linesBefore, lines: text.split('\n').length });
    try {
      return this.locating(() => parse(linesBefore));
    } catch (error) {
      if (!(error instanceof InputError) || file === undefined) throw error;
      const { message, line } = explained(error, text);
      throw new InputError(message, line, file);
    }
  }

  /** Taken for empty, it would leave variables at their defaults. */
  #required(path: string): string {
    const text = this.#text(path);
    if (text === undefined)
      throw new InputError(
        'This links to nothing, or to a file outside the folders that are read.',
        undefined,
        path,
      );
    return text;
  }

  #text(path: string): string | undefined {
    return remembered(this.#texts, path, () => {
      const bytes = this.tree.read(path);
      const text = bytes && inFile(path, () => decode(bytes));
      this.#bytes += bytes?.length ?? 0;
      if (this.#bytes > 4 * MAX_FILE_BYTES)
        throw new InputError('The Terraform files come to more than 20 MB.', undefined, path);
      return text;
    });
  }
}

function inFile<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.message, error.line, path) : error;
  }
}
