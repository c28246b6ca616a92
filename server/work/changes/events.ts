import type { ChangeSummary } from '#core/api/changes.ts';
import { countsOf, type ChangeRecord } from './record.ts';

/** A step in a change's life. It holds no hidden value. */
export interface ChangeEvent {
  type: 'proposed' | 'approved' | 'rejected' | 'applied' | 'stopped';
  /** Null when the gateway stopped it by itself. */
  actor: string | null;
  reason?: string;
  /** `items` says how many are in each state. */
  change: Pick<ChangeSummary, 'id' | 'title' | 'author' | 'state'> & { items: ChangeSummary['counts'] };
}

export type Announce = (type: ChangeEvent['type'], record: ChangeRecord) => Promise<void>;

export function eventOf(type: ChangeEvent['type'], { head, items }: ChangeRecord): ChangeEvent {
  const { id, title, author, state, approvals, applied, stopped, rejected } = head;
  const approval = approvals.at(-1);
  const step = {
    proposed: { by: author.subject, reason: head.note },
    approved: { by: approval?.by.subject, reason: approval?.note },
    applied: { by: applied?.by.subject, reason: undefined },
    stopped,
    rejected,
  }[type];
  return {
    type,
    actor: step?.by ?? null,
    reason: step?.reason,
    change: { id, title, author: author.subject, state, items: countsOf(items) },
  };
}
