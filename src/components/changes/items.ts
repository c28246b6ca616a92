import type { Place } from '#core/address.ts';
import type { ChangeItem, StoredChange } from '#core/api/changes.ts';
import type { Change, Plan } from '#core/api/writes.ts';
import { gravest } from '#core/impact/assess.ts';
import { canonical, equal, isObject, type Json } from '#core/json.ts';
import { groupBy } from '#core/machines/collections.ts';
import { parseAddressPath } from '#src/app/address.ts';

export type PlannedItem = ChangeItem & { plan: Plan };

/** One resource may be in a change twice: edited, and then rolled. */
export const keyOf = ({ resource, action }: ChangeItem): string => `${resource} ${action}`;

export function placeOf({ resource }: ChangeItem): Place {
  const { connection = '', kind = '', parent = '' } = parseAddressPath(resource);
  return { connection, kind, parent };
}

/** Its pull request was closed unmerged. The request's own line says so, and nothing else need. */
export const isClosed = ({ state, pullRequest }: ChangeItem): boolean =>
  state === 'failed' && pullRequest?.state === 'closed';

/** Closed pull requests are all that stopped the change. */
export const isStoppedByClosing = ({ state, items }: StoredChange): boolean =>
  state === 'stopped' &&
  items.some(isClosed) &&
  items.every((item) => isClosed(item) || ['skipped', 'applied', 'in-git'].includes(item.state));

export const isPlanned = (item: ChangeItem): item is PlannedItem =>
  item.plan !== undefined && item.state !== 'skipped';

const identityOf = ({ path, before, after, hidden, impact }: Change): string =>
  canonical({ path, before, after, hidden, impact } as Json);

/** Those of `changes` that `others` lacks. */
export function changesNotIn(changes: Change[], others: Change[]): Change[] {
  const known = new Set(others.map(identityOf));
  return changes.filter((change) => !known.has(identityOf(change)));
}

/** A list of rows changes as a whole. What tells one edit from another is only the rows that differ. */
export function withoutKeptRows(change: Change): Change {
  const { before, after } = change;
  if (!Array.isArray(before) || !Array.isArray(after) || ![...before, ...after].every(isObject))
    return change;
  const isIn = (rows: Json[]) => (row: Json) => rows.some((other) => equal(other, row));
  const kept = before.filter(isIn(after));
  // Rows that have moved, or been repeated, are part of the edit.
  if (kept.length === 0 || !equal(kept, after.filter(isIn(before)))) return change;
  const differs = (row: Json): boolean => !isIn(kept)(row);
  return { ...change, before: before.filter(differs), after: after.filter(differs) };
}

export interface Group {
  key: string;
  items: [PlannedItem, ...PlannedItem[]];
}

/** Items that get the same diff. The gravest group comes first, and among equals the largest. */
export function groupByDiff(items: PlannedItem[]): Group[] {
  const groups = groupBy(items, (item) => {
    const { action, plan } = item;
    // A delete's diff is its whole document.
    const changes = action === 'delete' ? [] : plan.changes.map(withoutKeptRows).map(identityOf);
    return canonical([placeOf(item).kind, action, plan.impact, plan.options ?? null, changes]);
  });
  return [...groups]
    .map(([key, members]) => ({ key, items: members }))
    .toSorted((a, b) => {
      const [first, second] = [a.items[0].plan.impact, b.items[0].plan.impact];
      if (first === second) return b.items.length - a.items.length;
      return gravest([first, second]) === first ? -1 : 1;
    });
}

/** Its items, without the requests for an approval once it has one. */
export function itemsToShow({ state, approvals, items }: StoredChange): ChangeItem[] {
  if (state === 'proposed' || approvals.length === 0) return items;
  return items.map((item) => {
    if (!item.plan || item.state === 'stale') return item;
    const policies = item.plan.policies.filter(({ outcome }) => outcome !== 'approval');
    return { ...item, plan: { ...item.plan, policies, applyDenied: undefined } };
  });
}
