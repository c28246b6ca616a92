import type { StoredEntry } from '#server/state/history/entry.ts';
import { tryToSettle } from '#server/state/history/settle.ts';
import type { HistorySources } from '#server/state/history/sources.ts';
import { now, type ChangeRecord, type ChangeHead, type Item } from './record.ts';
import type { ChangeSources } from './sources.ts';

/** What became of an attempt at an item. */
export type ItemOutcome = Pick<Item, 'reason' | 'transient'> & {
  status: 'applied' | 'failed' | 'unknown';
  /** The id that a create was given. */
  id?: string;
};

/** Found by its place, since a create's entry takes the id that the provider gives. */
export async function entryOf(
  { history }: Pick<ChangeSources, 'history'>,
  { address, entry }: Item,
): Promise<StoredEntry | undefined> {
  const { connection, kind, parent } = address;
  return entry === undefined ? undefined : history.entry({ connection, kind, parent }, entry);
}

export function recordOutcome(
  head: ChangeHead,
  item: Item,
  { id = item.address.id, status, reason, transient }: ItemOutcome,
): void {
  if (status === 'applied' && item.status !== 'applied' && head.wave && item.wave === head.wave.number)
    head.wave = { ...head.wave, applied: head.wave.applied + 1, lastAppliedAt: now() };
  Object.assign(item, { status, reason, transient, address: { ...item.address, id } });
}

/** What history says of an item that was sent. A gateway that died left it `sent`, and then only a read can tell. */
export async function outcomeInHistory(
  sources: HistorySources & Pick<ChangeSources, 'log'>,
  item: Item,
): Promise<ItemOutcome> {
  if (item.status === 'sent') await tryToSettle(sources, item.address, sources.log);
  const entry = await entryOf(sources, item);
  if (entry?.outcome === 'succeeded') return { status: 'applied', id: entry.resource.id };
  const isRefused = entry?.outcome === 'failed' || entry?.outcome === 'refused';
  return { status: isRefused ? 'failed' : 'unknown', reason: entry?.detail ?? item.reason };
}

/** Brings in what history has learnt of the writes that got no answer. For a change that is not being applied. */
export async function withSettledItems(
  sources: HistorySources & Pick<ChangeSources, 'log' | 'store'>,
  record: ChangeRecord,
): Promise<ChangeRecord> {
  const outcomes = new Map<string | undefined, ItemOutcome>();
  for (const item of record.items.filter(({ status }) => status === 'sent' || status === 'unknown')) {
    const outcome = await outcomeInHistory(sources, item);
    if (outcome.status !== item.status) outcomes.set(item.entry, outcome);
  }
  if (outcomes.size === 0) return record;
  return sources.store.update(record.head, ({ head, items }) => {
    // Whoever has resumed it meanwhile must find a failure for themselves, and stop.
    if (head.state === 'applying') return;
    for (const item of items) {
      const outcome = item.entry === undefined ? undefined : outcomes.get(item.entry);
      if (outcome && item.status !== 'applied') recordOutcome(head, item, outcome);
    }
  });
}
