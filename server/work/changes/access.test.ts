import { SignJWT } from 'jose';
import { describe, expect, test } from 'vitest';
import { parseConfig } from '#server/base/config/parse.ts';
import { allRoutes, folderForTest, TEST_SECRET } from '#server/testing/gateway.ts';
import { hold } from '#server/testing/toy-provider.ts';
import { addressOf, CHANGES, desk, resize, statesOf, toyWithPools } from './testing/desk.ts';

const TOKENS_ONLY = { config: { auth: { mode: 'token' } } };
const BOTH = [resize('p1'), resize('p2')];

// The change is by the proposer `author`. `half` is an editor of only one of its two items.
const WHO = ['nobody', 'viewer', 'proposer', 'author', 'half', 'outsider', 'editor'] as const;
const STATUSES: Record<string, number[]> = {
  'POST /api/v1/changes': [401, 403, 201, 201, 403, 403, 201],
  'GET /api/v1/changes': [401, 200, 200, 200, 200, 200, 200],
  'GET /api/v1/changes/:change': [401, 200, 200, 200, 404, 404, 200],
  'POST /api/v1/changes/:change/approve': [401, 403, 403, 403, 404, 404, 200],
  'POST /api/v1/changes/:change/reject': [401, 403, 403, 200, 404, 404, 409],
  'POST /api/v1/changes/:change/apply': [401, 403, 403, 403, 404, 404, 200],
  'POST /api/v1/changes/:change/stop': [401, 403, 403, 403, 404, 404, 200],
  'POST /api/v1/changes/:change/revert': [401, 403, 201, 201, 404, 404, 201],
};

test('every route of changes is tried below', async () => {
  const routes = (await allRoutes()).filter(({ path }) => path.startsWith(CHANGES));
  expect(routes.map(({ method, path }) => `${method} ${path}`).toSorted()).toEqual(
    Object.keys(STATUSES).toSorted(),
  );
});

test.each(Object.entries(STATUSES))('%s', async (route, statuses) => {
  const { request, person, holding, toy, ...known } = await desk(undefined, TOKENS_ONLY);
  const people = {
    ...known,
    nobody: holding(undefined),
    author: await person('author', 'proposer'),
    half: await person('half', 'editor', [addressOf('p1')]),
    outsider: await person('outsider', 'editor', ['elsewhere']),
  };
  const { id } = await people.author.propose(BOTH, { title: 'Private title' });
  if (/apply|stop|revert/.test(route)) await people.approver.act('approve', id);
  if (route.endsWith('revert')) await people.approver.apply(id);
  const release = hold(toy, /^PUT/);
  if (route.endsWith('stop')) await people.approver.act('apply', id);

  const [method = '', path = ''] = route.replace(':change', id).split(' ');
  const body = method === 'GET' ? undefined : path === CHANGES ? { title: 'Resize', items: BOTH } : {};
  const answers = [];
  for (const who of WHO) answers.push(await request(method, path, { token: people[who].token, body }));
  release();
  expect(answers.map(({ status }) => status)).toEqual(statuses);
  for (const who of ['nobody', 'half', 'outsider'] as const)
    expect(answers[WHO.indexOf(who)]?.text).not.toMatch(new RegExp(`Private title|author"|${id}`));
});

test("a change's entries in history tell a narrower reader nothing of its other items", async () => {
  const { editor, person } = await desk();
  await editor.apply((await editor.propose(BOTH, { title: 'Grow p2 as well', note: 'p2 is full' })).id);
  const { text, body } = await (await person('half', 'viewer', [addressOf('p1')])).get('/api/v1/history');
  expect([body.items.length, text.includes('p2')]).toEqual([1, false]);
});

describe('a proposer', () => {
  test('plans every write, is told who can approve, and can make none', async () => {
    const { request, proposer, toy } = await desk();
    const { resource, ...update } = resize('p1');
    const writes = [
      ['PUT', resource, update],
      ['DELETE', resource, {}],
      ['POST', 'toy/pool/east', { draft: { name: 'new' } }],
      ['POST', `${resource}/actions/roll`, {}],
    ] as const;
    for (const [method, path, body] of writes) {
      const send = (query: string) =>
        request(method, `/api/v1/resources/${path}${query}`, { token: proposer.token, body });
      expect((await send('?dryRun=true')).body).toMatchObject({
        applyDenied: expect.stringContaining('proposer'),
        approvers: 'Any editor of this resource can approve, except the author (proposer).',
      });
      expect((await send('')).body).toMatchObject({ status: 403, code: 'forbidden' });
    }
    expect(toy.writes()).toEqual([]);
    expect((await proposer.get('/api/v1/session')).body.role).toBe('proposer');
    expect((await proposer.get(`/api/v1/resources/${resource}`)).body.denied).toEqual({});
  });

  test('reads what a viewer reads', async () => {
    const { proposer, viewer } = await desk(toyWithPools(1, { script: 'echo private-script' }));
    const path = `/api/v1/resources/${addressOf('web')}`;
    expect({ ...(await proposer.get(path)).body, denied: {} }).toEqual({
      ...(await viewer.get(path)).body,
      denied: {},
    });
  });
});

describe('rights are checked again at each item', () => {
  const secret = 'the-secret-of-a-portal-0123456789abcdef';
  const key = { id: 'portal', secret, maxRole: 'editor' };
  const signed = (sub: string) =>
    new SignJWT({ sub, role: 'editor', scopes: ['*'], aud: 'fleetform' })
      .setProtectedHeader({ alg: 'HS256', kid: 'portal' })
      .setExpirationTime('1m')
      .sign(Buffer.from(secret));

  test.each([
    ['applier', { keys: [{ ...key, maxRole: 'proposer' }] }, {}, 'failed', /You are a proposer/],
    ['applier', { keys: [] }, {}, 'failed', /does not cover/],
    ['approver', { keys: [{ ...key, scopes: [addressOf('p1')] }] }, {}, 'pending', /needs a new approval/],
    ['applier', { keys: [key] }, { readOnly: true }, 'failed', /read-only/],
  ])(
    'when the %s signed in by a key, and the configuration becomes %j %j',
    async (who, auth, connection, state, reason) => {
      const { proposer, editor, holding, toy, reload } = await desk(undefined, {
        config: { auth: { keys: [key] } },
      });
      const byKey = holding(await signed(who));
      const { id } = await proposer.propose(BOTH);
      await (who === 'approver' ? byKey : editor).act('approve', id);
      const next = parseConfig(
        {
          connections: [{ id: 'toy', provider: 'toy', ...connection }],
          auth: { secret: TEST_SECRET, ...auth },
        },
        { source: 'test', directory: '.', providers: [toy.provider], environment: {} },
      );
      toy.intercept((deliver) => reload(next).then(deliver));
      await (who === 'applier' ? byKey : editor).act('apply', id);
      const stopped = await editor.atRest(id);
      expect([statesOf(stopped), toy.sizes()]).toEqual([
        ['applied', state],
        [6, 5, 5],
      ]);
      expect(stopped.stopped?.reason).toMatch(reason);
    },
  );
});

describe("the sandbox's other people", () => {
  const as = (persona: string) => ({ headers: { 'Fleetform-View-As': persona } });
  const sandbox = { id: 'toy', provider: 'toy', sandbox: true };

  test('propose and approve in one browser', async () => {
    const { request } = await desk(undefined, { config: { connections: [sandbox] } });
    const { caller, personas } = (await request('GET', '/api/v1/session')).body;
    expect(personas).toEqual(['viewer', 'proposer', 'approver']);
    expect((await request('GET', '/api/v1/session', as('proposer'))).body).toMatchObject({
      role: 'proposer',
      viewingAs: 'proposer',
      caller,
      personas,
    });
    const { id } = (await request('POST', CHANGES, { body: { title: 'Resize', items: BOTH } })).body;
    expect((await request('POST', `${CHANGES}/${id}/approve`)).status).toBe(403);
    expect((await request('POST', `${CHANGES}/${id}/approve`, as('approver'))).status).toBe(200);
  });

  test('do not exist beside a real connection, nor for anyone but an editor', async () => {
    const mixed = await desk(undefined, {
      config: { connections: [sandbox, { id: 'real', provider: 'toy' }] },
    });
    const play = await desk(undefined, { config: { connections: [sandbox] } });
    for (const persona of ['proposer', 'approver']) {
      expect((await mixed.request('GET', CHANGES, as(persona))).status).toBe(403);
      expect(
        (await play.request('GET', CHANGES, { ...as(persona), token: play.proposer.token })).status,
      ).toBe(403);
    }
    expect((await mixed.request('GET', '/api/v1/session')).body.personas).toEqual(['viewer']);
  });

  test('approve nothing for the real connection that later takes the id', async () => {
    const dataDirectory = folderForTest();
    const play = await desk(undefined, { dataDirectory, config: { connections: [sandbox] } });
    const { id } = await play.editor.propose(BOTH);
    await play.close();
    expect((await (await desk(undefined, { dataDirectory })).editor.act('apply', id)).status).toBe(404);
  });
});
