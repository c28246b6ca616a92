import { afterEach, describe, expect, test, vi } from 'vitest';
import { loopback } from '../kit/testing/loopback.ts';
import { cloudfleet } from './index.ts';

const credentials = { organizationId: 'org', tokenId: 'id', tokenSecret: 's&cret=' };
const status =
  (code, body = '') =>
  (_, response) =>
    response.writeHead(code).end(body);

/** `routes` maps a path to its JSON, or to a function that answers. Tokens are numbered as they are granted. */
async function connected(routes) {
  let granted = 0;
  const all = { '/token': () => ({ access_token: `token-${++granted}`, expires_in: 100 }), ...routes };
  const server = await loopback((request, response) => {
    const route = all[request.url.split('?')[0]] ?? status(404);
    return typeof route === 'function' ? route(request, response) : route;
  });
  const settings = { url: server.url, tokenUrl: `${server.url}/token`, credentials };
  const connection = cloudfleet.connect(settings, { directory: '.' });
  const [fleets] = await connection.kinds();
  const bearers = () => server.received.flatMap(({ headers }) => headers.authorization?.slice(7) ?? []);
  return { ...server, connection, fleets, bearers };
}

afterEach(() => vi.useRealTimers());

describe('the access token', () => {
  test('is exchanged once for calls made together, and renewed before it expires', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const { fleets, received, bearers, connection } = await connected({ '/clusters': [] });
    await Promise.all([fleets.parents(), fleets.parents()]);
    vi.advanceTimersByTime(70_000);
    await fleets.parents();
    vi.advanceTimersByTime(20_000);
    await fleets.parents();
    expect(received[0].body).toBe('grant_type=client_credentials&client_id=id&client_secret=s%26cret%3D');
    expect(bearers()).toEqual(['token-1', 'token-1', 'token-1', 'token-2']);
    expect(connection.credentials()).toEqual(['s&cret=', 'token-2', 'token-1']);
  });

  test('is renewed when it is turned down', async () => {
    const { fleets } = await connected({
      '/clusters': (request, response) =>
        request.headers.authorization === 'Bearer token-1' ? status(401)(request, response) : [{ id: 'c' }],
    });
    expect(await fleets.parents()).toEqual([{ id: 'c', name: 'c', identifiers: ['cloudfleet:c'] }]);
  });

  test('is renewed only once', async () => {
    const { fleets, bearers } = await connected({ '/clusters': status(401) });
    await expect(fleets.parents()).rejects.toMatchObject({ failure: 'unauthenticated' });
    expect(bearers()).toEqual(['token-1', 'token-2']);
  });

  test.each([400, 401, 404])('a sign-in refused with %i blames the credentials', async (code) => {
    const { fleets } = await connected({ '/token': status(code, '{"error":"invalid_client"}') });
    await expect(fleets.read('c', 'f')).rejects.toMatchObject({
      failure: 'unauthenticated',
      message: expect.stringContaining('invalid_client'),
    });
  });

  test('a write whose sign-in fails is known not to have landed', async () => {
    const { fleets } = await connected({ '/token': status(200, '<html>') });
    const prepared = await fleets.prepareDelete({ parent: 'c', id: 'f' }, {});
    await expect(prepared.send()).rejects.toMatchObject({ failure: 'bad-reply', outcomeUnknown: false });
  });
});

describe('replies that the documentation does not promise', () => {
  test('a list that is not an array fails, and is not taken for an empty one', async () => {
    const { fleets } = await connected({ '/clusters/c/fleets': { items: [] } });
    await expect(fleets.list('c')).rejects.toMatchObject({ failure: 'bad-reply' });
  });

  test('a real key is dropped from the document and redacted from the status', async () => {
    const hetzner = { enabled: true, apiKey: 'the-real-key' };
    const fleet = {
      id: 'f',
      hetzner,
      limits: null,
      ready: false,
      status_message: 'the-real-key was revoked',
    };
    const { fleets } = await connected({ '/clusters/c/fleets/f': fleet });
    const stored = await fleets.read('c', 'f');
    expect(stored.document).toEqual({ id: 'f', hetzner: { enabled: true } });
    expect(stored.status.message).toContain('was revoked');
    expect(JSON.stringify(stored)).not.toContain('the-real-key');
  });

  test.each([
    ['{"error":{"message":"limits.cpu is too high"}}', '/limits/cpu'],
    ['{"message":"Invalid","errors":[{"path":["gcp","project"],"message":"unknown"}]}', '/gcp/project'],
    ['aws.controllerRoleArn cannot be assumed', '/aws/controllerRoleArn'],
  ])('the refusal %s lands at %s', async (body, path) => {
    const { fleets } = await connected({ '/clusters/c/fleets/f': status(400, body) });
    const prepared = await fleets.prepareUpdate({ parent: 'c', id: 'f' }, {}, {});
    await expect(prepared.send()).rejects.toMatchObject({ issues: [{ path }] });
  });
});

describe('nodes', () => {
  const fleet = { parent: 'c', id: 'f', document: {} };
  const node = (name, pool) => ({ metadata: { name, labels: { 'karpenter.sh/nodepool': pool } } });
  async function nodesFrom(answer) {
    const cluster = await loopback(answer);
    const { fleets } = await connected({
      '/clusters/c': { id: 'c', endpoint: cluster.url },
      '/clusters/c/fleets': [{ id: 'f' }, { id: 'g' }],
    });
    return { ...(await fleets.nodes(fleet)), received: cluster.received };
  }

  test('come from every page, with the same token', async () => {
    const { items, received } = await nodesFrom(({ url }) =>
      url.includes('continue=next')
        ? { items: [node('b', 'f')] }
        : { items: [node('a', 'f')], metadata: { continue: 'next' } },
    );
    expect(items.map(({ name }) => name)).toEqual(['a', 'b']);
    expect(received[0]).toMatchObject({
      url: '/api/v1/nodes?labelSelector=karpenter.sh%2Fnodepool&limit=500',
      headers: { authorization: 'Bearer token-1' },
    });
  });

  test.each([
    ['a refusal', status(403, '{"message":"nodes is forbidden"}'), 'nodes is forbidden'],
    ['a list without end', () => ({ items: [], metadata: { continue: 'again' } }), 'same page'],
    ['pools named otherwise', () => ({ items: [node('a', 'f-arm')] }), 'f-arm'],
  ])('are unavailable, not zero, after %s', async (_, answer, reason) => {
    expect((await nodesFrom(answer)).unavailable).toContain(reason);
  });

  test("are none when all others are another fleet's", async () => {
    const { items, unavailable } = await nodesFrom(() => ({ items: [node('a', 'g')] }));
    expect([items, unavailable]).toEqual([[], undefined]);
  });

  test.each(['http://cluster.invalid', 'http://127.0.0.1.cluster.invalid', 'cluster.invalid', ''])(
    'are not asked of the endpoint %j',
    async (endpoint) => {
      const fetch = vi.fn(async (url) =>
        Response.json(url.endsWith('/token') ? { access_token: 't' } : { id: 'c', endpoint }),
      );
      const [fleets] = await cloudfleet
        .connect(cloudfleet.sandbox.settings, { directory: '.', fetch })
        .kinds();
      expect((await fleets.nodes(fleet)).unavailable).toContain('endpoint');
      expect(fetch).toHaveBeenCalledTimes(2);
    },
  );
});

describe("settings from Cloudfleet's own variables", () => {
  const environment = {
    CLOUDFLEET_ORGANIZATION_ID: 'org',
    CLOUDFLEET_ACCESS_TOKEN_ID: 'id',
    CLOUDFLEET_ACCESS_TOKEN_SECRET: 's&cret=',
  };

  test('cover both hosts', () => {
    const hosts = {
      CLOUDFLEET_ENDPOINT: 'https://api.invalid/v1',
      CLOUDFLEET_AUTH_SERVER: 'https://auth.invalid/',
    };
    expect(cloudfleet.fromEnvironment({ ...environment, ...hosts })).toEqual({
      url: 'https://api.invalid/v1',
      tokenUrl: 'https://auth.invalid/realms/org/protocol/openid-connect/token',
      credentials,
    });
  });

  test('are absent without any, and name what is missing or wrong', () => {
    expect(cloudfleet.fromEnvironment({})).toBeUndefined();
    expect(() => cloudfleet.fromEnvironment({ ...environment, CLOUDFLEET_ACCESS_TOKEN_ID: '' })).toThrow(
      'Set CLOUDFLEET_ACCESS_TOKEN_ID',
    );
    for (const CLOUDFLEET_ENDPOINT of ['api.invalid', 'https://user:password@api.invalid']) {
      expect(() => cloudfleet.fromEnvironment({ ...environment, CLOUDFLEET_ENDPOINT })).toThrow(
        'CLOUDFLEET_ENDPOINT',
      );
    }
  });
});
