import type { HistoryEntry } from '#core/api/history.ts';
import type { Change } from '#core/api/writes.ts';
import type { Json } from '#core/json.ts';
import { csvHeader, csvLines } from '#server/base/csv.ts';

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

/** The export, a page at a time. */
export async function* csvOf(pages: AsyncIterable<HistoryEntry[]>): AsyncGenerator<string> {
  yield csvHeader(Object.keys(COLUMNS));
  for await (const entries of pages)
    yield csvLines(entries.map((entry) => Object.values(COLUMNS).map((cell) => cell(entry) ?? '')));
}
