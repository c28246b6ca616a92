import { stringify, type Scalar } from 'yaml';
import { isObject, type Json } from '#core/json.ts';
import { quote } from '../../code/names.ts';
import { hanging } from './text.ts';

/** How a file is written, so that what is added to it looks the same. */
export interface Style {
  /** One level of indentation. */
  step: string;
  /** A list under a key is indented. */
  indentsLists: boolean;
  isJson: boolean;
}

export function styleOf(text: string): Style {
  const nested = /^( *)[^\s#-][^\n#]*:\n\1( +)[^\s#-]/m.exec(text);
  return {
    step: nested?.[2] ?? '  ',
    indentsLists: !/^( *)[^\s#-][^\n#]*:\n\1- /m.test(text),
    isJson: /^\s*\{\s*"/.test(text),
  };
}

/** Kubernetes tools read YAML 1.1, in which an unquoted `on` is a boolean. */
const needsNoQuotes = (text: string): boolean =>
  /^[\w/][\w ./@%+*=:-]*$/.test(text) &&
  stringify(text, { compat: 'yaml-1.1', lineWidth: 0 }) === `${text}\n`;

/** On one line. Text keeps the quotes of the value that it replaces or stands beside. */
export function inlineText(value: Json, style: Style, like?: Scalar.Type): string {
  if (Array.isArray(value)) return `[${value.map((item) => inlineText(item, style, like)).join(', ')}]`;
  if (isObject(value)) {
    const pairs = Object.entries(value).map(
      ([key, item]) => `${inlineText(key, style)}: ${inlineText(item, style)}`,
    );
    return pairs.length === 0 ? '{}' : `{ ${pairs.join(', ')} }`;
  }
  if (typeof value !== 'string') return String(value);
  if (like === 'QUOTE_SINGLE' && /^[ -~]*$/.test(value)) return `'${value.replaceAll("'", "''")}'`;
  return style.isJson || like === 'QUOTE_DOUBLE' || !needsNoQuotes(value) ? quote(value) : value;
}

/** Lines that a literal block keeps exactly. */
const fitsLiteral = (value: Json): value is string =>
  typeof value === 'string' && value.includes('\n') && !/^\s|[ \t]$|\s\n$|[^\t\n -~]/.test(value);

export const takesLines = (value: Json): boolean =>
  fitsLiteral(value) || (typeof value === 'object' && Object.keys(value ?? {}).length > 0);

/** As it follows a dash, from the column after it. */
export function blockText(value: Json, style: Style, like?: Scalar.Type): string {
  if (!takesLines(value) || typeof value === 'string') return inlineText(value, style, like);
  if (Array.isArray(value)) return value.map((item) => itemText(item, style)).join('\n');
  return Object.entries(value ?? {})
    .map(([key, item]) => pairText(key, item, style))
    .join('\n');
}

export const itemText = (value: Json, style: Style, like?: Scalar.Type): string =>
  `- ${hanging(blockText(value, style, like), '  ')}`;

/** What follows a key's colon. */
export function valueText(value: Json, style: Style): string {
  if (fitsLiteral(value))
    return hanging(` |${value.endsWith('\n') ? '' : '-'}\n${value.replace(/\n$/, '')}`, style.step);
  if (!takesLines(value)) return ` ${inlineText(value, style)}`;
  return hanging(
    `\n${blockText(value, style)}`,
    Array.isArray(value) && !style.indentsLists ? '' : style.step,
  );
}

export const pairText = (key: string, value: Json, style: Style): string =>
  `${inlineText(key, style)}:${valueText(value, style)}`;
