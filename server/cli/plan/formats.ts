import type { Note } from '#core/api/code.ts';
import { counted } from '#core/form/words.ts';
import { isError } from '#core/issue.ts';
import { byLine, describeNote } from '../files.ts';
import type { PlanItem } from './item.ts';
import { ACTION_WORDS, cellsOf, factsOf, whereOf, type Report } from './report.ts';

/** A name from a file must not start a line of its own, which a CI runner could take for a command. */
const oneLine = (text: string): string => text.replaceAll(/[\p{Cc}\u2028\u2029]+/gu, ' ');

const titleOf = ({ action, kind, name }: PlanItem): string => `${ACTION_WORDS[action]} ${kind} ${name}`;

function asText({ summary, items, notes }: Report): string {
  const sections = items.map((item) => [
    `${titleOf(item)} (${whereOf(item)})`,
    ...(item.plan?.changes ?? [])
      .map(cellsOf)
      .map(({ field, before, after, impact }) =>
        item.action === 'create' ? `  ${field}: ${after}` : `  ${field}: ${before} -> ${after} [${impact}]`,
      ),
    ...factsOf(item).map(([label, text]) => `  ${label}: ${text}`),
    ...byLine(item.issues).map((issue) => `  ${describeNote(item.file ?? '', issue)}`),
  ]);
  return [...sections, byLine(notes).map((note) => describeNote('', note)), [`Plan: ${summary}`]]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(oneLine).join('\n'))
    .join('\n\n');
}

/** Text that stays text: no markup, and with a word joiner, no mention, reference or link. */
const prose = (text: string): string =>
  oneLine(text)
    .replaceAll(/[\\`*_[\]<>|~&$]/g, '\\$&')
    .replaceAll(/[@#]|:(?=\/\/)|www(?=\.)/g, '$&\u2060');

function code(text: string): string {
  const fence = '`'.repeat(
    (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0) + 1,
  );
  const padding = fence.length > 1 ? ' ' : '';
  return fence + padding + oneLine(text) + padding + fence;
}

/** A backslash before the bar would undo its escape, so a cell with a bar is not written as code. */
const cell = (text: string): string => (text.includes('|') || text === '' ? prose(text) : code(text));

const noteLine = (file: string, note: Note): string =>
  `- ${isError(note) ? '**Error** ' : ''}${code(describeNote(file, note))}`;

function sectionOf(item: PlanItem): string {
  const rows = (item.plan?.changes ?? [])
    .map(cellsOf)
    .map(
      ({ field, before, after, impact }) =>
        `| ${cell(field)} | ${cell(before)} | ${cell(after)} | ${impact} |`,
    );
  return [
    [`### ${ACTION_WORDS[item.action]} ${prose(item.kind)} ${code(item.name)}`],
    [code(whereOf(item))],
    rows.length > 0 ? ['| Field | Before | After | Impact |', '| --- | --- | --- | --- |', ...rows] : [],
    [
      ...factsOf(item).map(([label, text]) => `- **${prose(label)}:** ${prose(text)}`),
      ...byLine(item.issues).map((issue) => noteLine(item.file ?? '', issue)),
    ],
  ]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

/** GitHub takes 65,536 characters in a comment. */
const LONGEST_COMMENT = 60_000;

function asMarkdown({ ok, summary, items, notes }: Report): string {
  const isQuiet = (item: PlanItem): boolean =>
    item.action === 'none' && item.issues.length + factsOf(item).length === 0;
  const fails = (item: PlanItem): boolean =>
    !item.plan || item.issues.some(isError) || item.plan.policies.some(({ outcome }) => outcome === 'deny');
  const quiet = items.filter(isQuiet).map(({ name }) => code(name));
  const sections = [
    ...items
      .filter((item) => !isQuiet(item))
      .toSorted((a, b) => Number(fails(b)) - Number(fails(a)))
      .map(sectionOf),
    ...(notes.length > 0
      ? [
          `### The files\n\n${byLine(notes)
            .map((note) => noteLine('', note))
            .join('\n')}`,
        ]
      : []),
    ...(quiet.length > 0 ? [`Unchanged: ${quiet.join(', ')}`] : []),
  ];
  let room = LONGEST_COMMENT;
  const fitting = sections.filter(({ length }) => length + 2 <= room && (room -= length + 2) >= 0);
  const cut = sections.length - fitting.length;
  return [
    `## Fleetform plan${ok ? '' : ': failed'}`,
    summary,
    ...fitting,
    ...(cut > 0
      ? [
          `**Left out of this comment for its length: ${counted(cut, 'section')}.** \`--format text\` prints all.`,
        ]
      : []),
  ].join('\n\n');
}

export const FORMATS = {
  text: asText,
  markdown: asMarkdown,
  json: (report: Report): string => JSON.stringify(report, undefined, 2),
};
