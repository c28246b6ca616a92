import type { Json } from '#core/json.ts';
import type { Argument, Variable } from './arguments.ts';

/** All that a program needs to declare one resource. */
export interface Printable {
  /** The resource's own name. */
  name: string;
  list: Argument[];
  variables: Variable[];
  comments: string[];
}

const LINE_WIDTH = 70;

const indented = (text: string): string => text.replaceAll(/(^|\n)(?=[^\n])/g, '$1  ');

export const enclosing = (open: string, lines: string[], close: string): string =>
  lines.length === 0 ? open + close : `${open}\n${indented(lines.join('\n'))}\n${close}`;

/** A list on one line if it fits, else an item a line. */
export function listText(items: string[]): string {
  const flat = `[${items.join(', ')}]`;
  return flat.length <= LINE_WIDTH && !flat.includes('\n')
    ? flat
    : enclosing(
        '[',
        items.map((item) => `${item},`),
        ']',
      );
}

export const parsedJsonText = (value: Json): Json =>
  typeof value === 'string' ? (JSON.parse(value) as Json) : value;

export const paragraphs = (parts: string[]): string =>
  `${parts.filter((part) => part !== '').join('\n\n')}\n`;
