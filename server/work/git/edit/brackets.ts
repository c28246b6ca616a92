import { hanging, indentAt, insert, lineEnd, splice, startsLine, withoutLines, type Range } from './text.ts';

/** A list or a map between brackets, in YAML's flow style, JSON or HCL. The range takes in both brackets. */
export interface Bracketed extends Range {
  entries: Range[];
}

const commaAfter = (text: string, { end }: Range): string | undefined =>
  /^[ \t]*,/.exec(text.slice(end, lineEnd(text, end)))?.[0];

const endsLine = (text: string, { end }: Range): boolean =>
  /^[ \t]*,?[ \t]*(?:(?:#|\/\/).*)?$/.test(text.slice(end, lineEnd(text, end)));

export const hasOwnLines = (text: string, entry: Range): boolean =>
  startsLine(text, entry.start) && endsLine(text, entry);

/** Adds an entry before the one at `index`, laid out as its neighbour is. HCL's maps need no commas between lines. */
export function withEntry(
  text: string,
  { start, end, entries }: Bracketed,
  index: number,
  content: string,
  commas: 'needed' | 'optional' = 'needed',
): string {
  const [previous, next] = [entries[index - 1], entries[index]];
  const neighbour = previous ?? next;
  if (!neighbour) {
    const indent = indentAt(text, start);
    if (text.slice(start, end).includes('\n'))
      return insert(text, lineEnd(text, start), `\n${indent}  ${hanging(content, `${indent}  `)}`);
    const padded = text[start] === '{' ? ` ${content} ` : content;
    return splice(text, { start: start + 1, end: end - 1 }, hanging(padded, indent));
  }
  const indent = indentAt(text, neighbour.start);
  const entry = hanging(content, indent);
  if (!hasOwnLines(text, neighbour))
    return previous ? insert(text, previous.end, `, ${entry}`) : insert(text, neighbour.start, `${entry}, `);

  const hasComma = commaAfter(text, neighbour) !== undefined;
  const usesCommas = commas === 'needed' || hasComma;
  if (!previous) return insert(text, neighbour.start, `${entry}${usesCommas ? ',' : ''}\n${indent}`);
  const added = insert(text, lineEnd(text, previous.end), `\n${indent}${entry}${hasComma ? ',' : ''}`);
  return usesCommas && !hasComma ? insert(added, previous.end, ',') : added;
}

export function withoutEntry(text: string, { start, end, entries }: Bracketed, index: number): string {
  const [previous, entry, next] = [entries[index - 1], entries[index], entries[index + 1]];
  if (!entry) return text;
  if (hasOwnLines(text, entry)) {
    const rest = withoutLines(text, entry);
    // JSON takes no comma after its last entry.
    const stray = previous && !next && !commaAfter(text, entry) && commaAfter(text, previous);
    return stray ? splice(rest, { start: previous.end, end: previous.end + stray.length }, '') : rest;
  }
  const isAdjacent = (a: Range, b: Range): boolean => /^[\s,]*$/.test(text.slice(a.end, b.start));
  if (next && isAdjacent(entry, next)) return splice(text, { start: entry.start, end: next.start }, '');
  if (previous && isAdjacent(previous, entry))
    return splice(text, { start: previous.end, end: entry.end }, '');
  const rest = splice(
    text,
    { start: entry.start, end: entry.end + (commaAfter(text, entry)?.length ?? 0) },
    '',
  );
  const inside = { start: start + 1, end: end - 1 - (text.length - rest.length) };
  return rest.slice(inside.start, inside.end).trim() === '' ? splice(rest, inside, '') : rest;
}
