import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { addressPath } from '#core/address.ts';
import { ProviderError } from '#providers/kit/errors.ts';
import { BUSY_MS } from '#server/state/estate/pace.ts';
import {
  folderForTest,
  gatewayForTest,
  startTestGateway,
  type TestGateway,
} from '#server/testing/gateway.ts';
import { pool, TOY_CREDENTIAL, toyProvider } from '#server/testing/toy-provider.ts';

test('a failing provider is marked on its own connection, while the others work', async () => {
  const [fine, partly, down] = ['fine', 'partly', 'down'].map((id) =>
    toyProvider([pool('east', 'a'), pool('west', 'b')], id),
  );
  const refusal = () =>
    Promise.reject(new ProviderError('unauthenticated', `${TOY_CREDENTIAL} was refused.`));
  partly.beforeAnswer = (call) => call === 'list west' && refusal();
  down.beforeAnswer = refusal;
  const gateway = await gatewayForTest({ providers: [fine, partly, down].map(({ provider }) => provider) });

  const connections = await gateway.request('GET', '/api/v1/connections');
  expect(connections.body.items.map(({ health }) => health.state)).toEqual(['ok', 'degraded', 'down']);
  const list = await gateway.request('GET', '/api/v1/resources');
  expect(list.body).toMatchObject({
    total: 3,
    loading: [],
    errors: [
      { connection: 'partly', parent: 'west', code: 'provider-unauthenticated' },
      { connection: 'down', message: expect.stringContaining('was refused') },
    ],
  });
  expect(connections.text + list.text + gateway.logLines.join('')).not.toContain(TOY_CREDENTIAL);

  const token = await gateway.token({ scopes: ['partly/*/east'] });
  expect((await gateway.request('GET', '/api/v1/resources', { token })).body.errors).toEqual([]);
});

test('the sandbox keeps its changes across a restart, until it is reset', async () => {
  const connections = [{ id: 'demo', provider: 'cloudfleet', sandbox: true }];
  const options = { dataDirectory: folderForTest(), config: { connections } };
  const listed = async ({ request }: TestGateway) => (await request('GET', '/api/v1/resources')).body.items;
  const limitOf = async (gateway: TestGateway, path: string) =>
    (await listed(gateway)).find((item) => addressPath(item) === path).document.limits?.cpu;

  const first = await startTestGateway(options);
  const fleet = (await listed(first)).find(({ name }) => name === 'general');
  const path = addressPath(fleet);
  const body = { base: fleet.document, draft: { ...fleet.document, limits: { cpu: 777 } } };
  expect((await first.request('PUT', `/api/v1/resources/${path}`, { body })).status).toBe(200);
  expect(await limitOf(first, path)).toBe(777);
  await first.close();

  const second = await gatewayForTest(options);
  expect(await limitOf(second, path)).toBe(777);
  expect((await second.request('POST', '/api/v1/sandbox/reset')).status).toBe(204);
  expect(await limitOf(second, path)).toBe(fleet.document.limits?.cpu);
  expect((await second.request('GET', '/api/v1/history')).body.items).toEqual([]);
});

test('damaged sandbox state stops start-up, and says which file to delete', async () => {
  const dataDirectory = folderForTest();
  mkdirSync(join(dataDirectory, 'sandbox'));
  writeFileSync(join(dataDirectory, 'sandbox/toy.toy.json'), '{');
  const providers = [toyProvider([]).provider];
  await expect(startTestGateway({ providers, dataDirectory })).rejects.toThrow(/Delete .*toy\.toy\.json/);
});

test('every sandbox kind can be described, and each of its parents too', async () => {
  const { request } = await gatewayForTest();
  const { items } = (await request('GET', '/api/v1/connections')).body;
  expect(items.map(({ id }) => id)).toEqual(['cloudfleet', 'spot', 'castai', 'kubernetes']);
  for (const { id, kinds } of items) {
    expect(kinds).not.toEqual([]);
    for (const kind of kinds) {
      const path = `/api/v1/kinds/${id}/${kind.id}`;
      const [parent] = (await request('GET', `${path}/parents`)).body.items;
      const { body } = await request('GET', `${path}?parent=${encodeURIComponent(parent.id)}`);
      expect(body).toMatchObject({ id: kind.id, schema: { type: 'object' } });
    }
  }
});

test('a refresh that is asked for reads what the caller may see as soon as the pace allows, and then answers', async () => {
  vi.useFakeTimers({ toFake: ['Date', 'performance', 'setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const [seen, unseen] = [toyProvider([pool('east', 'web')]), toyProvider([pool('east', 'db')], 'other')];
  const { request, token, services } = await gatewayForTest({ providers: [seen.provider, unseen.provider] });
  const viewer = { token: await token({ role: 'viewer', scopes: ['toy'] }) };
  const lists = () => [seen, unseen].map(({ calls }) => calls.filter((call) => call === 'list east').length);
  seen.items.push(pool('east', 'new'));

  const asked = vi.spyOn(services.estate.indexes[0].scheduler, 'check');
  const answers = Promise.all([1, 2, 3].map(() => request('POST', '/api/v1/refresh?wait=true', viewer)));
  while (asked.mock.calls.length < 3) await new Promise(setImmediate);
  await vi.advanceTimersByTimeAsync(BUSY_MS - 1);
  expect(lists()).toEqual([1, 1]);
  await vi.advanceTimersByTimeAsync(1);
  expect((await answers).map(({ status }) => status)).toEqual([204, 204, 204]);
  expect(lists()).toEqual([2, 1]);
  expect((await request('GET', '/api/v1/resources', viewer)).body.total).toBe(2);
});
