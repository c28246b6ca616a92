import { expect, it, onTestFinished, vi } from 'vitest';
import { ProviderError } from '#providers/kit/errors.ts';
import { providers } from '#providers/registry.ts';
import { parseConfig } from '#server/base/config/parse.ts';
import { dayOf, daysBefore, Samples } from '#server/state/usage/samples.ts';
import { gatewayForTest, TEST_SECRET } from '#server/testing/gateway.ts';
import { scrape } from '#server/testing/metrics.ts';
import { pool, toyProvider } from '#server/testing/toy-provider.ts';
import { desk, resize } from '../changes/testing/desk.ts';

const TOY = { id: 'toy', provider: 'toy' };
const today = () => dayOf(Date.now());
const reload = (gateway, file, known = providers) =>
  gateway.reload(
    parseConfig(
      { ...file, auth: { secret: TEST_SECRET } },
      { source: 'test', directory: '.', providers: known, environment: {} },
    ),
  );

async function start(
  config = {},
  toy = toyProvider([pool('east', 'web'), pool('east', 'api'), pool('west', 'db')]),
) {
  const gateway = await gatewayForTest({
    providers: [toy.provider],
    config: { connections: [TOY], ...config },
  });
  return { toy, gateway, samples: new Samples(gateway.services.store.database) };
}

const part = (parent, id, figures = {}) => ({
  listedBy: [{ connection: 'toy', kind: 'pool', parent, id }],
  nodes: 3,
  unpricedNodes: 0,
  onDemand: [],
  spot: [],
  ...figures,
});
const sample = (day, parts, unread = []) => ({ day, connection: 'toy', sandbox: false, parts, unread });

it('answers only those who may read everything, with the prefix or without', async () => {
  const { gateway } = await start({ auth: { mode: 'token' }, publicUrl: 'https://example.com/fleets' });
  const get = async (path, scopes) =>
    gateway.request('GET', path, { token: scopes && (await gateway.token({ role: 'viewer', scopes })) });
  for (const path of ['/metrics', '/fleets/metrics']) {
    expect((await get(path)).status).toBe(401);
    expect((await get(path, ['toy'])).body).toMatchObject({
      status: 403,
      detail: 'Your access does not cover the whole estate.',
    });
    expect((await get(path, ['*/pool'])).status).toBe(403);
    const { status, headers } = await get(path, ['*']);
    expect([status, headers.get('Content-Type')]).toEqual([200, 'text/plain; version=0.0.4; charset=utf-8']);
  }
  const { by } = await scrape(gateway);
  expect(by('status', 'fleetform_http_requests_total', { route: '/metrics' })).toEqual({
    200: 2,
    401: 2,
    403: 4,
  });
});

it('takes no label from what a caller sends', async () => {
  const { gateway } = await start();
  async function probe(word) {
    const resource = `/api/v1/resources/toy/pool/east`;
    await gateway.request('GET', `${resource}/${word}?q=${word}`);
    await gateway.request('GET', `/api/v1/${word}`);
    await gateway.request('GET', `/${word}`);
    await gateway.request('GET', `http://${word}.example/${word}`);
    await gateway.request(word.toUpperCase(), '/api/v1/resources');
    await gateway.request('POST', `${resource}/web/actions/${word}`, { body: {} });
    return scrape(gateway);
  }
  await scrape(gateway);
  const first = await probe('quince');
  const second = await probe('medlar');
  expect(second.text).not.toMatch(/quince|medlar/i);
  expect(second.series()).toEqual(first.series());
  const route = '/api/v1/resources/:connection/:kind/:parent/:id';
  expect(second.sum('fleetform_http_requests_total', { route, method: 'GET', status: '404' })).toBe(2);
  expect(second.sum('fleetform_http_request_duration_seconds_count', { method: 'other' })).toBe(2);
  expect(second.sum('fleetform_writes_total', { type: 'action', outcome: 'refused' })).toBe(2);
});

it('counts writes and changes by outcome, from zero', async () => {
  const gateway = await desk();
  const { editor, approver, proposer, toy } = gateway;
  expect((await scrape(gateway)).by('outcome', 'fleetform_changes_total')).toEqual({
    applied: 0,
    stopped: 0,
    rejected: 0,
  });
  await editor.apply((await editor.propose([resize('p1')])).id);
  await approver.act('reject', (await proposer.propose([resize('p2')])).id, { reason: 'No.' });
  const { id } = await editor.propose([resize('p3')]);
  toy.beforeAnswer = (call) => {
    if (call === 'PUT') throw new ProviderError('unreachable', 'Down.');
  };
  await editor.apply(id);

  await vi.waitFor(async () => {
    const { by, sum } = await scrape(gateway);
    expect(sum('fleetform_change_proposals_total')).toBe(3);
    expect(by('outcome', 'fleetform_changes_total')).toEqual({ applied: 1, stopped: 1, rejected: 1 });
    expect(by('outcome', 'fleetform_writes_total', { type: 'update' })).toEqual({
      succeeded: 1,
      failed: 1,
      refused: 0,
      unknown: 0,
    });
  });
});

it("counts every provider's calls, also on a connection that a reload adds", async () => {
  const gateway = await gatewayForTest({ config: { connections: [] } });
  const connections = providers.map(({ id }) => ({ id: `new-${id}`, provider: id, sandbox: true }));
  await reload(gateway, { connections });
  await Promise.all(gateway.services.estate.indexes.map(({ firstFill }) => firstFill));
  const { sum } = await scrape(gateway);
  for (const { id: connection, provider } of connections)
    expect(sum('fleetform_provider_calls_total', { connection, provider }), provider).toBeGreaterThan(0);
});

it('asks no provider, and does not count as someone looking', async () => {
  const { toy, gateway, samples } = await start();
  await samples.save([sample(today(), [part('east', 'web')])]);
  const [index] = gateway.services.estate.indexes;
  const look = vi.spyOn(index, 'look');
  toy.calls.length = 0;
  expect((await scrape(gateway)).sum('fleetform_cluster_nodes')).toBe(3);
  expect([toy.calls, look.mock.calls]).toEqual([[], []]);
});

it('counts resources by cluster, says which counts a failure touches, and forgets what has gone', async () => {
  const { toy, gateway } = await start({ clusters: [{ name: 'shop', members: ['toy/pool/east/api'] }] });
  const [index] = gateway.services.estate.indexes;
  toy.items[0].status = { state: 'failing', label: 'Failing' };
  toy.beforeAnswer = (call) => {
    if (call === 'list west') throw new ProviderError('forbidden', 'No.');
  };
  await index.scheduler.run();
  const partly = await scrape(gateway);
  expect(partly.by('cluster', 'fleetform_cluster_resources')).toEqual({
    shop: 1,
    'east cluster': 1,
    'west cluster': 1,
  });
  expect(partly.sum('fleetform_cluster_resources', { cluster: 'east cluster', state: 'failing' })).toBe(1);
  expect(partly.by('cluster', 'fleetform_cluster_resources_complete')).toEqual({
    shop: 1,
    'east cluster': 1,
    'west cluster': 0,
  });
  expect([partly.sum('fleetform_index_gaps'), partly.sum('fleetform_connection_up')]).toEqual([1, 1]);

  vi.setSystemTime(Date.now() + 120_000);
  onTestFinished(() => void vi.useRealTimers());
  toy.beforeAnswer = () => Promise.reject(new ProviderError('unreachable', 'Down.'));
  await index.scheduler.run();
  const down = await scrape(gateway);
  expect([down.sum('fleetform_connection_up'), down.sum('fleetform_cluster_resources_complete')]).toEqual([
    0, 0,
  ]);
  expect(down.sum('fleetform_index_age_seconds')).toBeGreaterThanOrEqual(120);

  await reload(gateway, { connections: [] });
  expect((await scrape(gateway)).text).not.toMatch(/\{(cluster|connection)=/);
});

it('calls no count complete while a connection has not named its clusters', async () => {
  const [toy, silent] = [toyProvider([pool('east', 'web')]), toyProvider([], 'silent')];
  silent.beforeAnswer = () => Promise.reject(new ProviderError('unreachable', 'Down.'));
  const gateway = await gatewayForTest({ providers: [toy.provider, silent.provider] });
  const { by } = await scrape(gateway);
  expect(by('cluster', 'fleetform_cluster_resources_complete')).toEqual({ 'east cluster': 0 });
  expect(Object.keys(by('connection', 'fleetform_index_age_seconds'))).toEqual(['toy']);
});

it('gives no nodes before a sample, and then says what the sample leaves out', async () => {
  const { gateway, samples } = await start();
  const before = await scrape(gateway);
  expect(before.by('cluster', 'fleetform_cluster_nodes')).toEqual({});
  expect(before.by('cluster', 'fleetform_cluster_nodes_complete')).toEqual({
    'east cluster': 0,
    'west cluster': 0,
  });
  expect(before.by('connection', 'fleetform_sample_gaps')).toEqual({ toy: 1 });

  const yesterday = daysBefore(today(), 1);
  const parts = [
    part('east', 'web', {
      onDemand: [{ amount: 10, currency: 'USD' }],
      spot: [{ amount: 2, currency: 'EUR' }],
    }),
    part('east', 'api', { unpricedNodes: 2, onDemand: [{ amount: 5, currency: 'USD' }] }),
  ];
  await samples.save([sample(yesterday, parts, part('west', 'db').listedBy)]);
  const { by, sum } = await scrape(gateway);
  expect(by('cluster', 'fleetform_cluster_nodes')).toEqual({ 'east cluster': 6 });
  expect(by('cluster', 'fleetform_cluster_nodes_complete')).toEqual({ 'east cluster': 1, 'west cluster': 0 });
  expect(by('cluster', 'fleetform_cluster_unpriced_nodes')).toEqual({ 'east cluster': 2 });
  expect(by('currency', 'fleetform_cluster_monthly_cost')).toEqual({ USD: 15, EUR: 2 });
  expect(by('capacity', 'fleetform_cluster_monthly_cost')).toEqual({ 'on-demand': 15, spot: 2 });
  expect(sum('fleetform_sample_day_timestamp_seconds')).toBe(Date.parse(yesterday) / 1000);
});

it('reads a sample with gaps again sooner than a whole one, and keeps it while the database fails or hangs', async () => {
  const { gateway, samples } = await start();
  const nodes = async () => (await scrape(gateway)).sum('fleetform_cluster_nodes');
  const realNow = performance.now.bind(performance);
  let minutes = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => realNow() + minutes * 60_000);
  onTestFinished(() => void vi.restoreAllMocks());

  await samples.save([sample(today(), [part('east', 'web')], part('west', 'db').listedBy)]);
  expect(await nodes()).toBe(3);
  await samples.save([sample(today(), [part('east', 'web', { nodes: 4 })])]);
  expect(await nodes()).toBe(3);
  minutes = 5;
  const between = vi.spyOn(Samples.prototype, 'between').mockRejectedValueOnce(new Error('Down.'));
  expect(await nodes()).toBe(3);
  expect(await nodes()).toBe(4);
  between.mockClear().mockReturnValueOnce(new Promise(() => {}));
  minutes = 60;
  expect([await nodes(), between.mock.calls.length]).toEqual([4, 0]);
  minutes = 65;
  expect([await nodes(), between.mock.calls.length]).toEqual([4, 1]);
});

it("agrees with the API on each of the company's clusters, and holds no secret", async () => {
  const gateway = await gatewayForTest({ sandbox: {} });
  await Promise.all(gateway.services.estate.indexes.map(({ firstFill }) => firstFill));
  // The trend takes today's sample.
  await vi.waitFor(async () => {
    await gateway.request('GET', '/api/v1/costs/trend');
    expect((await scrape(gateway)).sum('fleetform_cluster_nodes')).toBeGreaterThan(0);
  }, 30_000);
  const { by, text } = await scrape(gateway);
  const { items } = (await gateway.request('GET', '/api/v1/clusters')).body;
  const fromApi = (figure) => Object.fromEntries(items.map((cluster) => [cluster.name, figure(cluster)]));
  expect(items.length).toBeGreaterThan(3);
  expect(by('cluster', 'fleetform_cluster_resources')).toEqual(fromApi(({ resources }) => resources));
  expect(by('cluster', 'fleetform_cluster_nodes')).toEqual(fromApi(({ usage }) => usage.nodes));
  for (const { name: cluster, usage } of items) {
    const costs = by('currency', 'fleetform_cluster_monthly_cost', { cluster });
    expect(costs).toEqual(
      Object.fromEntries(usage.monthly.map(({ currency, amount }) => [currency, expect.closeTo(amount, 1)])),
    );
  }
  for (const secret of [TEST_SECRET, ...gateway.services.connections.credentials()])
    expect(text).not.toContain(secret);
});
