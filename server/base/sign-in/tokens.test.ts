import { SignJWT, UnsecuredJWT } from 'jose';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { gatewayForTest, startTestGateway, TEST_SECRET, type TestGateway } from '#server/testing/gateway.ts';
import { pool, toyProvider } from '#server/testing/toy-provider.ts';

const PORTAL_KEY = 'the-portal-key-for-tests-0123456789';
const providers = [toyProvider([pool('east', 'a'), pool('west', 'b')]).provider];
let gateway: TestGateway;

beforeAll(async () => {
  const keys = [{ id: 'portal', secret: PORTAL_KEY, maxRole: 'viewer', scopes: ['toy/*/east'] }];
  gateway = await startTestGateway({ providers, config: { auth: { keys } } });
});
afterAll(() => gateway.close());

const claims = {
  aud: 'fleetform',
  sub: 'portal',
  exp: Date.now() / 1000 + 600,
  role: 'editor',
  scopes: ['*'],
};

function sign(changes = {}, secret = TEST_SECRET, header = {}) {
  return new SignJWT({ ...claims, ...changes })
    .setProtectedHeader({ alg: 'HS256', ...header })
    .sign(Buffer.from(secret));
}

async function altered() {
  const [header, , signature] = (await sign({ role: 'viewer' })).split('.');
  return [header, Buffer.from(JSON.stringify(claims)).toString('base64url'), signature].join('.');
}

test.each<[string, () => string | Promise<string>, RegExp]>([
  ['expired', () => sign({ exp: Date.now() / 1000 - 5 }), /expired/],
  ['altered', altered, /not valid/],
  ['unsigned', () => new UnsecuredJWT(claims).encode(), /not valid/],
  ['not a token', () => 'hello', /not valid/],
  ['empty', () => '', /Bearer/],
  ['signed with another algorithm', () => sign({}, TEST_SECRET, { alg: 'HS512' }), /HS256/],
  ['meant for another audience', () => sign({ aud: 'other' }), /"aud"/],
  ['without an expiry', () => sign({ exp: undefined }), /"exp"/],
  ['without scopes', () => sign({ scopes: undefined }), /"scopes"/],
  ['with a malformed scope', () => sign({ scopes: ['toy//'] }), /scopes must be/],
  ['with an unknown role', () => sign({ role: 'admin' }), /"role"/],
  ["signed with a portal's key but not named so", () => sign({}, PORTAL_KEY), /not valid/],
  ['from an unknown key', () => sign({}, TEST_SECRET, { kid: 'other' }), /does not have/],
])('a token that is %s gets 401, even in local mode', async (_, token, detail) => {
  const { status, body, headers } = await gateway.request('GET', '/api/v1/session', { token: await token() });
  expect({ status, ...body }).toMatchObject({
    status: 401,
    code: 'unauthenticated',
    detail: expect.stringMatching(detail),
  });
  expect(headers.get('WWW-Authenticate')).toBe('Bearer');
});

test("a portal's token grants no more than its key", async () => {
  const token = await sign({ scopes: ['toy/pool', 'other'] }, PORTAL_KEY, { kid: 'portal' });
  const session = await gateway.request('GET', '/api/v1/session', { token });
  expect(session.body).toMatchObject({ subject: 'portal', role: 'viewer', scopes: ['toy/pool/east'] });
});

test('an empty list of scopes grants nothing', async () => {
  const token = await sign({ scopes: [] });
  expect((await gateway.request('GET', '/api/v1/resources', { token })).body.total).toBe(0);
  expect((await gateway.request('GET', '/api/v1/resources/toy/pool/east/a', { token })).status).toBe(403);
});

test('"View as" lowers a role and never raises one', async () => {
  const roleWith = async (value: string, token?: string) =>
    (await gateway.request('GET', '/api/v1/session', { token, headers: { 'Fleetform-View-As': value } })).body
      .role;
  expect(await roleWith('viewer')).toBe('viewer');
  expect(await roleWith('editor', await sign({ role: 'viewer' }))).toBe('viewer');
});

test('in token mode a browser trades a token for a cookie, which other origins cannot use', async () => {
  const portal = 'https://portal.example.com';
  const config = {
    auth: { mode: 'token' },
    publicUrl: 'https://fleets.example.com',
    embed: { origins: [portal] },
  };
  const { request } = await gatewayForTest({ providers, config });
  expect((await request('GET', '/api/v1/session')).body).toMatchObject({ status: 401, mode: 'token' });
  expect((await request('POST', '/auth/token', { body: { token: 'hello' } })).status).toBe(401);

  const body = { token: await sign() };
  expect((await request('POST', '/auth/token', { body, headers: { Origin: portal } })).status).toBe(403);
  const [Cookie, ...attributes] = (await request('POST', '/auth/token', { body })).headers
    .get('Set-Cookie')!
    .split('; ');
  expect(attributes).toEqual(expect.arrayContaining(['HttpOnly', 'Secure', 'SameSite=Lax', 'Path=/']));

  const resetFrom = async (headers: object) =>
    (await request('POST', '/api/v1/sandbox/reset', { headers: { Cookie, ...headers } })).status;
  expect(await resetFrom({ Origin: 'https://fleets.example.com' })).toBe(204);
  expect(await resetFrom({ Origin: portal })).toBe(401);
  expect(await resetFrom({ Origin: 'https://other.example.com' })).toBe(403);
  expect(await resetFrom({ Origin: 'http://fleets.example.com', Host: 'fleets.example.com' })).toBe(403);
  expect(await resetFrom({ 'Sec-Fetch-Site': 'same-site' })).toBe(401);

  const signedOut = await request('POST', '/auth/sign-out', { headers: { Cookie } });
  expect(signedOut.headers.get('Set-Cookie')).toMatch(/^__Host-fleetform_session=; Max-Age=0/);
});
