import type { Kysely } from 'kysely';
import type { Outcome } from '#core/api/history.ts';

/** Both databases get the same columns: times as ISO text, documents as JSON text, flags as 0 or 1. */
export interface Tables {
  sign_ins: { id: string; data: string; expires_at: string };
  history: HistoryRow;
}

export interface HistoryRow {
  /** Sorts by time. */
  id: string;
  at: string;
  connection: string;
  kind: string;
  parent: string;
  resource_id: string;
  name: string;
  actor: string | null;
  action: string;
  outcome: Outcome;
  /** 1 while a read may yet say what became of the write. */
  unsettled: number;
  idempotency_key: string | null;
  /** What `q` looks in, in lower case. */
  search: string;
  /** The entry's other fields, apart from the two versions, which a list does not load. */
  data: string;
  version_before: string | null;
  version_after: string | null;
}

export type Database = Kysely<Tables>;
