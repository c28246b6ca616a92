import type { Address } from '../address.ts';
import type { JsonObject } from '../json.ts';
import type { Pointer } from '../pointer.ts';
import type { Change } from './writes.ts';

export const OUTCOMES = ['pending', 'succeeded', 'refused', 'failed', 'unknown'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface HistoryEntry {
  id: string;
  at: string;
  resource: Address & { name: string };
  /** Null for a change made elsewhere, which was only noticed. */
  actor: string | null;
  /** `create`, `update`, `delete`, or an action's name. */
  action: string;
  outcome: Outcome;
  /** Why it was refused or failed, or how an unknown outcome was settled. */
  detail?: string;
  note: string | null;
  changes: Change[];
  /** An action's parameters, or a write's options. */
  parameters?: JsonObject;
  /** Which of the entry's two versions are stored. */
  versions: ('before' | 'after')[];
}

export interface HistoryPage {
  items: HistoryEntry[];
  nextCursor: string | null;
}

/** A resource as it once was. History holds no secrets or sensitive text; `omitted` says where they were. */
export interface PastVersion {
  document: JsonObject;
  omitted: Pointer[];
}
