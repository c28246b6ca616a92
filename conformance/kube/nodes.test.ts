import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { kubernetes } from '#providers/kubernetes/index.ts';
import { kindOf, POOLS } from '#providers/kubernetes/testing/adapter.ts';
import { startKubeServer, type KubeServer } from './server.ts';

const PATIENCE_MS = 40_000;
const NODES = '/api/v1/nodes';

let kube: KubeServer;
beforeAll(async () => void (kube = await startKubeServer()));
afterAll(() => kube?.stop());

const labelled = (pool: string | null) => ({ labels: { 'karpenter.sh/nodepool': pool } });
const add = (name: string, pool: string) =>
  kube.call('POST', NODES, { metadata: { name, ...labelled(pool) } });

async function open(kubeconfig: string) {
  const connection = kubernetes.connect({ kubeconfig }, { directory: '.' });
  onTestFinished(() => connection.close!());
  const kind = await kindOf(connection, POOLS);
  const expectNodes = (pool: string, names: string[]) =>
    vi.waitFor(async () => {
      const { items, unavailable } = await kind.nodes!({ name: pool, document: {} });
      expect([items.map(({ name }) => name), unavailable]).toEqual([names, undefined]);
    }, PATIENCE_MS);
  return { kind, expectNodes };
}

/** By the server's own count. */
async function listsOfNodes() {
  const text: string = await kube.call('GET', '/metrics');
  const lines = text.matchAll(/^apiserver_request_total\{.*resource="nodes".*verb="LIST".*\} (\d+)$/gm);
  return [...lines].reduce((total, [, count]) => total + Number(count), 0);
}

it('lists the nodes once, and then follows them by a watch', async () => {
  await add('first', 'web');
  const { kind, expectNodes } = await open(kube.kubeconfigs.admin);
  const before = await listsOfNodes();
  await expectNodes('web', ['first']);
  await vi.waitFor(() => expect(kind.nodeSource!()).toBe('watch'), PATIENCE_MS);

  await add('second', 'web');
  await expectNodes('web', ['first', 'second']);
  await kube.call('PATCH', `${NODES}/first`, { metadata: labelled('batch') });
  await expectNodes('batch', ['first']);
  await kube.call('PATCH', `${NODES}/first`, { metadata: labelled(null) });
  await expectNodes('batch', []);
  await kube.call('DELETE', `${NODES}/second`);
  await expectNodes('web', []);
  expect((await listsOfNodes()) - before).toBe(1);
});

it('lists again for an account that may not watch', async () => {
  await kube.grant('lister', [{ apiGroups: [''], resources: ['nodes'], verbs: ['list'] }]);
  const { kind, expectNodes } = await open(
    kube.kubeconfig('lister', { token: kube.tokens.admin, as: 'lister' }),
  );
  await expectNodes('api', []);
  await add('third', 'api');
  await expectNodes('api', ['third']);
  expect(kind.nodeSource!()).toBe('cluster-list');
});
