import { stamp, toRow, type StoredEntry } from '#server/state/history/entry.ts';
import type { Database } from '../tables.ts';

/** StoredEntry `index` is of one of 1,000 pools in 10 clusters. Every 5,000th is of a rare pool, by a rare actor. */
export function nthEntry(index: number): StoredEntry {
  const isRare = index % 5000 === 0;
  const id = isRare ? 'rare' : `p${index % 1000}`;
  return {
    ...stamp(),
    resource: { connection: 'toy', kind: 'pool', parent: `c${index % 10}`, id, name: id },
    actor: isRare ? 'rare' : `editor-${index % 3}`,
    action: 'update',
    outcome: 'succeeded',
    unsettled: false,
    note: String(index),
    changes: [{ path: '/size', before: index, after: index + 1, impact: 'none' }],
  };
}

export async function fillHistory(database: Database, count: number): Promise<void> {
  await database.transaction().execute(async (transaction) => {
    for (let start = 0; start < count; start += 500) {
      const rows = Array.from({ length: Math.min(500, count - start) }, (_, at) =>
        toRow(nthEntry(start + at)),
      );
      await transaction.insertInto('history').values(rows).execute();
    }
  });
}
