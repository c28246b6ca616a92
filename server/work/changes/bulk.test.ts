import { expect, test, vi } from 'vitest';
import { addressPath } from '#core/address.ts';
import { ChangeLine } from '#core/api/changes.ts';
import { MOST_ITEMS } from '#core/bulk/limits.ts';
import { cloudfleet } from '#providers/cloudfleet/index.ts';
import type { State } from '#providers/cloudfleet/sandbox/state.ts';
import { ProviderError } from '#providers/kit/errors.ts';
import { gatewayForTest } from '#server/testing/gateway.ts';
import { addressOf, CHANGES, desk, resize, statesOf, toyWithPools } from './testing/desk.ts';

const pools = (count: number) => Array.from({ length: count }, (_, index) => addressOf(`p${index + 1}`));
const bulk = (resources: string[], edits: object[] = [{ op: 'set', path: '/size', value: 6 }]) => ({
  title: 'Resize',
  resources,
  edits,
});

const streamed = (body: object, signal?: AbortSignal) => ({
  method: 'POST',
  body: JSON.stringify(body),
  headers: { 'Content-Type': 'application/json', Accept: 'application/x-ndjson' },
  signal,
});
const linesOf = async (reply: Response) =>
  (await reply.text())
    .trim()
    .split('\n')
    .map((line) => ChangeLine.parse(JSON.parse(line)));

test('edits become one item for each resource, and what cannot take them is skipped with the reason', async () => {
  const { editor, toy } = await desk();
  toy.edit('p2', { size: 6 });
  toy.edit('p3', { size: 9, floor: 8 });
  const { body } = await editor.post(CHANGES, bulk([...pools(3), addressOf('p1')]));
  expect(body.items).toMatchObject([
    { state: 'pending' },
    { state: 'skipped', reason: expect.any(String) },
    { state: 'skipped', reason: expect.stringContaining('floor is above size') },
  ]);
  expect([(await editor.apply(body.id)).state, toy.sizes()]).toEqual(['applied', [6, 6, 9]]);
});

test('a resource that cannot be read is not passed off as skipped', async () => {
  const { editor, toy } = await desk();
  toy.beforeAnswer = (call) =>
    call === 'read p2' && Promise.reject(new ProviderError('unreachable', 'Down.'));
  expect(statesOf((await editor.post(`${CHANGES}?dryRun=true`, bulk(pools(3)))).body)).toEqual([
    'pending',
    'failed',
    'pending',
  ]);
  expect((await editor.post(CHANGES, bulk(pools(3)))).body).toMatchObject({
    status: 502,
    detail: 'p2: Down.',
  });
});

test('what is too large, or no edit at all, is refused before anything is read', async () => {
  const { editor, toy } = await desk();
  toy.calls.length = 0;
  const refusalOf = async (body: object) => (await editor.post(CHANGES, body)).body;
  expect(await refusalOf(bulk(pools(MOST_ITEMS + 1)))).toMatchObject({
    status: 413,
    detail: expect.stringContaining('at most 1000'),
  });
  expect(
    (await refusalOf(bulk(pools(MOST_ITEMS), [{ op: 'set', path: '/profile', value: 'x'.repeat(20_000) }])))
      .status,
  ).toBe(413);
  expect(
    (await refusalOf(bulk(pools(1), [{ op: 'allow', what: 'architecture', value: 'arm' }]))).detail,
  ).toContain('amd64 or arm64');
  expect((await refusalOf(bulk(pools(1), [{ op: 'unset', path: 'size' }]))).detail).toContain('JSON Pointer');
  expect(toy.calls.filter((call) => call.startsWith('read'))).toEqual([]);
});

test('a large change floods no provider, and a small one does not wait for it', async () => {
  const { editor, proposer, toy } = await desk(toyWithPools(61));
  const reads = { now: 0, most: 0, done: 0 };
  toy.beforeAnswer = async (call) => {
    if (!call.startsWith('read')) return;
    reads.most = Math.max(reads.most, ++reads.now);
    await new Promise((resolve) => setTimeout(resolve, 10));
    reads.now--;
    reads.done++;
  };
  const large = editor.post(CHANGES, bulk(pools(60)));
  await vi.waitFor(() => expect(reads.most).toBeGreaterThan(0), { interval: 1, timeout: 10_000 });
  await proposer.propose([resize('p61')]);
  const doneMeanwhile = reads.done;
  expect((await large).body.counts).toEqual({ pending: 60 });
  expect(reads.most).toBeLessThanOrEqual(4);
  expect(doneMeanwhile).toBeLessThan(reads.done * 0.75);
});

test('polling asks no provider', async () => {
  const { editor, toy } = await desk();
  const { id } = (await editor.post(CHANGES, bulk(pools(3)))).body;
  toy.calls.length = 0;
  expect((await editor.glance(id)).items.map(({ plan }) => plan)).toEqual([undefined, undefined, undefined]);
  expect(toy.calls.filter((call) => call.startsWith('read'))).toEqual([]);
});

test('whoever accepts NDJSON gets progress, and then the change or the problem', async () => {
  const { app } = await desk();
  expect(await linesOf(await app.request(CHANGES, streamed(bulk(pools(2)))))).toMatchObject([
    { progress: { done: 1, total: 2 } },
    { progress: { done: 2, total: 2 } },
    { change: { state: 'ready' } },
  ]);
  expect((await linesOf(await app.request(CHANGES, streamed(bulk(pools(4)))))).at(-1)).toMatchObject({
    problem: { code: 'not-found' },
  });
  expect((await app.request(CHANGES, streamed(bulk(['nonsense'])))).status).toBe(400);
});

test('planning ends when the caller leaves, and nothing is stored', async () => {
  const { app, editor, toy } = await desk(toyWithPools(60));
  const leaving = new AbortController();
  const reply = await app.request(CHANGES, streamed(bulk(pools(60)), leaving.signal));
  leaving.abort();
  expect((await linesOf(reply)).at(-1)).toHaveProperty('problem');
  expect(toy.calls.filter((call) => call.startsWith('read')).length).toBeLessThan(60);
  expect((await editor.get(CHANGES)).body.items).toEqual([]);
});

test("one edit reaches every provider's own fields, and its revert leaves the documents as they were", async () => {
  const { request } = await gatewayForTest({ sandbox: {}, config: { policies: [] } });
  const listed = (await request('GET', '/api/v1/resources?limit=1000&state=ready')).body.items;
  const resources: string[] = listed.map(addressPath);
  const documents = (paths: string[]) =>
    Promise.all(paths.map(async (path) => (await request('GET', `/api/v1/resources/${path}`)).body.document));
  async function applied(id: string) {
    await request('POST', `${CHANGES}/${id}/apply`);
    const glance = async () => (await request('GET', `${CHANGES}/${id}?plans=false`)).body;
    await expect.poll(glance, { timeout: 40_000, interval: 100 }).not.toMatchObject({ state: 'applying' });
    const { state, stopped } = await glance();
    expect([state, stopped]).toEqual(['applied', undefined]);
  }

  const change = (
    await request('POST', CHANGES, {
      body: bulk(resources, [{ op: 'forbid', what: 'capacity', value: 'spot' }]),
    })
  ).body;
  const edited = change.items.filter(({ state }) => state === 'pending').map(({ resource }) => resource);
  expect(new Set(edited.map((path) => path.split('/')[0])).size).toBeGreaterThanOrEqual(4);
  const before = await documents(edited);
  await applied(change.id);
  for (const [index, document] of (await documents(edited)).entries())
    expect(document).not.toEqual(before[index]);
  await applied((await request('POST', `${CHANGES}/${change.id}/revert`)).body.id);
  expect(await documents(edited)).toEqual(before);
});

test('every item of a large change has its cost, from one reading of its cluster', async () => {
  const state = cloudfleet.sandbox.seed() as State;
  const cluster = state.clusters[0]!;
  cluster.fleets = Array.from({ length: 60 }, (_, number) => ({
    ...cluster.fleets[0]!,
    id: `f${number}`,
    nodes: [],
  }));
  const provider = { ...cloudfleet, sandbox: { ...cloudfleet.sandbox, seed: () => state } };
  const { request } = await gatewayForTest({ providers: [provider] });
  const resources = cluster.fleets.map(({ id }) => `cloudfleet/fleet/${cluster.id}/${id}`);
  const { body } = await request('POST', CHANGES, {
    body: bulk(resources, [{ op: 'set', path: '/limits/cpu', value: 999 }]),
  });
  expect(body.items.filter(({ plan }) => !plan.cost || plan.cost.unavailable)).toEqual([]);
});
