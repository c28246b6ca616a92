import { afterEach, expect, it, vi } from 'vitest';
import { ProviderError } from '#providers/kit/errors.ts';
import { Census } from './census.ts';

afterEach(() => vi.useRealTimers());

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
  expect((await census.of(estate)).filter(Boolean)).toHaveLength(70);
  await census.of(estate);
  expect(nodes).toHaveBeenCalledTimes(70);
});

it('reports a failure as unread, not as no nodes, and tries again after a minute', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const nodes = vi
    .fn()
    .mockRejectedValueOnce(new ProviderError('timeout', 'No answer.'))
    .mockResolvedValue({ items: [] });
  const census = new Census();
  const estate = resources(1, nodes);
  expect(await census.of(estate)).toEqual([{ items: [], unavailable: 'No answer.' }]);
  vi.advanceTimersByTime(61_000);
  await vi.waitFor(async () => expect(await census.of(estate)).toEqual([{ items: [] }]));
});
