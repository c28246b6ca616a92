// The system clock can be set back, by NTP or when a virtual machine is restored. No wait may grow by that step.
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { cached } from '#providers/kit/cached.ts';
import { createHttp } from '#providers/kit/http.ts';
import { paced } from '#providers/kit/paced.ts';
import { gatewayForTest } from '#server/testing/gateway.ts';
import { pool, toyProvider } from '#server/testing/toy-provider.ts';
import { RateLimit } from '../http/rate-limit.ts';
import { createCalls } from '../work/git/hosts/host.ts';
import { Scheduler } from './scheduler.ts';
import { Locks } from './store/locks.ts';

const HOUR = 3_600_000;
const step = (ms) => vi.setSystemTime(Date.now() + ms);

beforeEach(() => void vi.useFakeTimers({ toFake: ['Date', 'performance', 'setTimeout', 'clearTimeout'] }));
afterEach(() => void vi.useRealTimers());

it("neither takes a caller's allowance away nor refills it", () => {
  const limit = new RateLimit(1);
  limit.admit('caller', 9);
  step(-HOUR);
  expect(() => limit.admit('caller')).not.toThrow();
  step(2 * HOUR);
  expect(() => limit.admit('caller')).toThrow('Too many requests');
});

const refusingOnce = (status, headers) =>
  vi.fn(async () => Response.json({})).mockResolvedValueOnce(Response.json({}, { status, headers }));

it('does not lengthen the wait that a provider asked for', async () => {
  const http = createHttp({ service: 'Acme', fetch: refusingOnce(429, { 'Retry-After': '60' }) });
  const call = () => http({ method: 'GET', url: 'https://acme.invalid/' });
  await expect(call()).rejects.toThrow('60 seconds');
  step(-HOUR);
  await expect(call()).rejects.toThrow('60 seconds');
  vi.advanceTimersByTime(60_000);
  expect((await call()).status).toBe(200);
});

it('does not lengthen the wait that a Git host asked for', async () => {
  const url = 'https://git.invalid';
  const calls = createCalls({ service: 'Git', url, headers: {}, fetch: refusingOnce(403), waitOf: () => 60 });
  const call = () => calls.get(z.object({}), ['repos']);
  await expect(call()).rejects.toThrow('60 seconds');
  step(-HOUR);
  vi.advanceTimersByTime(60_000);
  expect(await call()).toEqual({});
});

it.each([
  ['cached', (read) => cached(1000, read)],
  ['paced', paced],
])('does not keep a %s answer for longer', async (_, share) => {
  let reads = 0;
  const ask = share(async () => ++reads);
  await ask();
  step(-HOUR);
  vi.advanceTimersByTime(1000);
  expect(await ask()).toBe(2);
});

it('puts a scheduled task off by one pause at most, and not at each check', async () => {
  const task = vi.fn(async () => {});
  const scheduler = new Scheduler(task, (endedAt) => endedAt + 10_000, new AbortController().signal);
  await scheduler.run();
  step(-HOUR);
  for (let seconds = 0; seconds < 10; seconds++) {
    await scheduler.check();
    await vi.advanceTimersByTimeAsync(1000);
  }
  expect(task).toHaveBeenCalledTimes(2);
});

it('does not keep what a save replaced out of the index for longer', async () => {
  const toy = toyProvider([pool('east', 'web')]);
  const { estate } = (await gatewayForTest({ providers: [toy.provider] })).services;
  const address = { connection: 'toy', kind: 'pool', parent: 'east', id: 'web' };
  await estate.put(address, pool('east', 'web', { document: { name: 'web', size: 2 } }));
  step(-HOUR);
  vi.advanceTimersByTime(11_000);
  await estate.indexes[0].scheduler.run();
  expect(estate.indexed(address).stored.document.size).toBe(1);
});

it('does not keep a reading of nodes for longer', async () => {
  const toy = toyProvider([pool('east', 'web')]);
  const { estate, usages } = (await gatewayForTest({ providers: [toy.provider] })).services;
  const read = () => usages.of(estate.listing.select({}).resources);
  await read();
  step(-HOUR);
  await vi.advanceTimersByTimeAsync(11 * 60_000);
  await read();
  expect(toy.calls.filter((call) => call === 'nodes web')).toHaveLength(2);
});

it('does not refuse a write that waits for a lock, when it is set forward', async () => {
  const locks = new Locks();
  const first = locks.hold('key', async () => step(HOUR));
  expect(await locks.hold('key', async () => 'written')).toBe('written');
  await first;
});
