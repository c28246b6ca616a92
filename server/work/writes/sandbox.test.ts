import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { addressPath } from '#core/address.ts';
import type { Resource } from '#core/api/resources.ts';
import { setAt } from '#core/pointer.ts';
import { startTestGateway, type TestGateway } from '#server/testing/gateway.ts';

// The write road through the real adapters.
let gateway: TestGateway;
let resources: Resource[];
beforeAll(async () => {
  gateway = await startTestGateway({ config: { limits: { requestsPerSecond: 10_000 } } });
  const isFilled = async () => (await gateway.request('GET', '/api/v1/resources')).body.loading.length === 0;
  await vi.waitUntil(isFilled, { timeout: 60_000 });
  resources = (await gateway.request('GET', '/api/v1/resources?limit=1000')).body.items;
});
afterAll(() => gateway.close());

const pathOf = (resource: Resource) => `/api/v1/resources/${addressPath(resource)}`;
const find = (kind: string, name: string) =>
  resources.find((each) => each.kind === kind && each.name === name)!;

it('an untouched draft of any resource plans no change, no error and no request', async () => {
  const editable = resources.filter(({ denied }) => !denied.update);
  expect(editable.length).toBeGreaterThan(20);
  for (const resource of editable) {
    const body = { base: resource.document, draft: resource.document };
    const plan = (await gateway.request('PUT', `${pathOf(resource)}?dryRun=true`, { body })).body;
    expect(plan, resource.name).toMatchObject({ changes: [], impact: 'none', request: null });
    expect(
      plan.issues.filter(({ severity }) => severity === 'error'),
      resource.name,
    ).toEqual([]);
  }
});

it("a narrowed fleet's review counts the nodes that the save then removes", async () => {
  const fleet = find('fleet', 'general');
  const nodeNames = async () =>
    (await gateway.request('GET', `${pathOf(fleet)}/nodes`)).body.items.map(({ name }) => name);
  const before = await nodeNames();
  const body = {
    base: fleet.document,
    draft: setAt(fleet.document, '/constraints/kubernetes.io~1arch', ['amd64']),
  };
  const { consequences, digest } = (await gateway.request('PUT', `${pathOf(fleet)}?dryRun=true`, { body }))
    .body;
  expect(consequences.sentence).toMatch(/^Likely replaces 4 of 12 nodes/);

  const saved = await gateway.request('PUT', pathOf(fleet), { body: { ...body, digest } });
  expect(saved.body).toMatchObject({ write: { notApplied: [] }, secrets: { '/hetzner/apiKey': true } });
  const after = await nodeNames();
  expect(before.filter((name) => !after.includes(name))).toEqual(consequences.nodes.names);
});

it('a roll is started once, and stopped by an action that exists only while it runs', async () => {
  const path = pathOf(find('aks-vng', 'storefront'));
  expect((await gateway.request('POST', `${path}/actions/roll`)).status).toBe(200);
  expect((await gateway.request('POST', `${path}/actions/roll`)).status).toBe(409);
  const { operations } = (await gateway.request('GET', `${path}/activity`)).body;
  const { action, parameters } = operations.find(({ state }) => state === 'running').stop;
  expect((await gateway.request('POST', `${path}/actions/${action}`, { body: { parameters } })).status).toBe(
    200,
  );
});

it('a review does not repeat the notice of the field that it changes', async () => {
  const fleet = find('fleet', 'load-tests');
  const noticesAfter = async (path, value) => {
    const body = { base: fleet.document, draft: setAt(fleet.document, path, value) };
    return (await gateway.request('PUT', `${pathOf(fleet)}?dryRun=true`, { body })).body.notices;
  };
  expect(await noticesAfter('/scalingProfile', 'aggressive')).toMatchObject([
    { title: 'This fleet starts no nodes' },
  ]);
  expect(await noticesAfter('/limits/cpu', 300)).toEqual([]);
  expect(await noticesAfter('/limits', undefined)).toEqual([]);
});
