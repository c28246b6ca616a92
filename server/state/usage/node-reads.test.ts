import { afterEach, expect, it, vi } from 'vitest';
import { memoryStore, sandboxFetch } from '#providers/kit/imitation.ts';
import { NODES_SHARED_MS } from '#providers/kit/nodes.ts';
import { providers } from '#providers/registry.ts';
import { measureNodeReads } from '#server/testing/node-reads.ts';

afterEach(() => void vi.useRealTimers());

it('lists 5,000 nodes once for 200 pools, and not at all for a warm plan', { timeout: 120_000 }, async () => {
  vi.useFakeTimers({ toFake: ['Date', 'performance'], shouldAdvanceTime: true });
  // Past the time for which a list is shared, so that only the watch can spare the next one.
  const later = () => vi.advanceTimersByTime(NODES_SHARED_MS + 1);
  const steps = await measureNodeReads({ pools: 200, nodes: 5000 }, later);
  expect(steps.map(({ step, nodes, lists }) => [step, nodes, lists])).toEqual([
    ['Costs, cold', 5000, 1],
    ['The list of pools', 5000, 0],
    ["A pool's nodes", 25, 0],
    ["A pool's plan", 25, 0],
    ["A class's plan", 5000, 0],
  ]);
});

it.each([
  ['cloudfleet', 'fleet'],
  ['spot', 'aws-vng'],
  ['spot', 'aks-vng'],
  ['castai', 'node-configuration'],
])("reads a cluster's nodes once at %s, for every %s in it", async (providerId, kindId) => {
  const provider = providers.find(({ id }) => id === providerId);
  const fetch = vi.fn(sandboxFetch(provider.sandbox, memoryStore(provider.sandbox)));
  const kinds = await provider.connect(provider.sandbox.settings, { fetch, directory: '.' }).kinds();
  const kind = kinds.find(({ summary }) => summary.id === kindId);
  const resources = await kind.list((await kind.parents())[0].id);
  let nodes = 0;
  for (const stored of resources) nodes += (await kind.nodes(stored)).items.length;
  expect(Math.min(resources.length, nodes)).toBeGreaterThan(1);
  expect(fetch.mock.calls.filter(([url]) => new URL(url).pathname.endsWith('/nodes'))).toHaveLength(1);
});
