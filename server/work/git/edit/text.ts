import { diffArrays } from 'diff';

export interface Range {
  start: number;
  end: number;
}

export const splice = (text: string, { start, end }: Range, content: string): string =>
  text.slice(0, start) + content + text.slice(end);

export const insert = (text: string, offset: number, content: string): string =>
  splice(text, { start: offset, end: offset }, content);

export const lineStart = (text: string, offset: number): number =>
  offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;

/** Just before the line feed. */
export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}

export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;

export const columnAt = (text: string, offset: number): number => offset - lineStart(text, offset);

export const startsLine = (text: string, offset: number): boolean =>
  text.slice(lineStart(text, offset), offset).trim() === '';

/** The blanks that the line at `offset` starts with. */
export const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(lineStart(text, offset), lineEnd(text, offset)))?.[0] ?? '';

/** Indents every line but the first, which goes on where something else has begun. */
export const hanging = (content: string, indent: string): string =>
  content.replaceAll(/\n(?=[^\n])/g, `\n${indent}`);

/** Takes out the whole lines that a range touches. */
export function withoutLines(text: string, { start, end }: Range): string {
  const [from, to] = [lineStart(text, start), lineEnd(text, end)];
  return splice(
    text,
    to < text.length ? { start: from, end: to + 1 } : { start: Math.max(0, from - 1), end: to },
    '',
  );
}

/** A file as the editors take it: line feeds only, and no byte-order mark. */
export const plain = (original: string): string => original.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');

/** `edited` with the mark and the line ends of `original`. A new line ends as the one before it does. */
export function likeOriginal(original: string, edited: string): string {
  const ends = original.match(/\r?\n/g) ?? [];
  const mark = original.startsWith('\ufeff') ? '\ufeff' : '';
  if (new Set(ends).size < 2) return mark + edited.replaceAll('\n', ends[0] ?? '\n');
  let line = 0;
  const lines = diffArrays(plain(original).split('\n'), edited.split('\n')).flatMap(
    ({ value, added, removed }) => {
      const ended = value.map((content) => {
        if (!added) line++;
        return content + (ends[Math.max(0, line - 1)] ?? ends.at(-1));
      });
      return removed ? [] : ended;
    },
  );
  return mark + lines.join('').replace(/\r?\n$/, '');
}
