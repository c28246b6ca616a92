import { afterAll, expect, test } from 'vitest';
import { startTestGateway } from '../../testing/gateway.ts';

const gateway = await startTestGateway({ sandbox: { faults: true } });
afterAll(() => gateway.close());

async function overview(query = '', token?: string) {
  const read = async () => (await gateway.request('GET', `/api/v1/overview${query}`, { token })).body;
  const isRead = ({ usage, changing, unhealthy }) =>
    usage.pending === 0 && !changing.searching && unhealthy.every(({ health }) => health.state === 'down');
  await expect.poll(async () => isRead(await read()), { timeout: 60_000 }).toBe(true);
  return read();
}
const named = ({ items }): string[] => items.map(({ cluster, name }) => `${cluster}/${name}`);
const places = async (query: string, token?: string) =>
  (await gateway.request('GET', `/api/v1/places?${query}`, { token })).body;

test('the overview names what fails, is near a limit, changes or is down', async () => {
  const { failing, nearLimit, changing, unhealthy, costs, usage } = await overview('?rows=100');
  expect(named(failing).toSorted()).toEqual([
    'platform-staging/us-preview',
    'shop-prod/small-disks',
    'shop-prod/standard-al2',
  ]);
  expect(nearLimit.items.map(({ name, used, limit, unit }) => `${name} ${used}/${limit} ${unit}`)).toEqual([
    'checkout 60/64 vCPU',
    'spot-workers 144/160 vCPU',
    'databases 28/32 vCPU',
    'kafka 5/6 nodes',
  ]);
  expect(named(changing)).toEqual([
    'billing-prod/order-queue',
    'shop-prod/billing-paris',
    'shop-prod/reports-2025',
  ]);
  expect(changing.items[0].operation).toMatchObject({ title: 'Roll', percent: 20 });
  expect(unhealthy).toMatchObject([{ id: 'faults-outage', health: { state: 'down' }, resources: 0 }]);

  // Cluster API's Machines tell no machine type. Every other node has a price.
  const { body } = await gateway.request('GET', '/api/v1/resources?kind=machinedeployments.cluster.x-k8s.io');
  expect(body.items).toMatchObject([{ usage: { unpricedNodes: 3 } }]);
  expect(usage.unpricedNodes).toBe(3);
  expect(costs.map(({ currency }) => currency)).toEqual(['USD', 'EUR']);
  for (const { currency, amount } of usage.monthly)
    expect(costs.find((each) => each.currency === currency).amount).toBeCloseTo(amount, 1);
});

test('`rows` bounds every list and no total', async () => {
  const [all, first] = [await overview('?rows=100'), await overview('?rows=1')];
  const listsOf = ({ failing, nearLimit, changing, costs }) => [
    failing,
    nearLimit,
    changing,
    costs[0].clusters,
  ];
  expect(listsOf(first)).toEqual(listsOf(all).map((list) => ({ ...list, items: list.items.slice(0, 1) })));
  expect((await gateway.request('GET', '/api/v1/overview?rows=501')).status).toBe(400);
});

test('a scoped caller learns nothing of the rest', async () => {
  const token = await gateway.token({
    role: 'viewer',
    scopes: ['kubernetes/nodepools.karpenter.sh/-/checkout'],
  });
  const seen = await overview('', token);
  expect(seen).toMatchObject({
    resources: 1,
    clusters: 1,
    connections: 1,
    unhealthy: [],
    failing: { total: 0, unknown: 0 },
    nearLimit: { total: 1 },
    changing: { total: 0 },
    usage: { nodes: 9 },
    costs: [{ clusters: { total: 1 } }],
  });
  const where = await places('kind=nodepools.karpenter.sh', token);
  expect(where).toMatchObject({
    total: 1,
    errors: [],
    items: [{ cluster: 'shop-prod', denied: expect.any(String) }],
  });
  expect(await places('kind=fleet', token)).toEqual({ items: [], total: 0, errors: [] });
});

test('places are searched across connections, by label too, and say which were not read', async () => {
  const clustersOf = async (query: string) => (await places(query)).items.map(({ cluster }) => cluster);
  expect(await clustersOf('kind=nodepools.karpenter.sh&q=SHOP')).toEqual(['shop-prod', 'shop-staging']);
  expect(await clustersOf('kind=nodepools.karpenter.sh&q=env%3Dstaging')).toEqual(['shop-staging']);
  expect(await places('kind=node-template&limit=1')).toMatchObject({
    items: [{ cluster: 'analytics-prod', parentName: 'data-gke' }],
    total: 4,
    errors: [{ connection: 'faults-outage' }],
  });
});
