import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { EVERYTHING } from '../../access/scopes.ts';
import { stamp, type StoredEntry } from '#server/state/history/entry.ts';
import { History } from '#server/state/history/history.ts';
import type { Filter } from '#server/state/history/filter.ts';
import { BATCH } from '#server/state/history/search.ts';
import { folderForTest } from '#server/testing/gateway.ts';
import { silentLog } from '../../log.ts';
import { openStore } from '../store.ts';
import { fillHistory } from './long-history.ts';

export async function storeForTest(url?: string, dataDirectory = folderForTest()) {
  const store = await openStore({ url, source: 'test', dataDirectory, log: silentLog() });
  onTestFinished(() => store.close());
  return store;
}

const resource = { connection: 'prod', kind: 'pool', parent: 'east', id: 'web', name: 'Web' };

function entry(changes = {}) {
  return {
    ...stamp(),
    resource,
    actor: 'editor',
    action: 'update',
    outcome: 'succeeded',
    unsettled: false,
    changes: [],
    ...changes,
  };
}

/** What must hold on either database. `url` gives PostgreSQL's address, or nothing for SQLite. */
export function itBehavesLikeAStore(url: () => string | undefined) {
  async function historyOf(...entries: StoredEntry[]) {
    const store = await storeForTest(url());
    await store.database.deleteFrom('history').execute();
    const history = new History(store, () => []);
    for (const each of entries) await history.save(each);
    const notes = async (filter: Partial<Filter>) =>
      (await history.search({ scopes: [EVERYTHING], ...filter }, 10)).map(({ note }) => note);
    return { store, history, notes };
  }

  it('keeps its data when it is opened and migrated again', async () => {
    const folder = folderForTest();
    const signIn = { id: 'a', data: '{}', expires_at: '2030' };
    await (await storeForTest(url(), folder)).database.insertInto('sign_ins').values(signIn).execute();
    expect(
      await (await storeForTest(url(), folder)).database.selectFrom('sign_ins').selectAll().execute(),
    ).toEqual([signIn]);
  });

  it('gives an entry back as it was, whatever text it holds', async () => {
    const document = JSON.parse(String.raw`{"__proto__":{"a":false},"b":"\u0000'; -- 🙂\ud800"}`);
    const stored = entry({ note: document.b, after: { document, omitted: ['/key'] }, unsettled: true });
    const { history } = await historyOf(stored);
    expect(await history.entry(resource, stored.id)).toEqual(stored);
    expect(await history.unsettled()).toEqual([stored]);
    expect(await history.search({ scopes: [EVERYTHING], q: '\0' }, 1)).toMatchObject([
      { versions: ['after'] },
    ]);
  });

  it('records a write to an address of any length', async () => {
    const long = { ...resource, id: Array.from({ length: 400 }, () => crypto.randomUUID()).join('') };
    const { notes } = await historyOf(entry({ resource: long, note: 'long' }));
    expect(await notes(long)).toEqual(['long']);
  });

  it('replaces an intent by its outcome', async () => {
    const intent = entry({ outcome: 'pending', unsettled: true, idempotency: { key: 'k', request: 'r' } });
    const { history } = await historyOf(intent);
    expect(await history.withKey(resource, 'k')).toEqual(intent);
    await history.save({ ...intent, outcome: 'failed', unsettled: false });
    expect([await history.unsettled(), await history.withKey(resource, 'k')]).toEqual([[], undefined]);
  });

  it('filters, newest first, taking every character literally', async () => {
    const { notes, history } = await historyOf(
      entry({ note: '100% Spot', at: '2026-01-01T00:00:00.000Z', actor: null }),
      entry({ note: '1000 spot', at: '2026-02-01T00:00:00.000Z', resource: { ...resource, parent: '%' } }),
    );
    expect(await notes({ q: 'SPOT web' })).toEqual(['1000 spot', '100% Spot']);
    expect(await notes({ q: '100%' })).toEqual(['100% Spot']);
    expect(await notes({ q: '1_0' })).toEqual([]);
    expect(await notes({ actor: 'editor' })).toEqual(['1000 spot']);
    expect(await notes({ until: '2026-01-15' })).toEqual(['100% Spot']);
    expect(await notes({ scopes: [['prod', null, '%']] })).toEqual(['1000 spot']);
    expect(await notes({ scopes: [] })).toEqual([]);
    await history.forgetBefore(new Date('2026-01-15'));
    expect(await notes({})).toEqual(['1000 spot']);
  });

  it('finds entries and actors beyond the first batch', async () => {
    const { store, history, notes } = await historyOf();
    await fillHistory(store.database, BATCH + 100);
    expect(await notes({ scopes: [['toy']], actor: 'rare' })).toEqual(['5000', '0']);
    expect(await notes({ actor: 'rare', since: '2100-01-01T00:00:00.000Z' })).toEqual([]);
    expect(await history.actors({ scopes: [['toy']] })).toEqual(['editor-0', 'editor-1', 'editor-2', 'rare']);
  });

  it('finds the writes that are unconfirmed, of a hidden value, or restores', async () => {
    const givenUp = entry({ outcome: 'failed', unknownSince: 1 });
    const secret = entry({ changes: [{ path: '/key', hidden: 'set', impact: 'none' }] });
    const restore = entry({ action: 'create', restores: 'old' });
    const { history } = await historyOf(entry({ outcome: 'failed' }), givenUp, secret, restore);
    expect(await history.unconfirmed(resource, 0)).toEqual([givenUp]);
    // Ids never run backwards, so they lie ahead of the clock once another test has moved it on.
    const later = Number(restore.id.slice(0, 13)) + 1;
    expect(await history.unconfirmed(resource, later)).toEqual([]);
    expect(await history.hiddenWrites(resource)).toEqual([secret]);
    expect(await history.restores(resource)).toEqual([restore]);
  });

  it('runs one task at a time for a key, in order, and goes on after one fails', async () => {
    const { locks } = await storeForTest(url());
    const events: string[] = [];
    const task = (name: string) => async () => {
      events.push(`${name} starts`);
      await locks.hold(`other ${name}`, () => sleep(5));
      await locks.holdIfFree('key', async () => events.push('never'));
      events.push(`${name} ends`);
      throw new Error(name);
    };
    await Promise.allSettled([locks.hold('key', task('a')), locks.hold('key', task('b'))]);
    expect(events).toEqual(['a starts', 'a ends', 'b starts', 'b ends']);
  });
}
