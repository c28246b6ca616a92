import { setImmediate as nextTurn } from 'node:timers/promises';
import { ChangeState, type ChangePage, type ChangeView } from '#core/api/changes.ts';
import { canBrowse, type Caller } from '#server/base/access/caller.ts';
import { covers, type Scope } from '#server/base/access/scopes.ts';
import { decodeCursor, encodeCursor } from '#server/base/cursor.ts';
import { holdsNoSecret, type Redacted } from '#server/base/redaction/redacted.ts';
import { changeFor, summaryFor } from './present.ts';
import { awaitsApproval, type ChangeRecord, type ChangeHead } from './record.ts';
import { isAuthor, maySee, refusalsOf } from './rights.ts';
import type { ChangeSources } from './sources.ts';

const HEADS_AT_ONCE = 200;

const STATES_IN: Record<ChangeView, ChangeState[]> = {
  waiting: ['proposed', 'ready', 'stopped'],
  open: ['proposed', 'ready', 'applying', 'in-git', 'stopped'],
  ended: ['applied', 'rejected'],
  mine: ChangeState.options,
};

export interface ListQuery {
  state?: ChangeState;
  view?: ChangeView;
  within?: Scope;
  summary?: boolean;
  limit: number;
  cursor?: string;
}

/** The change with its items, if the caller may see all of them. */
export async function ifVisible(
  { store }: Pick<ChangeSources, 'store'>,
  caller: Caller,
  head: ChangeHead,
): Promise<ChangeRecord | undefined> {
  if (!store.isInForce(head) || !head.connections.every((connection) => canBrowse(caller, { connection })))
    return undefined;
  const record = await store.withItems(head);
  return maySee(caller, record) ? record : undefined;
}

function waitsFor(
  sources: Pick<ChangeSources, 'config' | 'connections'>,
  caller: Caller,
  record: ChangeRecord,
): boolean {
  return !refusalsOf(sources, caller, record)[awaitsApproval(record) ? 'approve' : 'apply'];
}

export async function listChanges(
  sources: Pick<ChangeSources, 'config' | 'connections' | 'estate' | 'store'>,
  caller: Caller,
  { state, view, within, summary, limit, cursor }: ListQuery,
): Promise<Redacted<ChangePage>> {
  const states = (view ? STATES_IN[view] : ChangeState.options).filter((each) => each === (state ?? each));
  const items: ChangePage['items'] = [];
  let [olderThan] = cursor === undefined ? [] : decodeCursor(cursor, 'changes');
  let heads: ChangeHead[];
  do {
    heads = states.length === 0 ? [] : await sources.store.heads({ states, olderThan, limit: HEADS_AT_ONCE });
    for (const head of heads.filter((each) => view !== 'mine' || isAuthor(caller, each))) {
      await nextTurn();
      const record = await ifVisible(sources, caller, head);
      if (!record || (within && !record.items.some(({ address }) => covers(within, address)))) continue;
      if (view === 'waiting' && !waitsFor(sources, caller, record)) continue;
      if (items.length === limit)
        return holdsNoSecret({ items, nextCursor: encodeCursor('changes', [items.at(-1)?.id ?? '']) });
      items.push((summary ? summaryFor : changeFor)(sources, caller, record));
    }
    olderThan = heads.at(-1)?.id;
  } while (heads.length === HEADS_AT_ONCE);
  return holdsNoSecret({ items, nextCursor: null });
}
