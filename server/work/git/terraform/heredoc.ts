import { getAt } from '#core/pointer.ts';
import type { Expression } from '../../code/read/hcl/syntax.ts';
import { textsIn } from '#core/redaction/documents.ts';
import type { Step } from '../edit/steps.ts';
import { indentAt, lineEnd, lineStart, splice, type Range } from '../edit/text.ts';
import { editIndented, readDocuments } from '../edit/yaml.ts';
import { rangeOf } from './hcl-edit.ts';

type Template = Extract<Expression, { kind: 'template' }>;

const PLACEHOLDER = /fleetformHole(\d+)x/g;

export const isHeredoc = ({ source }: Expression): boolean => source.startsWith('<<');

/** Its lines, without the markers and the last line feed. */
function linesOf(text: string, heredoc: Expression): Range {
  const { start, end } = rangeOf(heredoc);
  return { start: lineEnd(text, start) + 1, end: lineStart(text, end) - 1 };
}

const escaped = (content: string): string => content.replaceAll(/([$%])\{/g, '$1$1{');

export function withHeredocText(text: string, heredoc: Expression, content: string): string {
  const range = linesOf(text, heredoc);
  const margin = heredoc.source.startsWith('<<-') ? indentAt(text, range.start) : '';
  return splice(text, range, escaped(content.replace(/\n$/, '')).replaceAll(/^(?=.)/gm, margin));
}

/**
 * Takes a step in the YAML of a heredoc, with a plain word in place of each interpolation meanwhile. Where the value is
 * one interpolation, gives that expression instead. Undefined where the value is computed in any other way.
 */
export function editHeredocYaml(
  text: string,
  heredoc: Template,
  step: Step,
): string | Expression | undefined {
  if (/(?<!%)%\{/.test(heredoc.source)) return undefined;
  const range = linesOf(text, heredoc);
  const holes: { written: string; expression?: Expression }[] = [];
  const placeholderFor = (written: string, expression?: Expression): string =>
    `fleetformHole${holes.push({ written, expression }) - 1}x`;
  let yaml = text.slice(range.start, range.end);
  for (const part of heredoc.parts.filter((each) => typeof each !== 'string').toReversed()) {
    const inner = rangeOf(part);
    const [start, end] = [text.lastIndexOf('${', inner.start), text.indexOf('}', inner.end) + 1];
    yaml = splice(
      yaml,
      { start: start - range.start, end: end - range.start },
      placeholderFor(text.slice(start, end), part),
    );
  }
  yaml = yaml.replaceAll(/\$\$\{|%%\{/g, (escape) => placeholderFor(escape));

  const [document, second] = readDocuments(yaml);
  if (second !== undefined) return undefined;
  const old = step.inserts || step.value === undefined ? undefined : getAt(document, step.path);
  const used = textsIn(old)
    .flatMap((each) => [...each.matchAll(PLACEHOLDER)])
    .filter(([, index]) => holes[Number(index)]?.expression);
  const [first] = used;
  if (first) return first[0] === old ? holes[Number(first[1])]?.expression : undefined;
  const edited = escaped(editIndented(yaml, 0, step));
  return splice(
    text,
    range,
    edited.replaceAll(PLACEHOLDER, (_, index: string) => holes[Number(index)]?.written ?? ''),
  );
}
