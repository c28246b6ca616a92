import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { folderForTest, gatewayForTest } from '../testing/gateway.ts';
import { pool, toyProvider } from '../testing/toy-provider.ts';
import { MAX_BODY_BYTES } from './input.ts';
import { MAX_DEPTH, MAX_LIST_LENGTH } from '#server/base/size-limits.ts';

const PORTAL = 'https://portal.example.com';

function start(config = {}) {
  const folder = folderForTest();
  const appDirectory = join(folder, 'app');
  mkdirSync(join(appDirectory, 'assets'), { recursive: true });
  const files = {
    'editor.html': 'editor base={{base}} nonce={{nonce}} origins={{embedOrigins}}',
    'index.html': 'base={{base}} nonce={{nonce}} origins={{embedOrigins}}',
    'embed.js': 'panel',
    'assets/main-1a2b.js': 'plain',
    'assets/main-1a2b.js.br': 'brotli',
    '../outside.txt': 'not for serving',
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(appDirectory, name), text);
  const { provider } = toyProvider([pool('east', 'a')]);
  return gatewayForTest({
    providers: [provider],
    appDirectory,
    config: { embed: { origins: [PORTAL] }, ...config },
  });
}

describe('hosts and origins', () => {
  test.each([
    ['localhost:4600', 200],
    ['127.0.0.1:1234', 200],
    ['[::1]:4600', 200],
    ['rebound.example.com:4600', 403],
    ['127.0.0.1.example.com', 403],
  ])('in local mode the host %s gets %i', async (host, status) => {
    const { request } = await start();
    expect((await request('GET', `http://${host}/api/v1/session`)).status).toBe(status);
  });

  test.each(['https://other.example.com', 'http://localhost:3000', 'null', `${PORTAL}.example.org`])(
    '%s is refused, token or not, and gets no CORS',
    async (Origin) => {
      const gateway = await start();
      const { body, headers } = await gateway.request('GET', '/api/v1/session', {
        token: await gateway.token(),
        headers: { Origin },
      });
      expect(body).toMatchObject({ status: 403, code: 'origin-not-allowed' });
      expect(headers.has('Access-Control-Allow-Origin')).toBe(false);
    },
  );

  test('a portal gets CORS, on refusals too, and always needs a token', async () => {
    const gateway = await start();
    const headers = { Origin: PORTAL };
    const replies = [
      await gateway.request('OPTIONS', '/api/v1/session', { headers }),
      await gateway.request('GET', '/api/v1/session', { headers }),
      await gateway.request('GET', '/api/v1/session', { headers, token: await gateway.token() }),
      await gateway.request('POST', '/api/v1/sandbox/reset', { headers, token: await gateway.token() }),
    ];
    expect(replies.map(({ status }) => status)).toEqual([204, 401, 200, 204]);
    for (const reply of replies) {
      expect(reply.headers.get('Access-Control-Allow-Origin')).toBe(PORTAL);
      expect(reply.headers.has('Access-Control-Allow-Credentials')).toBe(false);
    }
    expect(
      (await gateway.request('GET', '/api/v1/session', { headers: { 'Fleetform-Embedded': '1' } })).status,
    ).toBe(401);
  });
});

describe('the app', () => {
  test('every page has a strict policy with a nonce of its own, and only /embed can be framed', async () => {
    const { request } = await start();
    const [page, embed] = [
      await request('GET', '/resources/a/b.c/d/e'),
      await request('GET', '/embed?view=list'),
    ];
    const nonceOf = ({ text }) => /nonce=(\S+)/.exec(text)![1];
    const policy = page.headers.get('Content-Security-Policy');
    expect(policy).toContain(`script-src 'self'; style-src 'self' 'nonce-${nonceOf(page)}'`);
    expect(policy).toMatch(/frame-ancestors 'none'$/);
    expect(policy).not.toContain('unsafe');
    expect(nonceOf(embed)).not.toBe(nonceOf(page));
    expect(embed.headers.get('Content-Security-Policy')).toMatch(
      /frame-ancestors https:\/\/portal.example.com$/,
    );
    expect(embed.text).toContain(`origins=${PORTAL}`);
  });

  test('assets are precompressed and cached for good, and embed.js is revalidated', async () => {
    const { request } = await start();
    const asset = await request('GET', '/assets/main-1a2b.js', {
      headers: { 'Accept-Encoding': 'gzip, br' },
    });
    expect([asset.text, asset.headers.get('Content-Encoding')]).toEqual(['brotli', 'br']);
    expect(asset.headers.get('Cache-Control')).toContain('immutable');
    expect((await request('GET', '/assets/main-1a2b.js')).text).toBe('plain');

    const { headers } = await request('GET', '/embed.js');
    const again = await request('GET', '/embed.js', { headers: { 'If-None-Match': headers.get('ETag')! } });
    expect([
      again.status,
      again.headers.get('Cache-Control'),
      again.headers.get('Access-Control-Allow-Origin'),
    ]).toEqual([304, 'no-cache', '*']);
  });

  test.each(['/assets/old.js', '/assets/..%2F..%2Foutside.txt', '/api/v1/nothing', '/auth/nothing'])(
    '%s is 404, not the page',
    async (path) => {
      const { body, headers } = await (await start()).request('GET', path);
      expect([body.status, headers.get('Cache-Control')]).toEqual([404, 'no-store']);
    },
  );

  test.each(['/tools/fleets', ''])('under a prefix it answers when the proxy sends "%s"', async (sent) => {
    const { request } = await start({ publicUrl: 'https://example.com/tools/fleets/' });
    expect((await request('GET', sent || '/')).text).toContain('base=/tools/fleets/ ');
    expect((await request('GET', `${sent}/assets/main-1a2b.js`)).text).toBe('plain');
    expect((await request('GET', `${sent}/api/v1/resources/toy/pool/east/a`)).body.id).toBe('a');
    expect((await request('GET', `${sent}/api/v1/openapi.json`)).body.servers).toEqual([
      { url: '/tools/fleets' },
    ]);
  });
});

describe('bad requests', () => {
  afterEach(() => void vi.useRealTimers());
  const PATH = '/api/v1/kinds/toy/pool/starters/copy?parent=east';
  const within = (value: string) => `{"parameters":{"id":"a","more":${value}}}`;
  const nested = (depth: number) => within('['.repeat(depth - 2) + ']'.repeat(depth - 2));
  const long = (length: number) => within(JSON.stringify(Array(length).fill(0)));

  test.each([
    ['at the limit of nesting', nested(MAX_DEPTH), 200, /draft/],
    ['at the limit of length', long(MAX_LIST_LENGTH), 200, /draft/],
    ['too deep', nested(MAX_DEPTH + 1), 413, /64 levels/],
    ['far too deep', nested(500_000), 413, /64 levels/],
    ['too long', long(MAX_LIST_LENGTH + 1), 413, /10000 entries/],
    ['too many values', within(JSON.stringify(Array(100).fill(Array(1000).fill(0)))), 413, /100000 values/],
    ['too large', within(`"${'x'.repeat(MAX_BODY_BYTES)}"`), 413, /4 MiB/],
    ['out of range', within('1e999'), 400, /out of range/],
    ['not JSON', '{"apiKey": hunter2', 400, /^(?!.*hunter2).*not valid JSON/],
    ['of the wrong shape', '{"parameter":{}}', 400, /parameter: is not a known key/],
  ])('a body that is %s', async (_, body, status, text) => {
    const { app } = await start();
    const reply = await app.request(PATH, {
      method: 'POST',
      body,
      headers: { 'Content-Type': 'application/json' },
    });
    expect([reply.status, await reply.text()]).toEqual([status, expect.stringMatching(text)]);
  });

  test('a form, an unknown parameter on a write, and a wrong method are refused', async () => {
    const { request } = await start();
    expect(
      (await request('POST', PATH, { body: {}, headers: { 'Content-Type': 'text/plain' } })).status,
    ).toBe(415);
    expect((await request('POST', '/api/v1/sandbox/reset?dryRun=true')).status).toBe(400);
    const wrong = await request('PATCH', '/api/v1/session');
    expect([wrong.status, wrong.headers.get('Allow')]).toEqual([405, 'GET']);
  });

  test('large bodies use up an allowance of their own, which holds up neither reads nor others', async () => {
    const gateway = await start();
    vi.useFakeTimers({ toFake: ['performance'] });
    const draft = Object.fromEntries(Array.from({ length: 9 }, (_, key) => [key, Array(10_000).fill(0)]));
    const send = async (token?: string) =>
      (await gateway.request('POST', '/api/v1/machines/toy/pool/east', { body: { draft }, token })).body.code;
    expect([await send(), await send(), await send()]).toEqual([
      'no-machines',
      'no-machines',
      'rate-limited',
    ]);
    expect((await gateway.request('GET', '/api/v1/session')).status).toBe(200);
    expect(await send(await gateway.token())).toBe('no-machines');
    vi.advanceTimersByTime(5000);
    expect(await send()).toBe('no-machines');
  });

  test('a caller past its rate is refused until it has waited, and others are not', async () => {
    const gateway = await start({ limits: { requestsPerSecond: 10 } });
    vi.useFakeTimers({ toFake: ['performance'] });
    const ask = (token?: string) => gateway.request('GET', '/api/v1/session', { token });
    const burst = await Promise.all(Array.from({ length: 101 }, () => ask()));
    const refused = burst.filter(({ status }) => status !== 200);
    expect(refused.map(({ body, headers }) => [body.code, headers.get('Retry-After')])).toEqual([
      ['rate-limited', '1'],
    ]);
    expect((await ask(await gateway.token())).status).toBe(200);
    vi.advanceTimersByTime(1000);
    expect((await ask()).status).toBe(200);
  });
});

test("each request is one JSON line with the proxy's id or ours, and without its query or token", async () => {
  const gateway = await start();
  const token = await gateway.token();
  await gateway.request('GET', '/api/v1/resources?q=private-words', {
    token,
    headers: { 'X-Request-Id': 'from-proxy' },
  });
  const { headers } = await gateway.request('GET', '/api/v1/nothing');
  expect(gateway.logLines.map((line) => JSON.parse(line)).slice(-2)).toMatchObject([
    {
      requestId: 'from-proxy',
      method: 'GET',
      path: '/api/v1/resources',
      status: 200,
      subject: 'tester@example.com',
    },
    { requestId: headers.get('X-Request-Id'), status: 404, code: 'not-found' },
  ]);
  expect(gateway.logLines.join('')).not.toMatch(new RegExp(`private-words|${token}`));
});
