import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { ProviderError } from '#providers/kit/errors.ts';
import { UNLISTED_EXPIRY_MS } from '../estate/absences.ts';
import { pool, toyProvider } from '#server/testing/toy-provider.ts';
import { gatewayForTest } from '#server/testing/gateway.ts';

beforeEach(() => void vi.useFakeTimers({ toFake: ['Date', 'performance'] }));
afterEach(() => void vi.useRealTimers());

const OLD = { createdAt: '2020-01-01T00:00:00Z' };
const pools = (count: number, changes = {}) =>
  Array.from({ length: count }, (_, index) => pool(`c${index % 2}`, `p${index}`, changes));

async function watching(toy) {
  const config = { connections: [{ id: 'toy', provider: 'toy' }] };
  const { services, request } = await gatewayForTest({ providers: [toy.provider], config });
  const [index] = await services.estate.look(['toy']);
  const get = async (path: string) => (await request('GET', `/api/v1/${path}`)).body;
  const addresses = toy.items.map(({ parent, id }) => `toy/pool/${parent}/${id}`);
  return {
    /** Lets time pass, refreshes, and waits until history has dealt with what was found. */
    refresh: async (afterMs = 15_000) => {
      vi.advanceTimersByTime(afterMs);
      await index.scheduler.run();
      for (const address of addresses) {
        await new Promise(setImmediate);
        await services.store.locks.hold(address, async () => {});
      }
    },
    list: () => get('resources'),
    recorded: async () =>
      (await get('history')).items.map(({ action, resource }) => `${action} ${resource.id}`),
  };
}

it.each([
  ['parents', 1],
  ['parents', 12],
  ['list', 1],
  ['list', 12],
])('one empty answer to %s, with %i resources, removes and records nothing', async (call, count) => {
  const toy = toyProvider(pools(count));
  const { refresh, list, recorded } = await watching(toy);
  const healthy = toy.kind[call];
  toy.kind[call] = async () => [];
  await refresh();
  const during = await list();
  expect([during.total, during.errors[0].code]).toEqual([count, 'absence-unconfirmed']);
  expect(during.items[0].parentName).toBe('c0 cluster');

  toy.kind[call] = healthy;
  await refresh();
  expect([(await list()).errors, await recorded()]).toEqual([[], []]);
});

it('believes a mass disappearance only when a later refresh finds the same', async () => {
  const toy = toyProvider(pools(4));
  const { refresh, list, recorded } = await watching(toy);
  const items = toy.items.splice(0);
  await refresh();
  toy.items.push(...items);
  await refresh();
  expect(await recorded()).toEqual([]);

  toy.items.splice(0);
  await refresh();
  expect([(await list()).total, await recorded()]).toEqual([4, []]);
  await refresh();
  expect(await list()).toMatchObject({ total: 0, errors: [] });
  await vi.waitFor(async () =>
    expect((await recorded()).toSorted()).toEqual(['delete p0', 'delete p1', 'delete p2', 'delete p3']),
  );
});

it('takes no failed read for absence, asks about few, and in the end drops them without a record', async () => {
  const toy = toyProvider(pools(60, OLD));
  const { refresh, list, recorded } = await watching(toy);
  const healthy = { ...toy.kind };
  toy.kind.list = async () => [];
  const read = vi.fn(() => Promise.reject(new ProviderError('bad-reply', 'A page of HTML.')));
  toy.kind.read = read;
  await refresh();
  await refresh();
  expect((await list()).total).toBe(60);
  expect(read.mock.calls.length).toBeLessThan(15);

  await refresh(UNLISTED_EXPIRY_MS);
  expect((await list()).total).toBe(0);
  Object.assign(toy.kind, healthy);
  await refresh();
  expect([(await list()).total, await recorded()]).toEqual([60, []]);
});

it.each([
  ['parents', {}],
  ['list', OLD],
])('does not call created what an empty first answer to %s hid', async (call, changes) => {
  const toy = toyProvider(pools(6, changes));
  const healthy = toy.kind[call];
  toy.kind[call] = async () => [];
  const { refresh, list, recorded } = await watching(toy);
  toy.kind[call] = healthy;
  toy.items.push(pool('c9', 'new', { createdAt: new Date().toISOString() }));
  await refresh();
  expect((await list()).total).toBe(7);
  await vi.waitFor(async () => expect(await recorded()).toEqual(['create new']));
});
