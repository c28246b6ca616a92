import { snakeCase } from 'change-case';
import { isObject, type Json } from '#core/json.ts';
import { fieldName, quote } from '../names.ts';
import type { Argument, Variable } from './arguments.ts';
import { enclosing, listText, paragraphs, parsedJsonText, type Printable } from './layout.ts';

const CONTROL_ESCAPES: Record<string, string> = { '\\b': '\\u0008', '\\f': '\\u000c' };

/** A string that HCL takes literally. `$${` is an escape itself, so a longer run before a brace is spelt in code points. */
function stringText(text: string): string {
  return quote(text)
    .replaceAll(/\\./g, (escape) => CONTROL_ESCAPES[escape] ?? escape)
    .replaceAll(/([$%]+)(\{?)/g, (whole, run: string, brace: string) => {
      if (brace === '') return whole;
      return `${run.length === 1 ? run + run : run.replaceAll('$', '\\u0024').replaceAll('%', '\\u0025')}{`;
    });
}

export const keyText = (key: string): string =>
  /^(?!(?:for|null|true|false)$)[a-z_]\w*$/i.test(key) ? key : stringText(key);

const graphemes = new Intl.Segmenter();

/** A longer name is not lined up, since each of its neighbours would be padded to its length. */
const LONGEST_ALIGNED = 120;

const widthOf = (text: string): number =>
  (/^[ -~]*$/.test(text) ? text : [...graphemes.segment(text)]).length;

/** Lines up the equals signs of neighbouring one-line attributes, as `terraform fmt` does. */
function aligned(pairs: [name: string, value: string][]): string[] {
  const runs: (typeof pairs)[] = [];
  let isOpen = false;
  for (const pair of pairs) {
    const isOneLine = !pair[1].includes('\n');
    if (isOpen && isOneLine) runs.at(-1)?.push(pair);
    else runs.push([pair]);
    isOpen = isOneLine;
  }
  return runs.flatMap((run) => {
    const widths = run.map(([name]) => (name.length > LONGEST_ALIGNED ? undefined : widthOf(name)));
    const widest = widths.reduce<number>((most, width = 0) => Math.max(most, width), 0);
    return run.map(
      ([name, value], index) => `${name}${' '.repeat(widest - (widths[index] ?? widest))} = ${value}`,
    );
  });
}

export function valueText(value: Json): string {
  if (Array.isArray(value)) return listText(value.map(valueText));
  if (!isObject(value)) return typeof value === 'string' ? stringText(value) : String(value);
  return enclosing(
    '{',
    aligned(Object.entries(value).map(([key, item]) => [keyText(key), valueText(item)])),
    '}',
  );
}

function expressionText(argument: Argument): string {
  if (argument.sort === 'variable') return `var.${argument.variable.name}`;
  if (argument.sort === 'blocks') return listText(argument.blocks.map((inner) => bodyText('', inner)));
  return argument.isJsonText
    ? `jsonencode(${valueText(parsedJsonText(argument.value))})`
    : valueText(argument.value);
}

const isBlocks = (argument: Argument): argument is Argument & { sort: 'blocks' } =>
  argument.sort === 'blocks' && argument.shape !== 'list-attribute';

/** Short attributes first, then those of several lines, then blocks. */
export function bodyText(head: string, list: Argument[]): string {
  const pairs = list
    .filter((argument) => !isBlocks(argument))
    .map((argument): [string, string] => [argument.name, expressionText(argument)]);
  const parts = [
    aligned(pairs.filter(([, text]) => !text.includes('\n'))).join('\n'),
    ...aligned(pairs.filter(([, text]) => text.includes('\n'))),
    ...list
      .filter(isBlocks)
      .flatMap(({ name, blocks }) => blocks.map((inner) => bodyText(`${name} `, inner))),
  ];
  return enclosing(`${head}{`, list.length === 0 ? [] : [paragraphs(parts).trimEnd()], '}');
}

function variableText({ name, path }: Variable): string {
  const secret: [string, string][] =
    path === undefined
      ? []
      : [
          ['description', stringText(`The value of ${fieldName(path)}.`)],
          ['sensitive', 'true'],
        ];
  return enclosing(`variable "${name}" {`, aligned([['type', 'string'], ...secret]), '}');
}

export function terraformText(
  type: string,
  { name, list, variables, comments }: Printable,
  importId: string | undefined,
): string {
  const words = snakeCase(name.replaceAll(/[^a-z\d]+/gi, ' '));
  const label = /^[a-z]/.test(words) ? words : 'this';
  return paragraphs([
    ...variables.map(variableText),
    importId === undefined
      ? ''
      : enclosing(
          'import {',
          aligned([
            ['to', `${type}.${label}`],
            ['id', stringText(importId)],
          ]),
          '}',
        ),
    [...comments.map((comment) => `# ${comment}`), bodyText(`resource "${type}" "${label}" `, list)].join(
      '\n',
    ),
  ]);
}
