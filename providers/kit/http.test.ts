import { afterEach, describe, expect, test, vi } from 'vitest';
import { ProviderError } from './errors.ts';
import { createHttp, urlOf } from './http.ts';
import { loopback } from './testing/loopback.ts';

async function serving(answer, options = {}) {
  const server = await loopback(answer);
  const http = createHttp({ service: 'Acme', headers: () => ({ 'X-Key': 'hunter2' }), ...options });
  const call = (method, more?) => http({ method, url: `${server.url}/things` }, more);
  const failure = (method, more?) =>
    call(method, more).then(
      () => expect.unreachable(),
      (error) => error,
    );
  return { ...server, http, call, failure };
}

const answering =
  (status, body = '', headers = {}) =>
  (_, response) =>
    response.writeHead(status, headers).end(body);

afterEach(() => vi.useRealTimers());

describe('a successful call', () => {
  test('sends credentials and JSON, and reads JSON', async () => {
    const { http, url, received } = await serving(() => ({ name: 'Zürich' }));
    const reply = await http({ method: 'PUT', url, body: { count: 0 } });
    expect(reply.json).toEqual({ name: 'Zürich' });
    expect(received).toMatchObject([
      { body: '{"count":0}', headers: { 'x-key': 'hunter2', 'content-type': 'application/json' } },
    ]);
  });

  test.each([
    [204, '', undefined],
    [200, 'done', undefined],
    [201, '"general"', 'general'],
    [200, '\uFEFF{"a":1}', { a: 1 }],
  ])('may answer %i with %j', async (status, body, json) => {
    const { call } = await serving(answering(status, body));
    expect((await call('POST')).json).toEqual(json);
  });
});

test('a listener hears of each attempt, and of how it ended', async () => {
  const heard = [];
  const statuses = [503, 200, 401, 200];
  const { call, failure } = await serving((_, response) => response.writeHead(statuses.shift()).end(), {
    onCall: (ended) => heard.push(ended),
    isOwnSuccess: () => false,
  });
  await call('GET');
  await failure('GET');
  await failure('PUT');
  expect(heard.map((ended) => ended.failure)).toEqual([
    'bad-reply',
    undefined,
    'unauthenticated',
    'bad-reply',
  ]);
  for (const { seconds } of heard) expect(seconds).toBeGreaterThan(0);
});

describe('a refusal', () => {
  test.each([
    [400, 'bad-reply'],
    [401, 'unauthenticated'],
    [402, 'forbidden'],
    [403, 'forbidden'],
    [404, 'bad-reply'],
    [408, 'bad-reply'],
    [409, 'bad-reply'],
  ])('%i with an empty body is %s, and is final', async (status, expected) => {
    const { failure, received } = await serving(answering(status));
    expect(await failure('GET')).toMatchObject({ failure: expected, outcomeUnknown: false });
    expect(received).toHaveLength(1);
  });

  test.each([
    ['<html><title>Blocked</title><script>x()</script></html>', 'Acme answered 403: Blocked.'],
    [
      '<html><body>no title</body></html>',
      "Acme answered 403. The connection's credentials may lack the permission.",
    ],
    [' not for you\n', 'Acme answered 403: not for you.'],
    ['x'.repeat(1001), "Acme answered 403. The connection's credentials may lack the permission."],
  ])('quotes only a short text or a title (%#)', async (body, message) => {
    const { failure } = await serving(answering(403, body));
    expect((await failure('GET')).message).toBe(message);
  });

  test("is worded by the provider's own reader, which sees the request", async () => {
    const explain = (reply, request) => new ProviderError('stale', `${request.method} ${reply.json.why}`);
    const { failure } = await serving(answering(409, '{"why":"moved"}'), { explain });
    expect(await failure('PUT')).toMatchObject({ failure: 'stale', message: 'PUT moved' });
  });
});

describe('a server that fails', () => {
  const faults = {
    'a server error': answering(502, '<title>Bad Gateway</title>'),
    'a dropped connection': (_, response) => void response.destroy(),
    'a reply that is cut off': (_, response) =>
      void response.writeHead(200, { 'Content-Length': 100 }).write('{"a":', () => response.destroy()),
  };

  test.each(Object.entries(faults))('after %s a read is tried again', async (_, fault) => {
    const server = await serving((request, response) =>
      server.received.length === 1 ? fault(request, response) : { fine: true },
    );
    expect((await server.call('GET')).json).toEqual({ fine: true });
  });

  test.each(Object.entries(faults))(
    'after %s a write is not, and its outcome is unknown',
    async (_, fault) => {
      const { failure, received } = await serving(fault);
      for (const method of ['POST', 'PUT', 'DELETE'])
        expect((await failure(method)).outcomeUnknown).toBe(true);
      expect(received).toHaveLength(3);
    },
  );

  test('a read, or a POST that changes nothing, gives up after three tries', async () => {
    const { failure, received } = await serving(answering(500));
    expect(await failure('POST', { safe: true })).toMatchObject({
      failure: 'bad-reply',
      outcomeUnknown: false,
    });
    expect(received).toHaveLength(3);
  });

  test.each([
    ['before its headers', () => {}],
    ['in mid-body', (_, response) => void response.write('{')],
  ])('silence %s is a time-out', async (_, answer) => {
    const { failure } = await serving(answer, { timeoutMs: 100 });
    expect(await failure('GET')).toMatchObject({ failure: 'timeout', outcomeUnknown: false });
    expect(await failure('PUT')).toMatchObject({ failure: 'timeout', outcomeUnknown: true });
  });

  test('a write that could not connect is known not to have landed', async () => {
    const { failure, close } = await serving(answering(200));
    await close();
    const error = await failure('POST');
    expect(error).toMatchObject({ failure: 'unreachable', outcomeUnknown: false });
    expect(error.message).toContain('ECONNREFUSED');
  });

  test('an oversized reply is refused, and not fetched again', async () => {
    const { failure, received } = await serving(answering(200, 'x'.repeat(33 * 1024 * 1024)));
    const error = await failure('GET');
    expect(error).toMatchObject({ failure: 'bad-reply', message: expect.stringContaining('32 MB') });
    expect(received).toHaveLength(1);
  });
});

test('a redirect is neither followed nor retried, and leaves a write unknown', async () => {
  const elsewhere = await loopback(() => ({}));
  const explain = () => new ProviderError('bad-reply', 'Moved');
  const { failure, received } = await serving(answering(303, 'Moved', { Location: elsewhere.url }), {
    explain,
  });
  expect((await failure('GET')).message).toContain('redirect');
  expect((await failure('POST')).outcomeUnknown).toBe(true);
  expect([received.length, elsewhere.received.length]).toEqual([2, 0]);
});

test('a credential that cannot be a header is not sent, nor repeated', async () => {
  const { failure, received } = await serving(answering(200), { headers: () => ({ 'X-Key': 'hun\nter2' }) });
  const error = await failure('POST');
  expect(error).toMatchObject({ failure: 'unauthenticated', outcomeUnknown: false });
  expect(`${error.message} ${error.cause}`).not.toContain('ter2');
  expect(received).toEqual([]);
});

describe('a request to wait', () => {
  test.each([429, 503])('%i with a long wait keeps calls away until it is over', async (status) => {
    vi.useFakeTimers({ toFake: ['performance'] });
    const { failure, received } = await serving(answering(status, '', { 'Retry-After': '60' }));
    expect((await failure('GET')).retryAfterSeconds).toBe(60);
    vi.advanceTimersByTime(45_000);
    expect(await failure('GET')).toMatchObject({ failure: 'rate-limited', retryAfterSeconds: 15 });
    expect(received).toHaveLength(1);
    vi.advanceTimersByTime(15_000);
    await failure('GET');
    expect(received).toHaveLength(2);
  });

  test('a read sits out a short one', async () => {
    const times: number[] = [];
    const { call } = await serving((request, response) =>
      times.push(Date.now()) === 1 ? answering(429, '', { 'Retry-After': '1' })(request, response) : 'fine',
    );
    expect((await call('GET')).json).toBe('fine');
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(1000);
  });

  test('a write is not sent again, and is known not to have landed', async () => {
    const { failure, received } = await serving(answering(429, '', { 'Retry-After': '1' }));
    expect(await failure('POST')).toMatchObject({
      message: 'Acme is limiting requests. Try again in 1 second.',
      outcomeUnknown: false,
    });
    expect(received).toHaveLength(1);
  });

  test.each([
    [{ 'Retry-After': 'Fri, 01 Jan 2027 00:02:00 GMT' }, 120],
    [{ 'Retry-After': '10', 'X-Reset': '30.5' }, 31],
    [{ 'Retry-After': 'soon' }, 5],
    [{ 'Retry-After': '-1' }, 5],
    [{}, 5],
  ])('%j means %i seconds', async (headers, seconds) => {
    vi.useFakeTimers({ toFake: ['Date'], now: Date.UTC(2027, 0, 1) });
    const { failure } = await serving(answering(429, '', headers), { waitHeader: 'X-Reset' });
    expect((await failure('PUT')).retryAfterSeconds).toBe(seconds);
  });
});

describe('urlOf', () => {
  test.each(['a/b', '../up', 'a?b=c#d', '100%', '%2e%2e', 'a b+c', 'ü🙂', 'a\\b', '...'])(
    '%s arrives as one segment and as one value',
    async (name) => {
      const { http, url, received } = await serving(() => ({}));
      await http({ method: 'GET', url: urlOf(`${url}/v1/`, ['things', name], { name, none: undefined }) });
      const arrived = new URL(received[0].url, url);
      expect(arrived.pathname.split('/').map(decodeURIComponent)).toEqual(['', 'v1', 'things', name]);
      expect([...arrived.searchParams]).toEqual([['name', name]]);
    },
  );

  test.each(['', '.', '..', 'half\uD83D'])('%j names nothing', (name) => {
    expect(() => urlOf('https://acme.invalid', ['things', name])).toThrow(ProviderError);
  });

  test("a base's own query stays a query", () => {
    expect(urlOf('https://acme.invalid/v1?tenant=a', ['things'])).toBe(
      'https://acme.invalid/v1/things?tenant=a',
    );
  });
});
