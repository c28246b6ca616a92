import { expect, it, vi } from 'vitest';
import { z } from 'zod';
import { parseConfig } from '#server/base/config/parse.ts';
import { gatewayForTest, TEST_SECRET } from '#server/testing/gateway.ts';
import { hold, pool, toyProvider } from '#server/testing/toy-provider.ts';

const WEB = '/api/v1/resources/a/pool/east/web';
const [a, b] = ['a', 'b'].map((id) => ({ id, provider: 'toy' }));

async function start(file = { connections: [a, b] }) {
  const toy = toyProvider([pool('east', 'web')]);
  const events = [];
  const provider = {
    ...toy.provider,
    settings: z.strictObject({ key: z.string().default('first') }),
    connect({ key }) {
      if (key === 'unusable') throw new Error('That key cannot work.');
      events.push(`open ${key}`);
      return {
        kinds: async () => [toy.kind],
        credentials: () => [`${key}-credential-0123`],
        close: () => events.push(`close ${key}`),
      };
    },
  };
  const gateway = await gatewayForTest({ providers: [provider], config: file });
  events.length = 0;
  const context = { source: 'test', directory: '.', providers: [provider], environment: {} };
  const reload = (next) =>
    gateway.reload(parseConfig({ ...next, auth: { secret: TEST_SECRET, ...next.auth } }, context));
  const listed = async () => (await gateway.request('GET', '/api/v1/resources')).body.items;
  const save = (size) =>
    gateway.request('PUT', WEB, { body: { base: toy.items[0].document, draft: { name: 'web', size } } });
  return { toy, gateway, events, reload, listed, save };
}

it('changes labels, clusters and readOnly without connecting or listing again', async () => {
  const { toy, events, reload, listed, save } = await start();
  const lists = () => toy.calls.filter((call) => call.startsWith('list')).length;
  const before = lists();
  await reload({
    connections: [{ ...a, readOnly: true, labels: { env: 'prod' } }, b],
    clusters: [{ name: 'shop', members: ['a'] }],
  });
  expect((await listed())[0]).toMatchObject({ connection: 'a', cluster: 'shop', labels: { env: 'prod' } });
  expect((await save(2)).status).toBe(403);
  expect([events, lists()]).toEqual([[], before]);
});

it('adds, changes and removes connections, and records no delete', async () => {
  const { gateway, events, reload, listed } = await start();
  await reload({
    connections: [
      { ...b, key: 'second' },
      { id: 'c', provider: 'toy', key: 'third' },
    ],
  });
  expect(events).toEqual(['open second', 'open third', 'close first', 'close first']);
  await vi.waitFor(async () =>
    expect((await listed()).map(({ connection }) => connection)).toEqual(['b', 'c']),
  );
  expect((await gateway.request('GET', WEB)).status).toBe(404);
  expect((await gateway.request('GET', '/api/v1/history')).body.items).toEqual([]);
  gateway.log.warn('A late answer repeats first-credential-0123');
  expect(gateway.logLines.join('')).not.toContain('first-credential');
});

it('changes nothing when one connection cannot be opened', async () => {
  const { events, reload, listed } = await start();
  const connections = [
    { ...a, labels: { env: 'prod' } },
    { ...b, key: 'second' },
    { id: 'c', provider: 'toy', key: 'unusable' },
  ];
  await expect(reload({ connections })).rejects.toThrow('test: connections[2] ("c"): That key cannot work.');
  expect(events).toEqual(['open second', 'close second']);
  expect((await listed()).map(({ labels }) => labels)).toEqual([{}, {}]);
});

it('lets a write under way finish before its connection goes, and starts no other', async () => {
  const { toy, gateway, events, reload, save } = await start();
  const release = hold(toy, /^PUT/);
  const saving = save(2);
  await vi.waitFor(() => expect(toy.calls).toContain('PUT'));
  const reloading = reload({ connections: [b] });
  const late = save(3);
  await gateway.request('GET', '/api/v1/session');
  expect(events).toEqual([]);
  release();
  expect([(await saving).status, (await late).status]).toEqual([200, 404]);
  await reloading;
  expect([events, toy.items[0].document.size]).toEqual([['close first'], 2]);
  expect((await gateway.request('GET', '/api/v1/history')).body.items).toMatchObject([
    { action: 'update', outcome: 'succeeded' },
  ]);
});

it('puts a policy and a new signing secret in force', async () => {
  const { gateway, reload, save } = await start();
  const token = await gateway.token();
  const policies = [
    {
      name: 'frozen',
      match: { labels: { env: 'prod' } },
      rule: 'false',
      otherwise: 'deny',
      message: 'Frozen.',
    },
  ];
  const clusters = [{ name: 'shop', labels: { env: 'prod' }, members: ['a'] }];
  await reload({ connections: [a], clusters, policies, auth: { secret: `another-${TEST_SECRET}` } });
  expect((await save(2)).body.code).toBe('policy-denied');
  expect((await gateway.request('GET', WEB, { token })).status).toBe(401);
});

it('keeps what needs a restart as it was, and says so', async () => {
  const { gateway, reload } = await start({ connections: [a], auth: { mode: 'token' } });
  await reload({ connections: [a], auth: { mode: 'local' }, publicUrl: 'https://fleets.example.com/x' });
  expect((await gateway.request('GET', WEB)).status).toBe(401);
  expect(JSON.parse(gateway.logLines.findLast((line) => line.includes('restart')))).toMatchObject({
    level: 'warn',
    needsRestart: ['publicUrl', 'auth'],
  });
});
