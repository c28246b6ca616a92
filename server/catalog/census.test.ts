import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { ProviderError } from '#providers/kit/errors.ts';
import { Census } from './census.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const pass = (ms) => vi.advanceTimersByTimeAsync(ms);

const resources = (count, nodes) =>
  Array.from({ length: count }, (_, id) => ({
    entry: { key: `prod/${id}`, address: { connection: 'prod' }, stored: { id } },
    kind: { nodes },
  }));

it('reads a large estate a part at a time, and each resource once', async () => {
  const nodes = vi.fn(async () => ({ items: [] }));
  const census = new Census();
  const estate = resources(70, nodes);
  const first = await census.of(estate);
  expect(first.filter(Boolean).length).toBeLessThan(50);
  await pass(5000);
  expect((await census.of(estate)).filter(Boolean)).toHaveLength(70);
  await pass(60_000);
  expect(nodes).toHaveBeenCalledTimes(70);
});

it('reports a failure as unread, not as no nodes, and tries again after a minute', async () => {
  const nodes = vi
    .fn()
    .mockRejectedValueOnce(new ProviderError('timeout', 'No answer.'))
    .mockResolvedValue({ items: [] });
  const census = new Census();
  const estate = resources(1, nodes);
  expect(await census.of(estate)).toEqual([{ items: [], unavailable: 'No answer.' }]);
  await pass(61_000);
  await census.of(estate);
  await pass(0);
  expect(await census.of(estate)).toEqual([{ items: [] }]);
});

it('reads as much for 100 readers as for one, and stops soon after the last has left', async () => {
  async function readsFor(readers) {
    const nodes = vi.fn(async () => ({ items: [] }));
    const census = new Census();
    const estate = resources(1000, nodes);
    // Each asks every 15 seconds, at a moment of their own.
    for (let request = 0; request < 4 * readers; request++) {
      await census.of(estate);
      await pass(15_000 / readers);
    }
    const whileReading = nodes.mock.calls.length;
    await pass(30_000);
    nodes.mockClear();
    await pass(600_000);
    return { whileReading, afterwards: nodes.mock.calls.length };
  }
  expect(await readsFor(1)).toEqual({ whileReading: 520, afterwards: 0 });
  expect(await readsFor(100)).toEqual({ whileReading: 520, afterwards: 0 });
});
