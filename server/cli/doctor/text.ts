import { styleText } from 'node:util';
import { counted } from '#core/form/words.ts';
import { groupBy } from '#core/machines/collections.ts';
import type { Check, Report, Section, Status } from '#server/work/doctor/report.ts';

export interface Layout {
  columns: number;
  hasColours: boolean;
}

type Style = Parameters<typeof styleText>[0];
type Paint = (style: Style, text: string) => string;

const MARKS: Record<Status, [mark: string, style: Style]> = {
  ok: ['✓', 'green'],
  warning: ['!', 'yellow'],
  failed: ['✗', 'red'],
  'not-checked': ['?', 'dim'],
};
/** Beyond this many sections, what works is only counted. */
const MOST_IN_FULL = 10;
const NARROWEST_TEXT = 30;

/** A word that is longer than a line, such as a path, stays whole. */
const wrap = (text: string, width: number): string[] =>
  text.match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S+`, 'g')) ?? [];

function linesOf(check: Check, subjectWidth: number, columns: number, paint: Paint): string[] {
  const { status, subject, summary, sampled, differences = [], permissions = [], details } = check;
  const indent = ' '.repeat(subjectWidth + 6);
  const width = Math.max(NARROWEST_TEXT, columns - indent.length);
  const aside = (text = ''): string[] => wrap(text, width - 2).map((line) => paint('dim', `│ ${line}`));
  const [first, ...rest] = [
    ...permissions.map((line) => paint('cyan', line)),
    ...wrap(summary, width).map((line) => (status === 'not-checked' ? paint('dim', line) : line)),
    ...differences.flatMap((each) => {
      const count =
        sampled === undefined ? `in ${counted(each.count, 'place')}` : `in ${each.count} of ${sampled}`;
      return [`${paint('cyan', each.path || '/')}  ${each.summary}, ${count}`, ...aside(each.details)];
    }),
    ...aside(details),
  ];
  const [mark, style] = MARKS[status];
  return [
    `  ${paint(style, mark)} ${subject.padEnd(subjectWidth)}  ${first}`,
    ...rest.map((line) => indent + line),
  ];
}

/** `1–3, 7` */
const rangesOf = (numbers: number[]): string =>
  [...groupBy(numbers, (number) => number - numbers.indexOf(number)).values()]
    .map((run) => (run.length > 1 ? `${run[0]}–${run.at(-1)}` : run[0]))
    .join(', ');

function headingOf(sections: [Section, ...Section[]], paint: Paint): string {
  const [{ title, place, part }] = sections;
  const parts = part
    ? `, ${rangesOf(sections.flatMap((each) => each.part?.number ?? []))} of ${part.of}`
    : '';
  const names = sections.flatMap(({ details }) => details ?? []).join(', ');
  return [paint('bold', title), paint('dim', place + parts), names].filter(Boolean).join(' · ');
}

function briefly(checks: Check[]): Check[] {
  const others = checks.filter(({ status }) => status !== 'ok');
  const working = checks.length - others.length;
  if (working < 2) return checks;
  return [{ status: 'ok', subject: 'Working', summary: `${counted(working, 'check')} passed.` }, ...others];
}

function closingOf({ counts, sections, hasDetails }: Report, paint: Paint): string[] {
  const tally = [
    counts.failed > 0 && paint('red', `${counts.failed} failed`),
    counts.warning > 0 && paint('yellow', counted(counts.warning, 'warning')),
    paint('green', `${counts.ok} passed`),
    counts['not-checked'] > 0 && `${counts['not-checked']} not checked`,
  ].filter(Boolean);
  const differs = sections.some(({ checks }) => checks.some(({ differences }) => differences?.length));
  return [
    `${tally.join(', ')}. Nothing was written.`,
    ...(differs
      ? [
          "Where a real provider's answers differ from our schema, the schema is probably wrong. Please send us this report.",
        ]
      : []),
    hasDetails
      ? paint('yellow', 'This report holds names and addresses. To share one, leave out --details.')
      : paint(
          'dim',
          'This report holds no names, addresses or values, so you can share it. --details adds them.',
        ),
  ];
}

export function asText(report: Report, { columns, hasColours }: Layout): string {
  const paint: Paint = (style, text) => (hasColours ? styleText(style, text) : text);
  const shown = ({ checks }: Section): Check[] =>
    report.sections.length > MOST_IN_FULL ? briefly(checks) : checks;
  // Forty clusters behind one broken VPN are one finding.
  const alike = groupBy(report.sections, (section) => JSON.stringify(shown(section)));
  const blocks = [...alike.values()].map((sections) => {
    const checks = shown(sections[0]);
    const subjectWidth = Math.max(...checks.map(({ subject }) => subject.length));
    return [
      ...[...groupBy(sections, ({ title, place }) => title + place).values()].map((same) =>
        headingOf(same, paint),
      ),
      ...checks.flatMap((check) => linesOf(check, subjectWidth, columns, paint)),
    ];
  });
  const opening = [
    `${paint('bold', `Fleetform ${report.version} doctor`)} ${paint('dim', `· ${report.runtime}`)}`,
  ];
  return `${[opening, ...blocks, closingOf(report, paint)].map((lines) => lines.join('\n')).join('\n\n')}\n`;
}
