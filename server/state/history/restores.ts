import type { Address } from '#core/address.ts';
import type { Redacted } from '#server/base/redaction/redacted.ts';
import type { StoredEntry } from './entry.ts';
import type { History } from './history.ts';

/** The create that restored a deleted resource under another id and whose result still exists, or that is unsettled. */
export async function restoredAs(
  history: History,
  deleted: Address,
): Promise<Redacted<StoredEntry> | undefined> {
  if ((await history.lastKnown(deleted))?.after) return undefined;
  const restores = await history.restores(deleted);
  // What was restored may have been deleted and restored in turn.
  const lineage = new Set([deleted.id]);
  for (const id of lineage) {
    for (const restore of restores.filter((entry) => entry.restores === id)) {
      if (restore.unsettled || (await history.lastKnown(restore.resource))?.after) return restore;
      lineage.add(restore.resource.id);
    }
  }
  return undefined;
}
