import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { authorise } from '#server/base/access/access.ts';
import type { Route } from '../route.ts';
import { allRoutes, startTestGateway, type TestGateway } from '#server/testing/gateway.ts';
import { pool, toyProvider } from '#server/testing/toy-provider.ts';

const routes = await allRoutes();

// A route that is not named here is held to the strictest rule for its method. Adding one is a decision.
const OPEN_TO_ANYONE = [
  'GET /healthz',
  'GET /auth/sign-in',
  'GET /auth/callback',
  'POST /auth/token',
  'POST /auth/sign-out',
];
const POSTS_THAT_WRITE_NOTHING = [
  /^POST \/api\/v1\/(machines|code|admission)\//,
  /^POST \/api\/v1\/refresh$/,
];

const nameOf = ({ method, path }: Route) => `${method} ${path}`;
const guarded = routes.filter((route) => !OPEN_TO_ANYONE.includes(nameOf(route)));
const writes = guarded.filter(
  (route) =>
    route.method !== 'GET' && !POSTS_THAT_WRITE_NOTHING.some((pattern) => pattern.test(nameOf(route))),
);
const named = (list: Route[]) => list.map((route) => [nameOf(route), route] as const);

const toy = toyProvider([pool('private-cluster', 'private-pool'), pool('shared', 'shared-pool')]);
let gateway: TestGateway;

beforeAll(async () => {
  const connections = [
    { id: 'toy', provider: 'toy', sandbox: true },
    { id: 'frozen', provider: 'toy', readOnly: true },
  ];
  gateway = await startTestGateway({
    providers: [toy.provider],
    config: { connections, auth: { mode: 'token' } },
  });
  // Leaves traces of the private pool wherever the gateway keeps any.
  toy.operations['private-pool'] = [{ id: '1', action: 'roll', title: 'Roll', state: 'running' }];
  const body = { base: { name: 'private-pool', size: 1 }, draft: { name: 'private-pool', size: 2 } };
  const path = '/api/v1/resources/toy/pool/private-cluster/private-pool';
  expect((await gateway.request('PUT', path, { body, token: await gateway.token() })).status).toBe(200);
  toy.calls.length = 0;
});
afterAll(() => gateway.close());

function send({ method, path }: Route, token?: string, connection = 'toy') {
  const values: Record<string, string> = {
    connection,
    kind: 'pool',
    parent: 'private-cluster',
    id: 'private-pool',
  };
  const url = path.replaceAll(/:(\w+)/g, (_, name) => values[name] ?? 'x');
  const query =
    path.includes(':kind') && !path.includes(':parent') && !path.endsWith('/parents')
      ? '?parent=private-cluster'
      : '';
  return gateway.request(method, url + query, { token, body: method === 'GET' ? undefined : {} });
}

describe('every route', () => {
  test.each(named(guarded))('%s refuses nobody', async (_, route) => {
    expect((await send(route)).status).toBe(401);
  });

  test.each(named(writes))('%s refuses a viewer', async (_, route) => {
    expect((await send(route, await gateway.token({ role: 'viewer' }))).body).toMatchObject({
      status: 403,
      detail: expect.stringContaining('viewer'),
    });
  });

  test.each(named(writes.filter(({ path }) => path.includes(':connection'))))(
    '%s refuses a read-only connection',
    async (_, route) => {
      expect((await send(route, await gateway.token(), 'frozen')).body).toMatchObject({
        status: 403,
        detail: expect.stringContaining('read-only'),
      });
    },
  );

  describe.each([['elsewhere'], ['toy/pool/shared'], ['toy/pool/private'], ['to']])(
    'for an editor of %s',
    (scope) => {
      test.each(named(guarded))('%s refuses, or says nothing of what is out of scope', async (_, route) => {
        const { status, text } = await send(route, await gateway.token({ scopes: [scope] }));
        const namesIt = route.path.includes(':connection') && !route.path.endsWith('/parents');
        // A change names its resources in its body: `work/changes/access.test.ts` tries those routes with real ones.
        if (namesIt || (writes.includes(route) && route.access !== 'proposes')) expect(status).toBe(403);
        else expect(text).not.toMatch(/private-(pool|cluster)/);
      });
    },
  );

  test('reached the provider with no write', () => {
    expect(toy.calls.filter((call) => /^(POST|PUT|DELETE|start)/.test(call))).toEqual([]);
  });

  test('is in the OpenAPI document', async () => {
    const { body } = await gateway.request('GET', '/api/v1/openapi.json', { token: await gateway.token() });
    const described = Object.entries<object>(body.paths).flatMap(([path, item]) =>
      Object.keys(item).map((method) => `${method.toUpperCase()} ${path.replaceAll(/\{(\w+)\}/g, ':$1')}`),
    );
    expect(described.toSorted()).toEqual(routes.map(nameOf).toSorted());
  });
});

test('the router serves nothing that is not declared, apart from the app', () => {
  const served = gateway.app.routes
    .filter(({ method }) => method !== 'ALL')
    .map(({ method, path }) => `${method} ${path}`);
  expect(new Set(served)).toEqual(
    new Set([...routes.map(nameOf), 'GET /assets/*', 'GET /embed.js', 'GET /embed', 'GET /*']),
  );
});

test('a route that states no access is refused to an editor of everything', () => {
  const editor = { subject: 'editor', via: 'token', grants: [{ role: 'editor', scope: [null] }] };
  expect(() => authorise(gateway.services.connections, editor, undefined, {})).toThrow(/does not say/);
});

test('lists, counts, searches and parents keep to the scope', async () => {
  const token = await gateway.token({ scopes: ['toy/*/shared'] });
  const get = async (path: string) => (await gateway.request('GET', `/api/v1/${path}`, { token })).body;
  expect(await get('resources')).toMatchObject({ total: 1, items: [{ id: 'shared-pool' }] });
  expect((await get('resources?q=private')).total).toBe(0);
  expect((await get('connections')).items).toMatchObject([{ id: 'toy', kinds: [{ counts: { ready: 1 } }] }]);
  expect((await get('kinds/toy/pool/parents')).items).toMatchObject([{ id: 'shared' }]);
});

test.each([
  ['a viewer', { role: 'viewer' as const }, 'toy', /viewer/],
  ['a read-only connection', {}, 'frozen', /read-only/],
])('everything that offers a write says why %s cannot make it', async (_, request, connection, reason) => {
  const token = await gateway.token(request);
  const get = async (path: string) => (await gateway.request('GET', `/api/v1/${path}`, { token })).body;
  const why = expect.stringMatching(reason);
  const all = { create: why, update: why, delete: why };
  const path = `resources/${connection}/pool/shared/shared-pool`;
  expect((await get(path)).denied).toEqual(all);
  expect((await get(`resources?connection=${connection}`)).items[0].denied).toEqual(all);
  expect((await get(`kinds/${connection}/pool?parent=shared`)).denied).toEqual(all);
  expect((await get(`${path}/activity`)).actions[0].denied).toEqual(why);
  expect((await get('connections')).items.find(({ id }) => id === connection).kinds[0].createDenied).toEqual(
    why,
  );
});

test('an editor of one resource may change it, and is told why they cannot create another', async () => {
  const token = await gateway.token({ scopes: ['toy/pool/shared/shared-pool'] });
  const onlyCreate = { create: expect.stringContaining('does not cover') };
  for (const path of ['resources/toy/pool/shared/shared-pool', 'kinds/toy/pool?parent=shared']) {
    expect((await gateway.request('GET', `/api/v1/${path}`, { token })).body.denied).toEqual(onlyCreate);
  }
});
