import type { PastVersion } from '#core/api/history.ts';
import { withImpact } from '#core/impact/assess.ts';
import type { JsonObject } from '#core/json.ts';
import type { Schema } from '#core/schema/types.ts';
import { joinPaths } from '#core/validation/wording.ts';
import type { Kind, Stored } from '#providers/provider.ts';
import type { HistorySources } from './sources.ts';
import { unapplied } from '#core/unapplied.ts';
import type { Redacted } from '#server/base/redaction/redacted.ts';
import { versionOf } from '#server/base/redaction/resource.ts';
import type { StoredEntry } from './entry.ts';
import { changesBetween, hiddenChanges, unlessDeleting, type FreshRead } from './outside-changes.ts';
import { overlapsAny, type LateLanding } from './overwritten.ts';

/** Clocks differ between the gateway and a provider. */
const CLOCK_SLACK_MS = 5000;

/** What a read says of a write that got no answer. */
export interface Finding {
  outcome: 'succeeded' | 'failed' | 'unknown';
  detail: string;
  /** The id that a create was given. */
  id?: string;
  after?: Redacted<PastVersion>;
  late?: LateLanding;
}

const NOT_FOUND: Finding = { outcome: 'failed', detail: 'A later read found none of the changes.' };

export const isNamed = ({ id, name }: Stored, wanted: string): boolean => id === wanted || name === wanted;

export async function findCreated(
  { connections, history }: HistorySources,
  kind: Kind,
  schema: Schema,
  { id: entryId, resource, namesakes = [] }: StoredEntry,
): Promise<Finding> {
  if (resource.name === '') return { outcome: 'unknown', detail: 'It has no name to look for.' };
  for (const { id } of (await kind.list(resource.parent)).filter((each) => isNamed(each, resource.name))) {
    const isAnothers = ((await history.lastKnown({ ...resource, id }))?.id ?? '') > entryId;
    if (isAnothers || namesakes.includes(id)) continue;
    const found = await kind.read(resource.parent, id);
    const after = versionOf(schema, found, connections.get(resource.connection).typedSecrets);
    return { outcome: 'succeeded', detail: 'A later read found the new resource.', id, after };
  }
  return { outcome: 'failed', detail: 'A later read found no such resource.' };
}

/** For an update, a delete or an action. */
export async function findOutcome(
  { connections, history }: HistorySources,
  kind: Kind,
  entry: StoredEntry,
  reading: FreshRead,
): Promise<Finding> {
  const { address, schema, current } = reading;
  const later = (await history.after(address, entry.id)).filter(({ outcome }) => outcome === 'succeeded');
  if (entry.action === 'delete') return findDeleted(schema, current, later);
  if (!current)
    return { outcome: 'unknown', detail: 'The resource was deleted before a read could settle it.' };
  if (entry.action !== 'update') return findStarted(kind, entry, current, later);

  const found = versionOf(schema, current, connections.get(address.connection).typedSecrets);
  return findUpdated(
    entry,
    reading,
    found,
    later.filter(({ after }) => after),
  );
}

function findDeleted(schema: Schema, current: Stored | undefined, later: Redacted<StoredEntry>[]): Finding {
  if (unlessDeleting(current))
    return { outcome: 'failed', detail: 'A later read found the resource still there.' };
  if (later.some(({ action }) => action === 'delete'))
    return { outcome: 'failed', detail: 'The resource was still there for a later delete.' };
  const before = later.find(({ after }) => after)?.after;
  const changes = changesBetween(schema, before?.document, undefined).map((change) =>
    withImpact(change, 'unknown'),
  );
  return {
    outcome: 'succeeded',
    detail: 'A later read found the resource deleted.',
    late: before && { later, changes, before, after: undefined },
  };
}

function findUpdated(
  entry: StoredEntry,
  reading: FreshRead,
  found: Redacted<PastVersion>,
  later: Redacted<StoredEntry>[],
): Finding {
  const { schema } = reading;
  const before = entry.before?.document ?? {};
  const intended = entry.after?.document ?? {};
  const missingFrom = (actual: JsonObject): { path: string }[] =>
    unapplied(schema, { before, expected: intended, actual });
  const visible = missingFrom(before);
  const missing = missingFrom(found.document);
  const hidden = hiddenChanges(reading, later[0]).filter((change) => overlapsAny(change, entry.changes));
  // A change that a later write made as well proves nothing about this one.
  const others = later.flatMap(({ changes }) => changes);
  const proof = [
    ...visible.filter(
      (change) => !missing.some(({ path }) => path === change.path) && !overlapsAny(change, others),
    ),
    ...hidden,
  ];
  const except = missing.length > 0 ? `, except at ${joinPaths(missing)}` : '';
  const landed: Finding = {
    outcome: 'succeeded',
    detail: `A later read found the changes in place${except}.`,
  };
  const notLanded: Finding =
    visible.length > 0
      ? NOT_FOUND
      : { outcome: 'unknown', detail: 'A read cannot show whether these values changed.' };

  const last = later[0]?.after;
  if (!last)
    return missing.length < visible.length || hidden.length > 0 ? { ...landed, after: found } : notLanded;

  const changes = [...changesBetween(schema, last.document, found.document), ...hidden];
  const late = { later, changes, before: last, after: found };
  const explainsAll =
    missing.length === 0 &&
    unapplied(schema, { before: last.document, expected: found.document, actual: intended }).length === 0;
  if (changes.some((change) => explainsAll || overlapsAny(change, proof))) return { ...landed, late };
  return proof.length > 0 && missing.length < visible.length ? landed : notLanded;
}

async function findStarted(
  kind: Kind,
  entry: StoredEntry,
  current: Stored,
  later: Redacted<StoredEntry>[],
): Promise<Finding> {
  const { operations = [] } = (await kind.activity?.(current)) ?? {};
  const started = operations.filter(
    ({ action, startedAt = '' }) =>
      action === entry.action && Date.parse(startedAt) >= Date.parse(entry.at) - CLOCK_SLACK_MS,
  );
  const repeats = later.filter(({ action }) => action === entry.action);
  // After we stop waiting, a run that someone started at the provider could be mistaken for it.
  return entry.unsettled && started.length > repeats.length
    ? { outcome: 'succeeded', detail: 'A later read found that it had started.' }
    : { outcome: 'unknown', detail: 'A later read found no trace of it.' };
}
