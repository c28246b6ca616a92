import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { ProviderError } from '#providers/kit/errors.ts';
import { lazyList } from '#providers/kit/lazy-list.ts';
import { silentLog } from '#server/base/log.ts';
import { pool, toyProvider } from '#server/testing/toy-provider.ts';
import { Connections } from '../connections/connections.ts';
import { Estate } from './estate.ts';
import { IDLE_MS } from './pace.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const pass = (ms = 0) => vi.advanceTimersByTimeAsync(ms);
const east = { connection: 'toy', kind: 'pool', parent: 'east' };
const sized = (parent: string, id: string, size: number) =>
  pool(parent, id, { document: { name: id, size } });

function estateOf(items) {
  const toy = toyProvider(items);
  const converted: string[] = [];
  toy.kind.listLazily = async (parent) => {
    const listed = await toy.kind.list(parent);
    return lazyList(listed, () => (converted.push(parent), listed));
  };
  const adapter = toy.provider.connect({}, { directory: '.' });
  const connections = new Connections([
    { id: 'toy', provider: toy.provider, adapter, typedSecrets: new Set() },
  ]);
  const estate = new Estate(connections, silentLog());
  onTestFinished(() => estate.close());
  const sizes = () => estate.listing.select({}).resources.map(({ stored }) => stored.document.size);
  return { toy, estate, converted, sizes };
}

test('only a list that has changed is converted again', async () => {
  const { toy, estate, converted, sizes } = estateOf([sized('east', 'a', 1), sized('west', 'b', 1)]);
  await pass();
  const { revision } = estate.listing;
  await pass(2 * IDLE_MS);
  expect([converted, estate.listing.revision]).toEqual([['east', 'west'], revision]);
  toy.items = [sized('east', 'a', 1), sized('west', 'b', 2)];
  await pass(IDLE_MS);
  expect([converted.slice(2), sizes()]).toEqual([['west'], [1, 2]]);
});

test('a list that is as it was still undoes a save that the provider no longer has, once it cannot be lagging', async () => {
  const { estate, sizes } = estateOf([sized('east', 'a', 1)]);
  await pass();
  await estate.look(['toy']);
  await estate.put(east, sized('east', 'a', 2));
  await pass(5000);
  expect(sizes()).toEqual([2]);
  await pass(15_000);
  expect(sizes()).toEqual([1]);
});

test('resources that an unchanged list keeps leaving out get their second look', async () => {
  const { toy, sizes } = estateOf(['a', 'b', 'c', 'd'].map((id) => sized('east', id, 1)));
  await pass();
  toy.items = toy.items.slice(0, 1);
  await pass(IDLE_MS);
  expect(sizes()).toHaveLength(4);
  await pass(IDLE_MS);
  expect(sizes()).toHaveLength(1);
});

test('a provider that allows only ten lists a refresh has every cluster read in turn', async () => {
  const { toy, sizes } = estateOf(Array.from({ length: 30 }, (_, at) => sized(`c${at}`, 'a', 1)));
  let allowed = 10;
  toy.beforeAnswer = (call) =>
    call.startsWith('list') && allowed-- <= 0 && Promise.reject(new ProviderError('rate-limited', 'Wait.'));
  await pass();
  for (const expected of [10, 20, 30]) {
    expect(sizes()).toHaveLength(expected);
    allowed = 10;
    await pass(IDLE_MS);
  }
});

/** Each step of work seems to take a whole slice. It resolves once the index has some of the list. */
async function midList(count: number) {
  vi.useRealTimers();
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 10));
  onTestFinished(() => clock.mockRestore());
  const made = estateOf(Array.from({ length: count }, (_, at) => sized('east', `p${at}`, 1)));
  while (made.sizes().length === 0) await new Promise(setImmediate);
  return { ...made, filled: made.estate.indexes[0].firstFill };
}

test('a long list lets others in, and does not undo a save made meanwhile', async () => {
  const { estate, sizes, filled } = await midList(20);
  expect(sizes().length).toBeLessThan(10);
  await estate.put(east, sized('east', 'p19', 2));
  await filled;
  expect(sizes()).toEqual([...Array(19).fill(1), 2]);
});

test('nor does it go on into an index that was closed meanwhile', async () => {
  const { estate, sizes, filled } = await midList(20);
  estate.close();
  await filled;
  expect(sizes()).toEqual([]);
});

test('the first fill is not over before the index is full, though a watch starts another list meanwhile', async () => {
  const { toy, estate, sizes, filled } = await midList(20);
  const again = estate.indexes[0].indexOf(toy.kind).refresh(toy.kind);
  await filled;
  expect(sizes()).toHaveLength(20);
  await again;
});
