import type { Kysely } from 'kysely';
import type { ChangeState } from '#core/api/changes.ts';
import type { Outcome } from '#core/api/history.ts';

/** Both databases get the same columns: times as ISO text, documents as JSON text, flags as 0 or 1. */
export interface Tables {
  sign_ins: { id: string; data: string; expires_at: string };
  history: HistoryRow;
  /** `total` is null in the rows of a release that did not store it. */
  cost_samples: { day: string; connection: string; sandbox: number; data: string; total: string | null };
  changes: {
    id: string;
    state: ChangeState;
    idempotency_key: string | null;
    updated_at: string;
    data: string;
  };
  change_items: ChangeItemRow;
  notifications: NotificationRow;
  /** `resource` is an address as JSON, or empty in the row that marks a connection as watched. */
  failing_resources: { connection: string; resource: string };
}

export interface NotificationRow {
  /** A hash of the receiver's address, which is a secret. */
  receiver: string;
  /** The `webhook-id`. Sorts by time. */
  id: string;
  event: string;
  created_at: string;
  due_at: string;
  /** Those that have failed. */
  attempts: number;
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

interface ChangeItemRow {
  change_id: string;
  position: number;
  data: string;
  /** Encrypted when it holds a hidden value, and erased once it can no longer be sent. */
  request: string | null;
  plan: string | null;
  /** The plan that was proposed or approved, once a later one differs. */
  accepted_plan: string | null;
}

export type Database = Kysely<Tables>;
