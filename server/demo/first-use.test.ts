// What a first visit to the company sandbox is told.
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { addressPath } from '#core/address.ts';
import { resizesBetween } from '#core/impact/resizing.ts';
import { withEdits } from '#providers/kit/testing/review.ts';
import { startTestGateway, type TestGateway } from '../testing/gateway.ts';

const IMAGE = 'ami-0e45a0001c0de0001';
const POOLS = 'kubernetes/nodepools.karpenter.sh/-';

let gateway: TestGateway;
beforeAll(async () => {
  gateway = await startTestGateway({ sandbox: {} });
  await vi.waitUntil(async () => (await call('GET', 'resources')).loading.length === 0, { timeout: 60_000 });
});
afterAll(() => gateway.close());

async function call(method, path, body?) {
  const answer = await gateway.request(method, `/api/v1/${path}`, { body });
  expect(answer.status, answer.text).toBeLessThan(300);
  return answer.body;
}

async function plan(address, edits) {
  const { document } = await call('GET', `resources/${address}`);
  return call('PUT', `resources/${address}?dryRun=true`, {
    base: document,
    draft: withEdits(document, edits),
  });
}

test('what inherits a replaced value is told whether its source is in the change', async () => {
  const { items: found } = await call('GET', `resources?contains=${IMAGE}`);
  async function reasonsFor(resources) {
    const { items } = await call('POST', 'changes?dryRun=true', {
      title: 'Image',
      resources: resources.map(addressPath),
      edits: [{ op: 'replace', from: IMAGE, to: 'ami-0f1' }],
    });
    return Object.fromEntries(items.flatMap(({ name, reason }) => (reason ? [[name, reason]] : [])));
  }
  expect(await reasonsFor(found)).toEqual({
    payments: expect.stringMatching(/from its EC2NodeClass, which is also selected/),
    'spark-workers': expect.stringMatching(/from its Ocean AWS cluster, which is also selected/),
  });
  expect(await reasonsFor(found.filter(({ matches }) => matches[0].inherited))).toEqual({
    payments: expect.stringMatching(/^None of its own/),
    'spark-workers': expect.stringMatching(/is inherited from the cluster, so it keeps the old value/),
  });
});

test('the warning about production nodes is only for an edit that replaces some', async () => {
  const requiring = (key, value) => ({
    '/spec/template/spec/requirements/4': { key, operator: 'NotIn', values: [value] },
  });
  const warningsOf = async (edits) => {
    const { impact, policies } = await plan(`${POOLS}/general`, edits);
    return [impact, policies.map(({ name }) => name)];
  };
  expect(await warningsOf(requiring('node.kubernetes.io/instance-type', 'c7i.metal-48xl'))).toEqual([
    'replaces-nodes',
    [],
  ]);
  expect(await warningsOf({ '/spec/template/spec/expireAfter': '1h' })).toEqual([
    'replaces-nodes',
    ['production-nodes'],
  ]);
});

test('nor does an edit that replaces none need an approval where releases are tested', async () => {
  const { items } = await call('GET', 'resources?cluster=shop-staging&kind=nodepools.karpenter.sh');
  const pool = addressPath(items[0]);
  const { requirements } = items[0].document.spec.template.spec;
  const unused = { key: 'node.kubernetes.io/instance-type', operator: 'NotIn', values: ['c7i.metal-48xl'] };
  expect(await plan(pool, { '/spec/template/spec/requirements': [...requirements, unused] })).toMatchObject({
    impact: 'replaces-nodes',
    consequences: { nodes: { names: [] } },
    policies: [],
  });
  const { policies } = await plan(pool, { '/spec/template/spec/expireAfter': '1h' });
  expect(policies).toMatchObject([{ name: 'release-testing', outcome: 'approval' }]);
});

test.each([
  ['spark-workers', 'aws-vng', '/resourceLimits/minInstanceCount'],
  ['storefront', 'aks-vng', '/nodeCountLimits/minCount'],
])('raising the minimum of %s is not said to leave its cost alone', async (name, kind, path) => {
  const { items } = await call('GET', `resources?kind=${kind}`);
  const group = items.find((each) => each.name === name);
  for (const minimum of [undefined, 1]) {
    const before = withEdits(group.document, { [path]: minimum });
    const { cost } = await call('POST', `machines/${addressPath({ ...group, id: undefined })}/comparison`, {
      before,
      after: withEdits(before, { [path]: 12 }),
      id: group.id,
    });
    expect(cost.resizes).toBe(true);
  }
  expect((await plan(addressPath(group), { [path]: 12 })).consequences.resizes).toBe(true);
});

test("raising a pool's fixed size starts nodes", async () => {
  const { schema } = await call('GET', 'kinds/kubernetes/nodepools.karpenter.sh');
  expect(resizesBetween(schema, { spec: { replicas: 2 } }, { spec: { replicas: 5 } })).toBe(true);
});

test('a saving names the tool that owns its resource', async () => {
  const { items } = await call('GET', 'savings?cluster=shop-prod');
  expect(items.find(({ name }) => name === 'checkout')).toMatchObject({
    owner: { tool: 'Argo CD' },
    labels: { env: 'prod' },
  });
});
