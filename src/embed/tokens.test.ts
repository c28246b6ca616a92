import { afterEach, expect, test, vi } from 'vitest';
import { createGateway } from '#src/api/client.ts';
import { TOKEN_PATIENCE } from './contract.ts';
import { HostTokens } from './tokens.ts';

afterEach(() => void vi.useRealTimers().unstubAllGlobals());

/** A gateway that accepts the tokens in `good`, and a host that numbers the tokens it gives. */
function setUp(good: string[]) {
  const seen: string[] = [];
  vi.stubGlobal('fetch', async (_: string, { headers }) => {
    const token = headers.Authorization.replace('Bearer ', '');
    seen.push(token);
    return good.includes(token)
      ? Response.json(token)
      : Response.json({ code: 'unauthenticated', detail: 'Expired.' }, { status: 401 });
  });

  const tokens = new HostTokens();
  let issued = 0;
  const getToken = vi.fn(async () => `token-${++issued}`);
  const gateway = createGateway('http://127.0.0.1/', tokens);
  return { tokens, getToken, seen, read: () => gateway.request('GET', 'session') };
}

test('requests wait for a getToken that is set late, and share its token', async () => {
  const { tokens, getToken, read } = setUp(['token-1']);
  const reads = Promise.all([read(), read()]);
  tokens.setSource(getToken);
  expect(await reads).toEqual(['token-1', 'token-1']);
  expect(getToken).toHaveBeenCalledOnce();
});

test('an expired token is replaced once for all the requests that met it', async () => {
  const { tokens, getToken, read } = setUp(['token-2']);
  tokens.setSource(getToken);
  expect(await Promise.all([read(), read(), read()])).toEqual(['token-2', 'token-2', 'token-2']);
  expect(getToken).toHaveBeenCalledTimes(2);
});

test('when the replacement is refused too, nothing more is asked or sent until a reset', async () => {
  const { tokens, getToken, seen, read } = setUp(['token-3']);
  tokens.setSource(getToken);
  await expect(read()).rejects.toThrow('Expired.');
  await expect(read()).rejects.toThrow('Expired.');
  expect(seen).toEqual(['token-1', 'token-2']);
  expect(tokens.fault()?.message).toBe('Expired.');

  tokens.reset();
  expect(await read()).toBe('token-3');
});

test('nor is the host asked again for a request that began with the replacement, and is refused first', async () => {
  const { tokens, getToken, seen, read } = setUp([]);
  const answer = fetch;
  let release;
  const held = new Promise((resolve) => (release = resolve));
  vi.stubGlobal('fetch', async (...call) => {
    const response = answer(...call);
    if (seen.length === 2) await held;
    return response;
  });
  tokens.setSource(getToken);
  const first = read();
  await vi.waitUntil(() => seen.length === 2, { interval: 1 });
  await expect(read()).rejects.toThrow('Expired.');
  release();
  await expect(first).rejects.toThrow('Expired.');
  expect(getToken).toHaveBeenCalledTimes(2);
});

test('a replacement that has worked is replaced in its turn', async () => {
  const good = ['token-2'];
  const { tokens, getToken, read } = setUp(good);
  tokens.setSource(getToken);
  expect(await read()).toBe('token-2');
  good[0] = 'token-3';
  expect(await read()).toBe('token-3');
});

test("another getToken drops the first one's token", async () => {
  const { tokens, getToken, read } = setUp(['token-1', 'other']);
  tokens.setSource(getToken);
  await read();
  expect(tokens.setSource(async () => 'other')).toBe(true);
  expect(await read()).toBe('other');
});

test.each([
  [
    'throws',
    () => Promise.reject(new Error('The portal answered 500.')),
    /gave no token. The portal answered 500/,
  ],
  ['gives an object', async () => ({ token: 'a' }), /not the text of a token/],
  ['gives a page', async () => '<html>\nSign in', /not the text of a token/],
  ['never answers', () => new Promise(() => {}), /did not answer/],
  ['is never set', undefined, /has not set the panel’s getToken/],
])('a getToken that %s is named as the cause', async (_, getToken, message) => {
  vi.useFakeTimers();
  const tokens = new HostTokens();
  tokens.setSource(getToken as never);
  await Promise.all([
    expect(tokens.headers()).rejects.toThrow(message),
    vi.advanceTimersByTimeAsync(TOKEN_PATIENCE),
  ]);
});

test("a late refusal of the last source's token does not stop the next source", async () => {
  const { tokens, getToken, read } = setUp(['theirs']);
  const answering = fetch;
  vi.stubGlobal('fetch', (url: string, options) => {
    if (options.headers.Authorization === 'Bearer token-2') tokens.setSource(async () => 'theirs');
    return answering(url, options);
  });
  tokens.setSource(getToken);
  await expect(read()).rejects.toThrow('Expired.');
  expect(await read()).toBe('theirs');
});
