import type { Address } from '#core/address.ts';
import type { PastVersion } from '#core/api/history.ts';
import type { Change } from '#core/api/writes.ts';
import { diff } from '#core/diff.ts';
import { assess, withImpact } from '#core/impact/assess.ts';
import type { JsonObject } from '#core/json.ts';
import type { Secrecy } from '#core/schema-node.ts';
import type { Schema } from '#core/schema/types.ts';
import type { Stored } from '#providers/provider.ts';
import { parentResourceOf } from '../connections/parents.ts';
import type { HistorySources } from './sources.ts';
import { holdsNoSecret, type Redacted } from '#server/base/redaction/redacted.ts';
import { versionOf } from '#server/base/redaction/resource.ts';
import { stamp, type StoredEntry } from './entry.ts';

/** Longer than any replica's index takes to see a write. */
const INDEX_LAG_MS = 10 * 60_000;

export interface FreshRead {
  address: Address;
  schema: Schema;
  /** What the index held: null when it knew of no such resource, undefined when it has nothing to say. */
  indexed: Stored | null | undefined;
  /** Read under the resource's lock. */
  current: Stored | undefined;
}

export function changesBetween(
  schema: Schema,
  before: JsonObject | undefined,
  after: JsonObject | undefined,
  level: Secrecy = 'sensitive',
): Change[] {
  return diff(schema, before, after).map((difference) =>
    assess(schema, difference, level, { before, after }),
  );
}

/** A resource on its way out counts as gone, so that a slow delete is recorded once. */
export const unlessDeleting = (stored: Stored | null | undefined): Stored | undefined =>
  stored && stored.status.state !== 'deleting' ? stored : undefined;

/** The delete of a resource's parent, which takes the resource with it. */
async function deletedParent(
  { history, connections }: HistorySources,
  address: Address,
): Promise<StoredEntry | undefined> {
  const parent = parentResourceOf(connections, address);
  const last = parent && (await history.lastKnown(parent));
  return last?.action === 'delete' ? last : undefined;
}

/** Records whatever history does not explain of a resource's state, as a change made elsewhere. */
export async function recordOutsideChange(sources: HistorySources, reading: FreshRead): Promise<void> {
  const { history, connections } = sources;
  const { address, schema, indexed } = reading;
  const version = (stored: Stored | undefined): Redacted<PastVersion> | undefined =>
    stored && versionOf(schema, stored, connections.get(address.connection).typedSecrets);
  const last = await history.lastKnown(address);
  const before = last ? last.after : version(unlessDeleting(indexed));
  const after = version(unlessDeleting(reading.current));
  if (!before && (!after || indexed !== null)) return;

  const changes = changesBetween(schema, before?.document, after?.document);
  if (before && after) changes.push(...hiddenChanges(reading, last));
  if (before && after && changes.length === 0) return;

  const action = before ? (after ? 'update' : 'delete') : 'create';
  const parent = action === 'delete' ? await deletedParent(sources, address) : undefined;
  // Its changes come from the two redacted versions.
  await history.saveOutcome(
    holdsNoSecret({
      ...stamp(),
      resource: {
        ...address,
        name: reading.current?.name ?? indexed?.name ?? last?.resource.name ?? address.id,
      },
      actor: parent?.actor ?? null,
      ...(parent && { detail: 'Found gone after what it belonged to was deleted.' }),
      action,
      outcome: 'succeeded',
      unsettled: false,
      // A field's impact is that of changing it, which says nothing of a create or a delete.
      changes:
        action === 'update'
          ? changes
          : changes.map((change) => withImpact(change, after ? 'new-nodes' : 'unknown')),
      before,
      after,
    }),
  );
}

/** History holds no hidden values, so only the index can tell that one changed, and not who changed it. */
export function hiddenChanges(
  { schema, indexed, current }: FreshRead,
  last: StoredEntry | undefined,
): Change[] {
  if (!indexed || !current) return [];
  const explained = last && Date.now() - Date.parse(last.at) < INDEX_LAG_MS ? last.changes : [];
  return changesBetween(schema, indexed.document, current.document).filter(
    ({ hidden, path }) => hidden && !explained.some((change) => change.path === path),
  );
}
