import type { HistoryEntry, PastVersion } from '#core/api/history.ts';
import type { Change } from '#core/api/writes.ts';
import { labelsAlong } from '#core/form/field.ts';
import { overlaps } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { joinWords } from '#core/validation/wording.ts';
import { holdsNoSecret, type Redacted } from '#server/base/redaction/redacted.ts';
import { stamp, type StoredEntry } from './entry.ts';
import type { Filter } from './filter.ts';
import type { History } from './history.ts';

const TOLD_FOR_MS = 7 * 24 * 60 * 60_000;
const MOST_TOLD = 20;

export const overlapsAny = ({ path }: { path: string }, others: { path: string }[]): boolean =>
  others.some((other) => overlaps(path, other.path));

/** What a write did when it landed after later ones. */
export interface LateLanding {
  /** The writes that came between, newest first. */
  later: Redacted<StoredEntry>[];
  changes: Change[];
  before: Redacted<PastVersion> | undefined;
  after: Redacted<PastVersion> | undefined;
}

/** Gives a late landing an entry of its own, so that history stays in the provider's order, and marks what it undid. */
export async function recordLateLanding(
  history: History,
  schema: Schema,
  { resource, actor, action, note }: Redacted<StoredEntry>,
  { later, changes, before, after }: LateLanding,
): Promise<void> {
  const landing = stamp();
  const losses: string[] = [];
  for (const entry of later) {
    const paths = entry.changes.filter((change) => overlapsAny(change, changes)).map(({ path }) => path);
    if (paths.length === 0) continue;
    await history.save({ ...entry, overwritten: { ...landing, actor, paths } });
    const labels = new Set(paths.map((path) => labelsAlong(schema, path).at(-1) ?? path));
    losses.push(`what ${entry.actor ?? 'another tool'} had saved in ${joinWords([...labels], 'and', 10)}`);
  }
  const undone = losses.length > 0 ? ` It undid ${joinWords(losses, 'and', 10)}.` : '';
  await history.save(
    holdsNoSecret({
      ...landing,
      resource,
      actor,
      action,
      note,
      outcome: 'succeeded',
      unsettled: false,
      detail: `An earlier ${action} by ${actor}, which the provider had not answered, seems to have landed late.${undone}`,
      overwrites: losses.length > 0 || undefined,
      changes,
      before,
      after,
    }),
  );
}

/** Someone's recent saves that a late write undid, on resources that they have not saved since. */
export async function stillOverwritten(
  history: History,
  filter: Pick<Filter, 'actor' | 'scopes'>,
): Promise<Redacted<HistoryEntry>[]> {
  const since = new Date(Date.now() - TOLD_FOR_MS).toISOString();
  const told: Redacted<HistoryEntry>[] = [];
  for (const entry of await history.search({ ...filter, since, overwritten: true }, MOST_TOLD)) {
    const { resource, overwritten } = entry;
    if (!overwritten) continue;
    const [last] = await history.search({ ...filter, ...resource, outcome: 'succeeded' }, 1);
    if (last && last.id <= overwritten.id) told.push(entry);
  }
  return told;
}
