import { setImmediate as nextTurn } from 'node:timers/promises';
import type { SelectQueryBuilder } from 'kysely';
import type { HistoryEntry } from '#core/api/history.ts';
import type { Redacted } from '#server/base/redaction/redacted.ts';
import type { Database, Tables } from '#server/base/store/tables.ts';
import { storable, summaryOf } from './entry.ts';
import {
  firstIdOf,
  indexed,
  matching,
  inFilterScope,
  SUMMARY_COLUMNS,
  unindexed,
  type Condition,
  type Filter,
} from './filter.ts';

/** No one query looks at more entries than this: SQLite runs on the gateway's only thread. */
export const BATCH = 5000;

type Query = SelectQueryBuilder<Tables, 'history', object>;

/**
 * Queries that together find a filter's entries, the newest first, with a turn for other requests before each.
 * The index of addresses is not in order of time, so each page would sort all that it finds there. That is done
 * only for an address with few entries; any other is found by walking the ids.
 */
async function* batchesOf(database: Database, belongs: Condition, filter: Filter): AsyncGenerator<Query> {
  const all = database.selectFrom('history');
  const before = (id: string | undefined): Query =>
    id === undefined ? all : all.where('id', '<', storable(id));
  const passing = (query: Query): Query => query.where(belongs).where(matching(filter));
  const skipBatch = (query: Query): Promise<{ id: string } | undefined> =>
    query.select('id').limit(1).offset(BATCH).executeTakeFirst();

  const firstId = firstIdOf(filter);
  // One batch often fills a later page, and costs less than counting the address's entries, so it is tried first.
  const countAt = filter.olderThan === undefined ? 0 : 1;
  for (let { olderThan } = filter, walked = 0; ; walked++) {
    await nextTurn();
    if (walked === countAt && !(await skipBatch(all.where(inFilterScope(filter, indexed))))) {
      yield passing(before(olderThan).where(inFilterScope(filter, indexed)));
      return;
    }
    const oldest = await skipBatch(before(olderThan).where('id', '>=', firstId).orderBy('id', 'desc'));
    const batch = before(olderThan).where('id', '>=', oldest?.id ?? firstId);
    yield passing(batch.where(inFilterScope(filter, unindexed)));
    if (!oldest) return;
    olderThan = oldest.id;
  }
}

/** The newest entries of one database that pass the filter. */
export async function search(
  database: Database,
  belongs: Condition,
  filter: Filter,
  limit: number,
): Promise<Redacted<HistoryEntry>[]> {
  const found: Redacted<HistoryEntry>[] = [];
  for await (const batch of batchesOf(database, belongs, filter)) {
    const rows = await batch
      .select(SUMMARY_COLUMNS)
      .select((eb) => [
        eb('version_before', 'is not', null).as('before'),
        eb('version_after', 'is not', null).as('after'),
      ])
      .orderBy('id', 'desc')
      .limit(limit - found.length)
      .execute();
    found.push(...rows.map(summaryOf));
    if (found.length === limit) break;
  }
  return found;
}

export async function actorsIn(database: Database, belongs: Condition, filter: Filter): Promise<string[]> {
  const actors = new Set<string>();
  for await (const batch of batchesOf(database, belongs, filter))
    for (const { actor } of await batch.select('actor').distinct().execute()) if (actor) actors.add(actor);
  return [...actors];
}
