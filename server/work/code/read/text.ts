import { MAX_FILE_BYTES } from '#core/code-files.ts';
import { decodeText, EncodingError } from '#core/decode.ts';
import { InputError } from '../tree.ts';

export type Syntax = 'yaml' | 'json' | 'terraform' | 'pulumi';

export const tooLarge = (): InputError => new InputError('The file is larger than 5 MB.');

export function decode(bytes: Uint8Array): string {
  if (bytes.length > MAX_FILE_BYTES) throw tooLarge();
  try {
    return decodeText(bytes);
  } catch (error) {
    if (!(error instanceof EncodingError)) throw error;
    throw new InputError(
      'This is not UTF-8 text, nor UTF-16 with a byte-order mark. Save the file as UTF-8.',
      error.line,
    );
  }
}

function withoutLeadingComments(text: string): string {
  const skipped = /\s+|#.*|\/\/.*|\/\*[^]*?\*\//y;
  let start = 0;
  while (skipped.test(text)) start = skipped.lastIndex;
  return text.slice(start, start + 500);
}

/** Told by how the code begins, since pasted text has no file name. */
export function syntaxOf(text: string): Syntax {
  const start = withoutLeadingComments(text);
  if (/^\{\s*\w/.test(start)) return 'yaml';
  if (/^[{[]/.test(start)) return 'json';
  if (/^import\s*\{\s*(?:#|\w+\s*=)/.test(start)) return 'terraform';
  if (
    /^(?:(?:import|export|const|let|var|new|function|async|class|type|interface)[ \t\u00a0{]+[^\s:]|["']use strict)/.test(
      start,
    )
  ) {
    return 'pulumi';
  }
  return /^[\w-]+(?:[ \t]+[\w-]+|[ \t]*"[^"\n]*")*[ \t]*[{=]/.test(start) ? 'terraform' : 'yaml';
}

const FENCE = /^(`{3,}|~{3,})[ \t]*([\w+-]*)[^`]*$/;
const CODE_LANGUAGE = /^(?:|ya?ml|json[c5]?|hcl|terraform|tf|typescript|ts|javascript|js|text)$/i;

/** The code in Markdown fences, each piece padded to keep its line numbers; the whole text if it is not Markdown. */
export function piecesOf(text: string): string[] {
  const lines = text.split('\n');
  const first = lines.findIndex((line) => FENCE.test(line));
  // A fence inside a program is part of a heredoc or a template.
  if (first < 0 || syntaxOf(lines.slice(0, first).join('\n')) !== 'yaml') return [text];

  const pieces: string[] = [];
  let open: { marker: string; language: string; start: number } | undefined;
  for (let index = first; index <= lines.length; index += 1) {
    const line = lines[index];
    if (open && (line === undefined || line.trimEnd() === open.marker)) {
      if (CODE_LANGUAGE.test(open.language))
        pieces.push(`${'\n'.repeat(open.start)}${lines.slice(open.start, index).join('\n')}\n`);
      if (pieces.length > 100) throw new InputError('There are more than 100 code blocks.', open.start);
      open = undefined;
    } else if (!open) {
      const [, marker, language = ''] = FENCE.exec(line ?? '') ?? [];
      if (marker !== undefined) open = { marker, language, start: index + 1 };
    }
  }
  return pieces;
}
