import { createHash, randomInt } from 'node:crypto';
import type { HistoryEntry, PastVersion } from '#core/api/history.ts';
import type { JsonObject } from '#core/json.ts';
import type { Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { hide } from '#core/secrets.ts';
import { withoutCopies } from '../resources/copies.ts';
import type { HistoryRow } from '../store/tables.ts';

/** An entry as it is stored. It holds no secret and no sensitive text. */
export interface Entry extends Omit<HistoryEntry, 'note' | 'versions'> {
  note?: string;
  before?: PastVersion;
  /** What was intended, until a read says what came of it. */
  after?: PastVersion;
  /** A read may yet say what became of the write. */
  unsettled: boolean;
  /** When the gateway stopped waiting for the answer. */
  unknownSince?: number;
  /** Hashes of the `Idempotency-Key` and of the request that carried it. */
  idempotency?: { key: string; request: string };
  /** For a create: the resources that had its name already, and so are not the new one. */
  namesakes?: string[];
}

type Data = Pick<
  Entry,
  'detail' | 'note' | 'changes' | 'parameters' | 'unknownSince' | 'idempotency' | 'namesakes'
>;
export type SummaryRow = Omit<HistoryRow, 'search' | 'version_before' | 'version_after'>;

const LONGEST_SEGMENT_BYTES = 600;

let lastMicroseconds = 0;

/** An id and a time for a new entry. Ids are digits alone, so they sort by time under any collation. */
export function stamp(): Pick<Entry, 'id' | 'at'> {
  const now = new Date();
  lastMicroseconds = Math.max(lastMicroseconds + 1, now.getTime() * 1000);
  return { id: `${lastMicroseconds}${randomInt(100_000, 1_000_000)}`, at: now.toISOString() };
}

/** What history may keep of a document. */
export function versionOf(
  schema: Schema,
  source: { document: JsonObject; withheld?: Pointer[] },
  typedSecrets: Iterable<string>,
): PastVersion {
  const { document, hidden } = hide(
    schema,
    withoutCopies(schema, source.document, typedSecrets),
    'sensitive',
  );
  const set = Object.keys(hidden).filter((path) => hidden[path]);
  return { document, omitted: [...new Set([...set, ...(source.withheld ?? [])])] };
}

/** PostgreSQL refuses a NUL in text, and SQLite stops reading at one. */
export const storable = (text: string): string => text.replaceAll('\0', '\uFFFD');

/** PostgreSQL indexes rows of limited size. No real address comes near it, but a refused write's can. */
export function indexable(segment: string): string {
  if (Buffer.byteLength(segment) <= LONGEST_SEGMENT_BYTES) return storable(segment);
  return `${storable(segment.slice(0, 100))}…${createHash('sha256').update(segment).digest('hex')}`;
}

export function toRow(entry: Entry): HistoryRow {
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
  const hasVersions = outcome !== 'refused' && outcome !== 'failed';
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
    version_before: hasVersions && before ? JSON.stringify(before) : null,
    version_after: hasVersions && after ? JSON.stringify(after) : null,
  };
}

function fromSummaryRow(row: SummaryRow): Entry {
  const { id, at, connection, kind, parent, resource_id, name, actor, action, outcome } = row;
  const resource = { connection, kind, parent, id: resource_id, name };
  return {
    id,
    at,
    resource,
    actor,
    action,
    outcome,
    unsettled: row.unsettled === 1,
    ...(JSON.parse(row.data) as Data),
  };
}

export function fromRow(row: HistoryRow): Entry {
  const parse = (text: string | null): PastVersion | undefined =>
    text === null ? undefined : (JSON.parse(text) as PastVersion);
  return { ...fromSummaryRow(row), before: parse(row.version_before), after: parse(row.version_after) };
}

/** An entry as the API shows it. */
export function summaryOf(row: SummaryRow & Record<'before' | 'after', unknown>): HistoryEntry {
  const { id, at, resource, actor, action, outcome, detail, note, changes, parameters } = fromSummaryRow(row);
  const versions = (['before', 'after'] as const).filter((side) => row[side]);
  return {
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
  };
}
