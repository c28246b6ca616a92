import { stringify } from 'csv-stringify/sync';
import type { HistoryEntry } from '#core/api/history.ts';
import type { Change } from '#core/api/writes.ts';
import type { Json } from '#core/json.ts';

const describeValue = (value: Json | undefined): string =>
  value === undefined ? 'unset' : JSON.stringify(value);

const describeChange = ({ path, before, after, hidden }: Change): string =>
  `${path}: ${hidden ?? `${describeValue(before)} → ${describeValue(after)}`}`;

const COLUMNS: Record<string, (entry: HistoryEntry) => string | null | undefined> = {
  at: ({ at }) => at,
  actor: ({ actor }) => actor,
  action: ({ action }) => action,
  outcome: ({ outcome }) => outcome,
  connection: ({ resource }) => resource.connection,
  kind: ({ resource }) => resource.kind,
  parent: ({ resource }) => resource.parent,
  id: ({ resource }) => resource.id,
  name: ({ resource }) => resource.name,
  note: ({ note }) => note,
  detail: ({ detail }) => detail,
  changes: ({ changes }) => changes.map(describeChange).join('\n'),
  parameters: ({ parameters }) => parameters && JSON.stringify(parameters),
};

/** A spreadsheet runs a cell that starts like a formula, also after blanks; an apostrophe makes it text. */
const asText = (cell: string): string => (/^([\t\r\n]|\s*[=+\-@＝＋－＠])/.test(cell) ? `'${cell}` : cell);

// Every cell is quoted, so that a spreadsheet that splits at semicolons finds no new cell inside one.
const linesOf = (rows: string[][]): string =>
  stringify(
    rows.map((row) => row.map(asText)),
    { quoted: true, record_delimiter: 'windows' },
  );

/** The export, a page at a time. The byte order mark tells Excel that it is UTF-8. */
export async function* csvOf(pages: AsyncIterable<HistoryEntry[]>): AsyncGenerator<string> {
  yield `\uFEFF${Object.keys(COLUMNS).join(',')}\r\n`;
  for await (const entries of pages)
    yield linesOf(entries.map((entry) => Object.values(COLUMNS).map((cell) => cell(entry) ?? '')));
}
