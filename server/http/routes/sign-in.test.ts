import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { parseConfig } from '#server/base/config/parse.ts';
import {
  folderForTest,
  gatewayForTest,
  startTestGateway,
  type TestGateway,
} from '#server/testing/gateway.ts';
import { cookiesFrom, startIssuer, type Issuer } from '#server/testing/issuer.ts';
import { pool, toyProvider } from '#server/testing/toy-provider.ts';

const publicUrl = 'https://example.com/fleets';
const document = { userData: 'echo hello' };
const providers = [toyProvider([pool('east', 'a', { document }), pool('west', 'b', { document })]).provider];
let issuer: Issuer;
let gateway: TestGateway;

beforeAll(async () => {
  issuer = await startIssuer(`${publicUrl}/auth/callback`);
  gateway = await startTestGateway({ providers, config: { publicUrl, auth: issuer.auth() } });
});
afterAll(() => Promise.all([gateway.close(), issuer.stop()]));
afterEach(() => void vi.useRealTimers());

async function goToIssuer(account: string, returnTo = '', { request } = gateway) {
  const { headers } = await request('GET', `/auth/sign-in?${new URLSearchParams({ returnTo })}`);
  return {
    callback: await issuer.authorise(headers.get('Location')!, account),
    headers: cookiesFrom(headers),
  };
}

async function signIn(account: string, returnTo = '', at = gateway) {
  const { callback, headers } = await goToIssuer(account, returnTo, at);
  const reply = await at.request('GET', callback, { headers });
  const session = { headers: cookiesFrom(reply.headers) };
  return {
    reply,
    session,
    get: async (path: string) => (await at.request('GET', `/api/v1/${path}`, session)).body,
  };
}

test('a sign-in returns to the page asked for, with a cookie that scripts and plain http never see', async () => {
  const { reply, get } = await signIn('editor', '/fleets/resources?q=a%20b#/size');
  expect(reply.headers.get('Location')).toBe('/fleets/resources?q=a%20b#/size');
  const cookie = reply.headers.getSetCookie().find((line) => line.includes('session'))!;
  expect(cookie.split('; ')).toEqual(
    expect.arrayContaining(['HttpOnly', 'Secure', 'SameSite=Lax', 'Path=/fleets']),
  );
  expect(await get('session')).toMatchObject({
    subject: 'editor@example.com',
    role: 'editor',
    via: 'cookie',
  });
});

test.each([
  'https://other.example.com/fleets/',
  '//other.example.com',
  '/\\other.example.com',
  '/fleets/../admin',
  'javascript:0',
])('it does not return to %s', async (returnTo) =>
  expect((await signIn('editor', returnTo)).reply.headers.get('Location')).toBe('/fleets/'),
);

test('at the root, a path that a browser would read as another host is not returned to', async () => {
  const { request } = await gatewayForTest({ providers });
  expect((await request('GET', '/auth/sign-in?returnTo=/.//other.example.com')).headers.get('Location')).toBe(
    '/',
  );
});

test("a person's groups make them an editor in one scope and a viewer in another", async () => {
  const [east, west] = (await (await signIn('team')).get('resources')).items;
  expect([east.document, east.denied]).toEqual([document, {}]);
  expect([west.document, west.denied.update]).toEqual([{}, expect.stringContaining('does not cover')]);
});

test('a person in no mapped group gets nothing', async () => {
  const { get } = await signIn('outsider');
  for (const path of ['session', 'resources', 'connections', 'resources/toy/pool/east/a']) {
    expect(await get(path)).toMatchObject({ status: 403, detail: expect.stringContaining('no group') });
  }
});

test('a callback works once, and only in the browser that began it', async () => {
  const [mine, theirs] = [await goToIssuer('editor'), await goToIssuer('viewer')];
  const statusOf = async (callback: string, headers = {}) =>
    (await gateway.request('GET', callback, { headers })).status;
  expect(await statusOf(theirs.callback, mine.headers)).toBe(400);
  expect(await statusOf(mine.callback, mine.headers)).toBe(302);
  expect(await statusOf(mine.callback, mine.headers)).toBe(400);
});

test("the issuer's refusal is shown to a browser as a page, in which it stays text", async () => {
  const { callback, headers } = await goToIssuer('<b>nobody</b>');
  const { status, text } = await gateway.request('GET', callback, {
    headers: { ...headers, Accept: 'text/html' },
  });
  expect(status).toBe(400);
  expect(text).toContain('No account is named &lt;b&gt;nobody');
  expect(text).toContain('href="/fleets/auth/sign-in"');
});

test('signing out ends the sign-in at the gateway, and the issuer is told to ask again', async () => {
  const { session, get } = await signIn('editor');
  const { headers } = await gateway.request('POST', '/auth/sign-out', session);
  expect((await get('session')).status).toBe(401);
  const next = await gateway.request('GET', '/auth/sign-in', { headers: cookiesFrom(headers) });
  expect(next.headers.get('Location')).toContain('prompt=login');
});

test('a sign-in expires', async () => {
  const { get } = await signIn('editor');
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 8 * 3_600_000 + 1000 });
  expect(await get('session')).toMatchObject({ status: 401, mode: 'oidc' });
});

test('a sign-in outlives a restart, under the grants then in force', async () => {
  const dataDirectory = folderForTest();
  const auth = issuer.auth();
  const first = await startTestGateway({ providers, dataDirectory, config: { publicUrl, auth } });
  const { session } = await signIn('editor', '', first);
  await first.close();

  auth.oidc.grants = [{ group: 'platform', role: 'viewer' }];
  const second = await gatewayForTest({ providers, dataDirectory, config: { publicUrl, auth } });
  expect((await second.request('GET', '/api/v1/session', session)).body.role).toBe('viewer');
});

test('a reload changes the grants of whoever is signed in, unless it changes the issuer too', async () => {
  const auth = issuer.auth();
  const running = await gatewayForTest({ providers, config: { publicUrl, auth } });
  const { session } = await signIn('editor', '', running);
  async function roleAfter(oidc) {
    const file = { publicUrl, auth: { ...auth, oidc: { ...auth.oidc, ...oidc } } };
    await running.reload(parseConfig(file, { source: 'test', directory: '.', providers, environment: {} }));
    return (await running.request('GET', '/api/v1/session', session)).body.role;
  }
  expect(await roleAfter({ grants: [{ group: 'platform', role: 'viewer' }] })).toBe('viewer');
  expect(await roleAfter({ issuer: 'https://another.invalid' })).toBe('viewer');
});

test('an issuer that is down stops sign-ins, and nothing else', async () => {
  const stopped = await startIssuer(`${publicUrl}/auth/callback`);
  await stopped.stop();
  const { request, token } = await gatewayForTest({ providers, config: { auth: stopped.auth() } });
  expect((await request('GET', '/auth/sign-in')).body).toMatchObject({ status: 502, code: 'issuer-failed' });
  expect((await request('GET', '/api/v1/resources', { token: await token() })).body.total).toBe(2);
});
