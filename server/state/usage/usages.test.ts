import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { offer } from '#core/machines/testing/machines.ts';
import { ProviderError } from '#providers/kit/errors.ts';
import { Connections } from '../connections/connections.ts';
import { listersOf, totalUsage, withoutRepeats } from './totals.ts';
import { Usages } from './usages.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const pass = (ms) => vi.advanceTimersByTimeAsync(ms);
const findOffer = (type) => (type === 'm5' ? offer({ hourly: 0.1 }) : undefined);
const node = (name, more) => ({ name, type: 'm5', zone: 'eu-west-1a', vcpus: 2, labels: {}, ...more });

/** Connections `a` and `b`, each with these kinds. A resource's parent is its cluster. */
function usagesOf(kinds) {
  const adapter = {
    kinds: async () => Object.entries(kinds).map(([id, kind]) => ({ summary: { id }, ...kind })),
    credentials: () => ['the-token-of-this-connection'],
  };
  return new Usages({
    connections: new Connections(
      ['a', 'b'].map((id) => ({
        id,
        provider: { parentKinds: { pool: 'cluster' } },
        adapter,
        typedSecrets: new Set(),
      })),
    ),
    catalog: { offerFinder: async () => findOffer },
    clusterOf: ({ address }) => address.parent,
  });
}

function resource(key) {
  const [connection, kind, parent, id] = key.split('/');
  const stored = { id, parent, document: {} };
  return { key, address: { connection, kind, parent, id }, stored, shared: { schema: {} } };
}

const pools = (count) => Array.from({ length: count }, (_, id) => resource(`a/pool/prod/${id}`));
const readIn = (usages) => usages.filter(({ usage }) => usage).length;

describe('reading', () => {
  it('takes a large estate a part at a time, and each resource once', async () => {
    const nodes = vi.fn(async () => ({ items: [] }));
    const [usages, estate] = [usagesOf({ pool: { nodes } }), pools(70)];
    expect(totalUsage(await usages.of(estate)).pending).toBe(30);
    await pass(5000);
    expect(readIn(await usages.of(estate))).toBe(70);
    await pass(60_000);
    expect(nodes).toHaveBeenCalledTimes(70);
  });

  it('takes together the resources that one call serves', async () => {
    const usages = usagesOf({
      pool: { nodes: async () => ({ items: [] }), nodeSource: () => 'cluster-list' },
    });
    expect(readIn(await usages.of(pools(200)))).toBe(200);
  });

  it('counts a cluster that is a resource as a call of its own, which its pools share', async () => {
    const asked = [];
    const nodes = async ({ id, parent }) => (asked.push(parent === '-' ? id : parent), { items: [] });
    const kind = { nodes, nodeSource: () => 'cluster-list' };
    const estate = Array.from({ length: 100 }, (_, id) => [`a/cluster/-/c${id}`, `a/pool/c${id}/x`]);
    await usagesOf({ cluster: kind, pool: kind }).of(estate.flat().map(resource));
    expect([asked.length, new Set(asked).size]).toEqual([80, 40]);
  });

  it('waits when the provider says so, and keeps the costs complete meanwhile', async () => {
    // 60 calls a minute, which is an eighth of our own pace.
    const calls = { left: 60, until: Date.now() + 60_000, refused: 0 };
    async function nodes() {
      if (Date.now() >= calls.until) Object.assign(calls, { left: 60, until: Date.now() + 60_000 });
      if (calls.left-- > 0) return { items: [] };
      calls.refused++;
      throw new ProviderError('rate-limited', 'Wait.', {
        retryAfterSeconds: (calls.until - Date.now()) / 1000,
      });
    }
    const usages = usagesOf({ pool: { nodes, nodeSource: () => 'cluster-list' } });
    const estate = Array.from({ length: 200 }, (_, id) => resource(`a/pool/c${id}/x`));
    const leftOut = [];
    for (let seconds = 0; seconds < 15 * 60; seconds += 20) {
      const { pending, unread } = totalUsage(await usages.of(estate));
      leftOut.push(pending + unread);
      await pass(20_000);
    }
    expect(new Set(leftOut.slice(5 * 3))).toEqual(new Set([0]));
    // At most the two that were under way, each minute.
    expect(calls.refused).toBeLessThanOrEqual(2 * 15);
  });

  it('says that a reading is missing once the provider has put it off for ten minutes', async () => {
    const nodes = vi.fn().mockResolvedValueOnce({ items: [] });
    nodes.mockRejectedValue(new ProviderError('rate-limited', 'Wait.', { retryAfterSeconds: 30 }));
    const [usages, estate] = [usagesOf({ pool: { nodes, nodeSource: () => 'cluster-list' } }), pools(1)];
    const unreadAfter = async (minutes) => {
      for (let step = 0; step < 3 * minutes; step++) await usages.of(estate).then(() => pass(20_000));
      return totalUsage(await usages.of(estate)).unread;
    };
    expect([await unreadAfter(11), await unreadAfter(2)]).toEqual([0, 1]);
  });

  it('keeps reading for whoever keeps an answer, and moves its basis only for a different reading', async () => {
    const nodes = vi.fn(async () => ({ items: [] }));
    const [usages, estate] = [usagesOf({ pool: { nodes, nodeSource: () => 'cluster-list' } }), pools(1)];
    const basisAfter = async (minutes) => {
      for (let step = 0; step < 4 * minutes; step++) await pass(15_000).then(() => usages.look(estate));
      return usages.basis();
    };
    await usages.of(estate);
    const before = await usages.basis();
    expect([await basisAfter(11), nodes.mock.calls.length]).toEqual([before, 6]);
    nodes.mockResolvedValue({ items: [node('new')] });
    expect(await basisAfter(2)).not.toEqual(before);
  });

  it('does not keep a second page waiting for the next round', async () => {
    const [usages, estate] = [usagesOf({ pool: { nodes: async () => ({ items: [] }) } }), pools(4)];
    await usages.look(estate.slice(0, 2));
    await usages.look(estate.slice(2));
    expect(estate.map((each) => usages.known(each)?.nodes)).toEqual([0, 0, 0, 0]);
  });

  it('reports a failure as unread, without the credentials, and tries again after a minute', async () => {
    const nodes = vi
      .fn()
      .mockRejectedValueOnce(new ProviderError('timeout', 'No answer to the-token-of-this-connection.'))
      .mockResolvedValue({ items: [] });
    const [usages, estate] = [usagesOf({ pool: { nodes } }), pools(1)];
    expect(totalUsage(await usages.of(estate)).unread).toBe(1);
    expect(usages.known(estate[0]).unavailable).toMatch(/^No answer to (?!the-token)/);
    await pass(61_000);
    expect(totalUsage(await usages.of(estate)).unread).toBe(0);
  });

  it('shows a changed limit at the next round', async () => {
    const nodes = async ({ document }) => ({ items: [], vcpuLimit: document.limit });
    const [usages, [before]] = [usagesOf({ pool: { nodes } }), pools(1)];
    await usages.look([before]);
    const after = { ...before, stored: { ...before.stored, document: { limit: 8 } } };
    await usages.look([after]);
    await pass(5000);
    expect(usages.known(after).vcpuLimit).toBe(8);
  });

  it('costs as much for 100 readers as for one, and stops soon after the last has left', async () => {
    async function readsFor(readers) {
      const nodes = vi.fn(async () => ({ items: [] }));
      const [usages, estate] = [usagesOf({ pool: { nodes } }), pools(1000)];
      // Each asks every 15 seconds, at a moment of their own.
      for (let request = 0; request < 4 * readers; request++) {
        await usages.of(estate);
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
});

describe('a total', () => {
  const listing = (...items) => ({ nodes: async () => ({ items }) });
  const read = (kinds, ...keys) => usagesOf(kinds).of(keys.map(resource));

  it('leaves a node with its pool, though its class lists it too', async () => {
    const kinds = {
      class: listing(node('one'), node('two')),
      pool: { ...listing(node('one')), machines: async () => undefined },
    };
    const listed = await read(kinds, 'a/class/prod/x', 'a/pool/prod/y');
    const usages = withoutRepeats(listed, await listersOf(listed));
    expect(
      usages.map(({ indexed, nodes }) => [indexed.address.kind, nodes.map((each) => each.node.name)]),
    ).toEqual([
      ['class', ['two']],
      ['pool', ['one']],
    ]);
  });

  it.each([
    ['once through two connections of one cluster', {}, 'b/pool/prod/x', 1],
    ['once by its uid, where the clusters are not joined', { uid: 'u' }, 'b/pool/other/x', 1],
    ['twice where two clusters merely use one name', {}, 'b/pool/other/x', 2],
  ])('counts a node %s', async (_, more, second, expected) => {
    const usages = await read({ pool: listing(node('one', more)) }, 'a/pool/prod/x', second);
    expect(totalUsage(usages).nodes).toBe(expected);
  });

  it('says what it left out', async () => {
    const kinds = {
      pool: listing(node('one', { lifecycle: 'spot' }), node('two', { type: 'unheard-of' })),
      broken: { nodes: async () => ({ items: [node('three')], unavailable: 'Forbidden.' }) },
      silent: {},
    };
    expect(totalUsage(await read(kinds, 'a/pool/c/x', 'a/broken/c/x', 'a/silent/c/x'))).toMatchObject({
      nodes: 2,
      spotNodes: 1,
      vcpus: 4,
      monthly: [{ currency: 'USD', amount: 73 }],
      unpricedNodes: 1,
      unread: 1,
      unreported: 1,
      pending: 0,
    });
  });
});
