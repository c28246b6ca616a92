import { describe, expect, test } from 'vitest';
import { ProviderError } from '#providers/kit/errors.ts';
import { gatewayForTest } from '#server/testing/gateway.ts';
import { pool, TOY_CREDENTIAL, toyProvider } from '#server/testing/toy-provider.ts';

const KEY = 'key-7d41c09be2';
const SCRIPT = 'export PASSWORD=correct-horse';
const PATH = '/api/v1/resources/toy/pool/east/a';

async function withEchoes() {
  const echo = `saw ${KEY} and ${SCRIPT} with ${TOY_CREDENTIAL}`;
  const toy = toyProvider([
    pool('east', 'a', {
      document: { name: 'a', apiKey: KEY, userData: SCRIPT },
      status: {
        state: 'failing',
        label: 'Failing',
        message: echo,
        conditions: [{ type: 'Ready', status: 'False', message: echo }],
        details: { atProvider: { copy: echo, userData: 'an-earlier-script', zone: 'a' } },
      },
      facts: [{ label: 'Boot', value: [echo] }],
      notices: [{ severity: 'warning', title: 'Echo', message: echo }],
    }),
  ]);
  toy.operations.a = [{ id: '1', action: 'roll', title: 'Roll', state: 'running', detail: echo }];
  return { toy, echo, gateway: await gatewayForTest({ providers: [toy.provider] }) };
}

describe('hidden values', () => {
  const READS = [
    PATH,
    `${PATH}/activity`,
    '/api/v1/operations',
    '/api/v1/resources',
    '/api/v1/kinds/toy/pool?parent=east',
  ];

  test('an editor gets sensitive text, and only that a secret is set', async () => {
    const { gateway } = await withEchoes();
    const { body } = await gateway.request('GET', PATH);
    expect(body.document).toEqual({ name: 'a', userData: SCRIPT });
    expect(body.secrets).toEqual({ '/apiKey': true });
    for (const path of READS)
      expect((await gateway.request('GET', path)).text).not.toMatch(/7d41c09be2|toy-credential/);
  });

  test('a viewer gets no copy of either', async () => {
    const { gateway } = await withEchoes();
    const token = await gateway.token({ role: 'viewer' });
    for (const path of READS) {
      const { status, text } = await gateway.request('GET', path, { token });
      expect(status).toBe(200);
      expect(text).not.toMatch(/7d41c09be2|correct-horse|toy-credential|earlier-script|inherited-script/);
    }
    const { body } = await gateway.request('GET', PATH, { token });
    expect(body.secrets).toEqual({ '/apiKey': true, '/userData': true });
    expect(body.status.details.atProvider.zone).toBe('a');
  });

  test('neither search nor the version tells a viewer anything of them', async () => {
    const { toy, gateway } = await withEchoes();
    const token = await gateway.token({ role: 'viewer' });
    const get = async (path: string) => (await gateway.request('GET', path, { token })).body;
    expect((await get('/api/v1/resources?q=saw')).total).toBe(1);
    for (const q of ['7d41', 'correct-horse']) expect((await get(`/api/v1/resources?q=${q}`)).total).toBe(0);

    const { version } = await get(PATH);
    Object.assign(toy.items[0].document, { apiKey: 'another', userData: 'another' });
    expect((await get(PATH)).version).toBe(version);
  });

  test.each([
    ['a provider', (echo: string) => new ProviderError('bad-reply', echo), 502],
    ['our own code', (echo: string) => new TypeError(echo), 500],
  ])('an error from %s repeats none, in the reply or the log', async (_, failure, status) => {
    const { toy, echo, gateway } = await withEchoes();
    toy.beforeAnswer = () => Promise.reject(failure(echo));
    for (const path of [PATH, `${PATH}/nodes`, `${PATH}/activity`]) {
      const reply = await gateway.request('GET', path);
      expect(reply.status).toBe(status);
      expect(reply.text + gateway.logLines.join('')).not.toMatch(/7d41c09be2|correct-horse|toy-credential/);
    }
    expect(gateway.logLines.join('')).toContain('saw');
  });

  test('a secret that becomes known later is redacted from a list that was already shown', async () => {
    const status = { state: 'failing', label: 'Failing', message: `${KEY} was refused` } as const;
    const gateway = await gatewayForTest({
      providers: [toyProvider([pool('east', 'a', { status })]).provider],
    });
    expect((await gateway.request('GET', '/api/v1/resources')).text).toContain(KEY);
    gateway.services.connections.get('toy').typedSecrets.add(KEY);
    expect((await gateway.request('GET', '/api/v1/resources')).text).not.toContain(KEY);
  });

  test("a starter's draft has no secret", async () => {
    const { gateway } = await withEchoes();
    const path = '/api/v1/kinds/toy/pool/starters/copy?parent=east';
    const { body } = await gateway.request('POST', path, { body: { parameters: { id: 'a' } } });
    expect(body).toEqual({ draft: { name: 'a', userData: SCRIPT } });
    expect((await gateway.request('POST', path, { body: {} })).body).toMatchObject({
      status: 422,
      issues: [{ path: '/id' }],
    });
  });
});

test.each([
  ['not-found', {}, 404, 'not-found'],
  ['unauthenticated', {}, 502, 'provider-unauthenticated'],
  ['rate-limited', { retryAfterSeconds: 7 }, 502, 'provider-rate-limited'],
  ['timeout', {}, 504, 'provider-timeout'],
  ['timeout', { outcomeUnknown: true }, 504, 'outcome-unknown'],
] as const)("a provider's %s %j is a problem document", async (failure, details, status, code) => {
  const toy = toyProvider([pool('east', 'a')]);
  const gateway = await gatewayForTest({ providers: [toy.provider] });
  toy.beforeAnswer = () => Promise.reject(new ProviderError(failure, 'It said no.', details));
  const { body, headers } = await gateway.request('GET', PATH);
  expect(headers.get('Content-Type')).toBe('application/problem+json');
  expect(headers.get('Retry-After')).toBe(failure === 'rate-limited' ? '7' : null);
  expect(body).toMatchObject({
    status,
    code,
    detail: expect.stringContaining('It said no.'),
    requestId: headers.get('X-Request-Id'),
  });
});

test('nodes that cannot be read are unavailable, not absent', async () => {
  const toy = toyProvider([pool('east', 'a')]);
  const gateway = await gatewayForTest({ providers: [toy.provider] });
  expect((await gateway.request('GET', `${PATH}/nodes`)).body.items).toHaveLength(1);
  toy.beforeAnswer = (call) =>
    call.startsWith('nodes') && Promise.reject(new ProviderError('forbidden', 'No access.'));
  expect((await gateway.request('GET', `${PATH}/nodes`)).body).toEqual({
    items: [],
    unavailable: 'No access.',
  });
});

test.each(['a/b', '../x', '<b>&', '100%', '%2F', 'ü ?#', '__proto__'])(
  'a resource can be named %s',
  async (id) => {
    const gateway = await gatewayForTest({ providers: [toyProvider([pool(id, id)]).provider] });
    const segment = encodeURIComponent(id);
    const token = await gateway.token({ scopes: [`toy/pool/${segment}`] });
    const { body } = await gateway.request('GET', `/api/v1/resources/toy/pool/${segment}/${segment}`, {
      token,
    });
    expect(body).toMatchObject({ parent: id, id });
  },
);

describe('the list', () => {
  async function listOf(count: number) {
    const toy = toyProvider(
      Array.from({ length: count }, (_, index) =>
        pool(index % 2 ? 'west' : 'east', `pool-${index}`, {
          facts: [{ label: 'Chip', value: index % 5 ? 'Intel' : 'Arm' }],
        }),
      ),
    );
    const gateway = await gatewayForTest({ providers: [toy.provider] });
    const list = async (query: string) => (await gateway.request('GET', `/api/v1/resources?${query}`)).body;
    return {
      toy,
      gateway,
      list,
      ids: async (query: string) => (await list(query)).items.map(({ id }) => id),
    };
  }

  test('is searched by every word, in any case, and sorts numbers as numbers', async () => {
    const { ids, list } = await listOf(25);
    expect(await ids('q=ARM+east')).toEqual(['pool-0', 'pool-10', 'pool-20']);
    expect(await ids('parent=west&sort=-name&limit=3')).toEqual(['pool-23', 'pool-21', 'pool-19']);
    expect((await list('connection=&kind=&q=&limit=&cursor=')).total).toBe(25);
    expect((await list('state=failing')).total).toBe(0);
  });

  test.each(['name', '-name', 'parent', '-parent'])(
    'pages by %s without a gap or repeat while rows go',
    async (sort) => {
      const { gateway, list, ids } = await listOf(21);
      const expected = await ids(`sort=${sort}`);
      const seen: string[] = [];
      for (let cursor = ''; cursor !== null;) {
        const page = await list(`sort=${sort}&limit=7&cursor=${cursor}`);
        seen.push(...page.items.map(({ id }) => id));
        if (seen.length === 7) gateway.services.estate.remove(page.items.at(-1));
        cursor = page.nextCursor;
      }
      expect(seen).toEqual(expected);
    },
  );

  test.each(['limit=0', 'limit=many', 'sort=colour', 'cursor=nonsense', 'q=a&q=b'])(
    'refuses %s',
    async (query) => {
      const { list } = await listOf(1);
      expect(await list(query)).toMatchObject({ status: 400, code: 'bad-request' });
    },
  );
});
