import { afterEach, beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { connectToSandbox } from '../kit/imitation.ts';
import { status } from './sandbox/replies.ts';
import { kindOf, POOLS } from './testing/adapter.ts';
import { largeCluster, nodeIn } from './testing/large-cluster.ts';

beforeEach(() => void vi.useFakeTimers({ toFake: ['Date', 'performance'] }));
afterEach(() => void vi.useRealTimers());

const pass = (ms) => vi.advanceTimersByTime(ms);

async function opened({ mayWatch = true } = {}) {
  const { cluster, provider } = largeCluster({ pools: 2, nodes: 4 });
  cluster.mayWatch = mayWatch;
  const connection = connectToSandbox(provider);
  onTestFinished(() => connection.close());
  const kind = await kindOf(connection, POOLS);
  const read = (name = 'pool-0') => kind.nodes({ name, document: {} });
  const names = async (pool) => (await read(pool)).items.map(({ name }) => name);
  const until = (source) => vi.waitFor(() => expect(kind.nodeSource()).toBe(source), 20_000);
  expect(await names()).toEqual(['node-0', 'node-2']);
  if (mayWatch) await until('watch');
  return { cluster, read, names, until };
}

it('follows nodes that come, go and change pool, without another list', async () => {
  const { cluster, names } = await opened();
  pass(60_000);
  cluster.send('ADDED', nodeIn('pool-0', 'new'));
  cluster.send('DELETED', nodeIn('pool-0', 'node-0'));
  cluster.send('MODIFIED', nodeIn('pool-1', 'node-2'));
  await vi.waitFor(async () => expect(await names()).toEqual(['new']), 20_000);
  expect(await names('pool-1')).toEqual(['node-1', 'node-2', 'node-3']);
  expect(cluster.lists).toBe(1);
});

it('goes on from the last version when the server ends a watch', async () => {
  const { cluster, names } = await opened();
  pass(300_000);
  cluster.send('BOOKMARK', { metadata: { resourceVersion: '77' } });
  cluster.watches[0].stream.close();
  await vi.waitFor(() => expect(cluster.watches.map(({ from }) => from)).toEqual(['1', '77']), 20_000);
  expect(await names()).toEqual(['node-0', 'node-2']);
  expect(cluster.lists).toBe(1);
});

it.each([
  ['breaks', (cluster) => cluster.watches[0].stream.error(new Error('reset'))],
  ['expires', (cluster) => cluster.send('ERROR', status(410, 'Expired', 'too old'))],
])('lists again, and watches again, after a watch %s', async (_, spoil) => {
  const { cluster, names, until } = await opened();
  pass(60_000);
  cluster.nodes = [nodeIn('pool-0', 'unannounced')];
  spoil(cluster);
  await until('cluster-list');
  expect(await names()).toEqual(['unannounced']);
  await until('watch');
});

it('says that the nodes are unavailable when the watch is broken and the list fails', async () => {
  const { cluster, read, until } = await opened();
  pass(60_000);
  cluster.isDown = true;
  cluster.watches[0].stream.close();
  await vi.waitFor(async () => expect((await read()).unavailable).toContain('cannot list'), 20_000);
  await until('cluster-list');
});

it('shares a list for five seconds where watching is forbidden', async () => {
  const { cluster, names } = await opened({ mayWatch: false });
  await names('pool-1');
  expect(cluster.lists).toBe(1);
  cluster.nodes = [nodeIn('pool-0', 'later')];
  pass(5001);
  expect(await names()).toEqual(['later']);
});

it('does not renew a watch that nobody reads from', async () => {
  const { cluster, until } = await opened();
  pass(16 * 60_000);
  cluster.watches[0].stream.close();
  await until('cluster-list');
  expect(cluster.watches).toHaveLength(1);
});
