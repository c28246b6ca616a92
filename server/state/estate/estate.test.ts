import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { ProviderError } from '#providers/kit/errors.ts';
import type { Stored } from '#providers/provider.ts';
import { silentLog } from '#server/base/log.ts';
import { Connections } from '../connections/connections.ts';
import { hold, pool, toyProvider, type Toy } from '#server/testing/toy-provider.ts';
import { CALLS_IN_FLIGHT, SLOW_MS } from './connection-index.ts';
import { Estate } from './estate.ts';
import { BUSY_MS, IDLE_MS, WATCHED_MS } from './pace.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const pass = (ms = 0) => vi.advanceTimersByTimeAsync(ms);
const east = { connection: 'toy', kind: 'pool', parent: 'east' };
const sized = (id: string, size: number) => pool('east', id, { document: { name: id, size } });
const sizeOf = (stored?: Stored) => JSON.stringify(stored?.document.size);
const count = (toy: Toy, call: string) => toy.calls.filter((made) => made.startsWith(call)).length;

async function estateOf(...toys: Toy[]) {
  const open = toys.map(({ provider }) => {
    const adapter = provider.connect({}, { directory: '.' });
    return {
      id: provider.id,
      provider,
      sandbox: false,
      readOnly: false,
      adapter,
      typedSecrets: new Set<string>(),
    };
  });
  const estate = new Estate(new Connections(open), silentLog());
  onTestFinished(() => estate.close());
  const refreshed: string[] = [];
  estate.onRefreshed(({ address, before, after }) =>
    refreshed.push(`${address.id}: ${sizeOf(before)} to ${sizeOf(after)}`),
  );
  await pass();
  return {
    estate,
    refreshed,
    index: async () => (await estate.look(['toy']))[0],
    listed: () =>
      estate.listing
        .page({ limit: 1000 }, () => true)
        .resources.map(({ stored }) => `${stored.id}=${sizeOf(stored)}`),
  };
}

test('it fills progressively, with a bounded number of calls, and a stuck connection stalls no other', async () => {
  const toy = toyProvider(Array.from({ length: 30 }, (_, index) => pool(`c${index}`, `p${index}`)));
  const release = hold(toy, /^list c(?![01]$)/);
  const { listed } = await estateOf(toy, toyProvider([pool('west', 'other')], 'other'));
  expect(listed()).toEqual(['other=1', 'p0=1', 'p1=1']);
  expect(count(toy, 'list')).toBe(2 + CALLS_IN_FLIGHT);
  release();
  await pass();
  expect(listed()).toHaveLength(31);
});

test('a refresh that began before a save, a create or a delete does not undo it', async () => {
  const toy = toyProvider([sized('a', 1), sized('gone', 1)]);
  const { estate, index, listed, refreshed } = await estateOf(toy);
  const release = hold(toy, /^list/);
  await index();
  await pass(WATCHED_MS);
  expect(count(toy, 'list')).toBe(2);

  await estate.put(east, sized('a', 2));
  await estate.put(east, sized('a', 3));
  await estate.put(east, sized('new', 1));
  estate.remove({ ...east, id: 'gone' });
  expect(listed()).toEqual(['a=3', 'new=1']);
  // Longer than any allowance for lists that lag.
  await pass(19_000);
  release();
  await pass();
  expect(listed()).toEqual(['a=3', 'new=1']);
  expect(refreshed).toEqual([]);
});

test('nor does a read that began before it, and later readers do not share that read', async () => {
  const toy = toyProvider([sized('a', 1)]);
  const { estate, listed } = await estateOf(toy);
  const release = hold(toy, /^read/);
  const early = estate.read({ ...east, id: 'a' });
  await pass();
  toy.items = [sized('a', 2)];
  await estate.put(east, sized('a', 2));
  toy.beforeAnswer = () => {};
  expect((await estate.read({ ...east, id: 'a' })).document.size).toBe(2);
  release();
  expect((await early).document.size).toBe(1);
  expect(listed()).toEqual(['a=2']);
});

test('a list that lags behind a save is believed only once it has had time to catch up', async () => {
  const toy = toyProvider([sized('a', 1)]);
  const { estate, index, listed } = await estateOf(toy);
  await index();
  await estate.put(east, sized('a', 2));
  await pass(BUSY_MS);
  expect([count(toy, 'list'), listed()]).toEqual([2, ['a=2']]);
  await pass(WATCHED_MS);
  expect(listed()).toEqual(['a=1']);
});

test('changes made elsewhere are announced, and the first fill is not', async () => {
  const toy = toyProvider([sized('a', 1), sized('b', 1), pool('west', 'c')]);
  const { refreshed, listed } = await estateOf(toy);
  expect(refreshed).toEqual([]);
  toy.items = [sized('a', 2), sized('d', 1)];
  await pass(IDLE_MS);
  expect(refreshed).toEqual(['a: 1 to 2', 'd: undefined to 1', 'b: 1 to undefined', 'c: 1 to undefined']);
  expect(listed()).toEqual(['a=2', 'd=1']);
});

test('what cannot be read is kept beside its error, and shows its age', async () => {
  const toy = toyProvider([sized('a', 1), pool('west', 'b')]);
  const { index, listed } = await estateOf(toy);
  const failing = (pattern: RegExp) => (call: string) =>
    pattern.test(call) && Promise.reject(new ProviderError('unreachable', 'Down.'));

  toy.beforeAnswer = failing(/west/);
  const known = await index();
  await pass(WATCHED_MS);
  expect(known.errors()).toEqual([
    { ...east, parent: 'west', code: 'provider-unreachable', message: 'Down.' },
  ]);
  expect(known.reachable).toBe(true);

  const { refreshedAt } = known;
  toy.beforeAnswer = failing(/./);
  await pass(WATCHED_MS);
  expect([known.reachable, known.refreshedAt, listed()]).toEqual([false, refreshedAt, ['a=1', 'b=1']]);

  toy.beforeAnswer = () => {};
  await pass(WATCHED_MS);
  expect([known.reachable, known.errors()]).toEqual([true, []]);
});

test('a silent provider is marked as slow until it answers, and a long refresh that gets answers is not', async () => {
  const toy = toyProvider(Array.from({ length: 40 }, (_, index) => pool(`c${index}`, 'a')));
  const known = await (await estateOf(toy)).index();
  const release = hold(toy, /./);
  await pass(WATCHED_MS + SLOW_MS);
  expect(known.errors()).toMatchObject([{ connection: 'toy', code: 'provider-slow' }]);

  toy.beforeAnswer = () => new Promise((resolve) => setTimeout(resolve, SLOW_MS / 2));
  release();
  await pass(2 * SLOW_MS);
  expect(count(toy, 'list')).toBeGreaterThan(40);
  expect(known.errors()).toEqual([]);
});

test('100 readers cost what one does', async () => {
  async function callsFor(readers: number) {
    const toy = toyProvider([sized('a', 1)]);
    const { estate, index } = await estateOf(toy);
    const reader = async () =>
      Promise.all([(await index()).operations.refresh(), estate.read({ ...east, id: 'a' })]);
    for (let second = 0; second < 60; second += 2) {
      await Promise.all(Array.from({ length: readers }, reader));
      await pass(2000);
    }
    return [...toy.calls];
  }
  expect(await callsFor(100)).toEqual(await callsFor(1));
});

test('100 readers who each ask at a moment of their own look for no more rolls than one does', async () => {
  async function callsFor(readers: number) {
    const toy = toyProvider(Array.from({ length: 500 }, (_, id) => sized(`p${id}`, 1)));
    const { index } = await estateOf(toy);
    for (let request = 0; request < 4 * readers; request++) {
      await (await index()).operations.refresh();
      await pass(WATCHED_MS / readers);
    }
    return count(toy, 'activity');
  }
  expect([await callsFor(1), await callsFor(100)]).toEqual([325, 325]);
});

test('an answer that is kept serves later callers of its own subject, for its time', async () => {
  const { shared } = (await estateOf()).estate;
  let made = 0;
  const ask = (subject: string) => shared.ask(subject, 'sum', async () => ++made, 1000);
  expect([await ask('a'), await ask('a'), await ask('b')]).toEqual([1, 1, 2]);
  await pass(1000);
  expect(await ask('a')).toBe(3);
});

test('with nobody looking it slows down, and a look brings it back at once', async () => {
  const toy = toyProvider([sized('a', 1)]);
  const { index } = await estateOf(toy);
  await index();
  await pass(2 * 60_000);
  const whileWatched = count(toy, 'list');
  expect(whileWatched).toBeGreaterThan(3);
  await pass(3 * 60_000);
  expect(count(toy, 'list')).toBe(whileWatched);
  await index();
  await pass();
  expect(count(toy, 'list')).toBe(whileWatched + 1);
});

test('however many saves there are, refreshes stay five seconds apart', async () => {
  const toy = toyProvider([sized('a', 1)]);
  const { estate, index } = await estateOf(toy);
  for (let save = 0; save < 300; save++) {
    await index();
    await estate.put(east, sized('a', save));
    await pass(100);
  }
  expect(count(toy, 'list')).toBe(1 + 30_000 / 5000);
});

test('a watch refreshes its kind once for a burst, and ends with the index', async () => {
  const toy = toyProvider([sized('a', 1)]);
  const watchers = new Set<() => void>();
  toy.kind.listAll = async () => (toy.calls.push('listAll'), structuredClone(toy.items));
  toy.kind.watch = (onChange) => (watchers.add(onChange), () => watchers.delete(onChange));
  const { estate, listed } = await estateOf(toy);
  toy.items = [sized('a', 2)];
  for (let event = 0; event < 20; event++) watchers.forEach((onChange) => onChange());
  await pass(1000);
  expect([listed(), count(toy, 'list')]).toEqual([['a=2'], 2]);
  estate.close();
  expect(watchers.size).toBe(0);
});

test('operations are looked for in bounded turns, and followed until they end', async () => {
  const toy = toyProvider(Array.from({ length: 60 }, (_, index) => sized(`p${index}`, 1)));
  toy.operations.p59 = [{ id: '1', action: 'roll', title: 'Roll', state: 'running' }];
  const { operations } = await (await estateOf(toy)).index();
  const turn = async () => {
    await pass(BUSY_MS);
    await operations.refresh();
    return operations.underWay().map(({ indexed }) => indexed.stored.id);
  };
  expect([await turn(), count(toy, 'activity')]).toEqual([[], 25]);
  await turn();
  expect(await turn()).toEqual(['p59']);
  toy.operations.p59[0].state = 'succeeded';
  expect([await turn(), count(toy, 'activity')]).toEqual([[], 61]);
});

test('an operation that starts a moment after a save is found at the next poll, also on another resource', async () => {
  const toy = toyProvider([sized('a', 1), sized('b', 1)]);
  const { estate, index } = await estateOf(toy);
  const { operations } = await index();
  const poll = async () => {
    await operations.refresh();
    await pass(BUSY_MS);
    return operations.underWay().map(({ indexed }) => indexed.address.id);
  };
  await estate.put({ ...east, id: 'a' }, sized('a', 2));
  expect(await poll()).toEqual([]);

  for (const id of ['a', 'b']) toy.operations[id] = [{ id, action: 'roll', title: 'Roll', state: 'running' }];
  expect((await poll()).toSorted()).toEqual(['a', 'b']);

  toy.operations = {};
  for (let turn = 0; turn < 13; turn++) await poll();
  const asked = count(toy, 'activity');
  await poll();
  expect(count(toy, 'activity')).toBe(asked);
});
