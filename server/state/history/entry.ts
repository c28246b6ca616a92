import { createHash, randomInt } from 'node:crypto';
import type { HistoryEntry, Outcome, PastVersion } from '#core/api/history.ts';
import { holdsNoSecret, type Redacted } from '#server/base/redaction/redacted.ts';
import type { HistoryRow } from '#server/base/store/tables.ts';

/** An entry as it is stored. It holds no secret and no sensitive text. */
export interface StoredEntry extends Omit<HistoryEntry, 'note' | 'versions' | 'restored'> {
  note?: string;
  before?: Redacted<PastVersion>;
  /** What was intended, until a read says what came of it. */
  after?: Redacted<PastVersion>;
  /** The outcome is still open: a later read may settle it. */
  unsettled: boolean;
  /** When the gateway stopped waiting for the answer. */
  unknownSince?: number;
  /** Hashes of the `Idempotency-Key` and of the request that carried it. */
  idempotency?: { key: string; request: string };
  /** For a create: the resources that had its name already, and so are not the new one. */
  namesakes?: string[];
  /** For a create: the id of the deleted resource that it brings back. */
  restores?: string;
  /** It records the late landing of an earlier write, which undid what others had saved since. */
  overwrites?: boolean;
}

/** The members that have no column of their own. */
export type Data = Omit<
  StoredEntry,
  'id' | 'at' | 'resource' | 'actor' | 'action' | 'outcome' | 'unsettled' | 'before' | 'after'
>;
export type SummaryRow = Omit<HistoryRow, 'search' | 'version_before' | 'version_after'>;

const LONGEST_SEGMENT_BYTES = 600;

let lastMicroseconds = 0;

/** An id and a time for a new entry. Ids are digits alone, so they sort by time under any collation. */
export function stamp(): Pick<StoredEntry, 'id' | 'at'> {
  const now = new Date();
  lastMicroseconds = Math.max(lastMicroseconds + 1, now.getTime() * 1000);
  return { id: `${lastMicroseconds}${randomInt(100_000, 1_000_000)}`, at: now.toISOString() };
}

/** No entry made at `time` or later has a smaller id. */
export const firstIdAt = (time: number): string => `${Math.max(0, time)}000000000`.padStart(22, '0');

/** PostgreSQL refuses a NUL in text, and SQLite stops reading at one. */
export const storable = (text: string): string => text.replaceAll('\0', '\uFFFD');

/** PostgreSQL indexes rows of limited size. No real address comes near it, but a refused write's can. */
export function indexable(segment: string): string {
  if (Buffer.byteLength(segment) <= LONGEST_SEGMENT_BYTES) return storable(segment);
  return `${storable(segment.slice(0, 100))}…${createHash('sha256').update(segment).digest('hex')}`;
}

export const isVersioned = (outcome: Outcome): boolean => outcome !== 'refused' && outcome !== 'failed';

export function toRow(entry: StoredEntry): HistoryRow {
  const { id, at, resource, actor, action, outcome, unsettled, before, after, ...data } = entry;
  const words = [
    resource.name,
    resource.id,
    actor,
    action,
    data.note,
    data.detail,
    ...data.changes.map(({ path }) => path),
  ];
  // An unanswered write keeps its versions, so that it can be recognised if it lands late.
  const keepsVersions = isVersioned(outcome) || data.unknownSince !== undefined;
  return {
    id,
    at,
    connection: resource.connection,
    kind: indexable(resource.kind),
    parent: indexable(resource.parent),
    resource_id: indexable(resource.id),
    name: indexable(resource.name),
    actor: actor && storable(actor),
    action: storable(action),
    outcome,
    unsettled: Number(unsettled),
    idempotency_key: data.idempotency?.key ?? null,
    search: storable(words.join('\n').toLowerCase()),
    data: JSON.stringify(data satisfies Data),
    version_before: keepsVersions && before ? JSON.stringify(before) : null,
    version_after: keepsVersions && after ? JSON.stringify(after) : null,
  };
}

export function fromSummaryRow(row: SummaryRow): Redacted<StoredEntry> {
  const { id, at, connection, kind, parent, resource_id, name, actor, action, outcome } = row;
  const resource = { connection, kind, parent, id: resource_id, name };
  return holdsNoSecret({
    id,
    at,
    resource,
    actor,
    action,
    outcome,
    unsettled: row.unsettled === 1,
    ...(JSON.parse(row.data) as Data),
  });
}

export function fromRow(row: HistoryRow): Redacted<StoredEntry> {
  const parse = (text: string | null): Redacted<PastVersion> | undefined =>
    text === null ? undefined : holdsNoSecret(JSON.parse(text) as PastVersion);
  return { ...fromSummaryRow(row), before: parse(row.version_before), after: parse(row.version_after) };
}

/** An entry as the API shows it. */
export function summaryOf(row: SummaryRow & Record<'before' | 'after', unknown>): Redacted<HistoryEntry> {
  const entry = fromSummaryRow(row);
  const { id, at, resource, actor, action, outcome, detail, note, changes, parameters, overwritten } = entry;
  const versions = (['before', 'after'] as const).filter((side) => row[side] && isVersioned(outcome));
  return holdsNoSecret({
    id,
    at,
    resource,
    actor,
    action,
    outcome,
    detail,
    note: note ?? null,
    changes,
    parameters,
    versions,
    restored: entry.restores === undefined ? undefined : true,
    overwritten,
    change: entry.change,
  });
}
