import { SignJWT } from 'jose';
import { describe, expect, test } from 'vitest';
import { addressOf, CHANGES, desk, resize, statesOf, toyWithPools } from './testing/desk.ts';

const policy = (rule: string, otherwise: string) => ({
  name: 'sizes',
  rule,
  otherwise,
  message: 'Mind the size.',
});

test("a proposer's change waits for an approval, is applied, and is named in history", async () => {
  const { proposer, approver, toy, events } = await desk();
  const { id, ...proposed } = await proposer.propose([resize('p1')], { note: 'More load' });
  expect(proposed).toMatchObject({ state: 'proposed', author: 'proposer', approvals: [] });
  expect(proposed.items[0]?.plan?.changes).toMatchObject([{ path: '/size', before: 5, after: 6 }]);
  expect((await approver.act('apply', id)).body).toMatchObject({ status: 403, code: 'approval-required' });
  expect(toy.writes()).toEqual([]);

  const { digest, denied } = await approver.read(id);
  expect(Object.keys(denied)).toEqual(['apply', 'stop', 'revert']);
  expect((await approver.act('approve', id, { digest })).body).toMatchObject({
    state: 'ready',
    approvals: [{ by: 'approver' }],
  });
  const applied = await approver.apply(id);
  expect([applied.state, toy.sizes(), toy.writes()]).toEqual(['applied', [6, 5, 5], ['PUT']]);
  expect((await approver.get(`/api/v1/resources/${addressOf('p1')}/history`)).body.items).toMatchObject([
    { id: applied.items[0]?.entry, actor: 'approver', outcome: 'succeeded', change: id },
  ]);
  expect(events.map(({ type, actor }) => `${type} ${actor}`)).toEqual([
    'proposed proposer',
    'approved approver',
    'applied approver',
  ]);
  expect((await approver.act('apply', id)).body).toMatchObject({ status: 409, code: 'wrong-state' });
});

test('a change creates, deletes and runs actions', async () => {
  const { editor, toy } = await desk();
  const { id, state } = await editor.propose([
    { type: 'create', resource: 'toy/pool/east', draft: { name: 'new', size: 2 } },
    { type: 'delete', resource: addressOf('p1'), options: { drain: true } },
    resize('p2'),
    { type: 'action', resource: addressOf('p2'), name: 'roll', parameters: { gently: true } },
    resize('p3', 5),
  ]);
  expect(state).toBe('ready');
  expect(statesOf(await editor.apply(id))).toEqual(['applied', 'applied', 'applied', 'applied', 'skipped']);
  expect([toy.writes(), toy.sizes()]).toEqual([
    ['POST', 'DELETE', 'PUT', 'POST'],
    [6, 5, 2],
  ]);
});

describe('an approval is for what was shown', () => {
  async function approved(items = [resize('p1'), resize('p2')]) {
    const people = await desk();
    const { id } = await people.proposer.propose(items);
    expect((await people.approver.act('approve', id)).status).toBe(200);
    return { ...people, id };
  }

  test('an unrelated edit made elsewhere does not void it, and is kept', async () => {
    const { approver, toy, id } = await approved();
    toy.edit('p1', { floor: 2 });
    expect((await approver.apply(id)).state).toBe('applied');
    expect(toy.find('p1').document).toEqual({ name: 'p1', size: 6, floor: 2 });
  });

  test('an item that would now do something else is left out until it is approved again', async () => {
    const { approver, toy, id } = await approved();
    toy.edit('p1', { size: 50 });
    const stopped = await approver.apply(id);
    expect([stopped.state, statesOf(stopped), toy.sizes()]).toEqual([
      'stopped',
      ['stale', 'applied'],
      [50, 6, 5],
    ]);
    const { digest, items } = await approver.read(id);
    expect(items[0]).toMatchObject({
      plan: { changes: [{ before: 50, after: 6 }] },
      acceptedPlan: { changes: [{ before: 5, after: 6 }] },
    });
    expect((await approver.act('apply', id, { digest })).body.code).toBe('approval-required');

    await approver.act('approve', id, { digest });
    expect([(await approver.apply(id)).state, toy.sizes()]).toEqual(['applied', [6, 6, 5]]);
    expect(toy.writes()).toEqual(['PUT', 'PUT']);
  });

  test.each([true, false])(
    'it is refused if the change is another since (digest sent: %s)',
    async (sends) => {
      const { proposer, approver, toy } = await desk();
      const { id } = await proposer.propose([resize('p1')]);
      const { digest } = await approver.read(id);
      toy.edit('p1', { size: 50 });
      await proposer.read(id);
      const { body } = await approver.act('approve', id, sends ? { digest } : {});
      expect([body.code, (await approver.glance(id)).approvals]).toEqual(['plan-changed', []]);
    },
  );

  test('a resource that is gone, or was changed the same way, holds nothing up', async () => {
    const { approver, toy, id } = await approved([resize('p1'), resize('p2'), resize('p3')]);
    toy.items.splice(toy.items.indexOf(toy.find('p1')), 1);
    toy.edit('p2', { size: 6 });
    expect(statesOf(await approver.apply(id))).toEqual(['stale', 'skipped', 'applied']);
    expect(toy.writes()).toEqual(['PUT']);
  });

  test('an editor who needs no approval accepts a stale item only by its digest', async () => {
    const { editor, toy } = await desk();
    const { id } = await editor.propose([resize('p1')]);
    toy.edit('p1', { size: 50 });
    for (const _ of [1, 2]) expect(statesOf(await editor.apply(id))).toEqual(['stale']);
    expect((await editor.apply(id, { digest: (await editor.read(id)).digest })).state).toBe('applied');
  });
});

describe('nobody approves their own change', () => {
  test('whatever role or spelling they come back with', async () => {
    const { proposer, person } = await desk();
    const { id } = await proposer.propose([resize('p1')]);
    const { body } = await (await person('Proposer ', 'editor')).act('approve', id);
    expect(body).toMatchObject({ status: 403, detail: expect.stringContaining('their own') });
  });

  test.each([
    [false, 403],
    [true, 200],
  ])('nor one key for both sides, unless trustSubjects (%s)', async (trustSubjects, status) => {
    const secret = 'the-secret-of-a-portal-0123456789abcdef';
    const keys = [{ id: 'portal', secret, maxRole: 'editor', trustSubjects }];
    const { holding, approver } = await desk(undefined, { config: { auth: { keys } } });
    const signed = async (sub: string, role: string) =>
      holding(
        await new SignJWT({ sub, role, scopes: ['*'], aud: 'fleetform' })
          .setProtectedHeader({ alg: 'HS256', kid: 'portal' })
          .setExpirationTime('1m')
          .sign(Buffer.from(secret)),
      );
    const { id } = await (await signed('one', 'proposer')).propose([resize('p1')]);
    expect((await (await signed('two', 'editor')).act('approve', id)).status).toBe(status);
    expect((await approver.act('approve', id)).status).toBe(200);
  });
});

describe('policies', () => {
  test("one that asks for an approval holds an editor's change too", async () => {
    const { editor, approver, toy } = await desk(undefined, {
      config: { policies: [policy('draft.size < 10', 'approval')] },
    });
    const { id, state, approvalReasons } = await editor.propose([resize('p1'), resize('p2', 20)]);
    expect([state, approvalReasons]).toEqual(['proposed', ['Mind the size.']]);
    expect((await editor.act('approve', id)).status).toBe(403);
    expect((await editor.act('apply', id)).body.code).toBe('approval-required');
    await approver.act('approve', id);
    expect([(await editor.apply(id)).state, toy.sizes()]).toEqual(['applied', [6, 20, 5]]);
  });

  test('a denial refuses the change, and a dry run names the item', async () => {
    const { editor } = await desk(undefined, { config: { policies: [policy('draft.size < 10', 'deny')] } });
    const body = { title: 'Resize', items: [resize('p1'), resize('p2', 20)] };
    const dry = (await editor.post(`${CHANGES}?dryRun=true`, body)).body;
    expect([statesOf(dry), dry.denied.propose]).toEqual([
      ['pending', 'failed'],
      expect.stringMatching(/^p2: .*Mind the size/),
    ]);
    expect((await editor.post(CHANGES, body)).body).toMatchObject({
      code: 'policy-denied',
      policies: [{ name: 'sizes' }],
    });
    expect((await editor.get(CHANGES)).body.items).toEqual([]);
  });

  test.each([
    ['deny', 'failed'],
    ['approval', 'pending'],
  ])('are judged again at each item (%s)', async (otherwise, state) => {
    const { editor, toy } = await desk(undefined, {
      config: { policies: [policy('!has(old.floor)', otherwise)] },
    });
    const { id } = await editor.propose([resize('p1'), resize('p2')]);
    toy.edit('p2', { floor: 1 });
    const stopped = await editor.apply(id);
    expect([stopped.state, statesOf(stopped), toy.sizes()]).toEqual([
      'stopped',
      ['applied', state],
      [6, 5, 5],
    ]);
  });

  test('judge the author, whoever applies', async () => {
    const policies = [policy("actor.subject == 'proposer' && actor.role == 'proposer'", 'deny')];
    const { proposer, approver } = await desk(undefined, { config: { policies } });
    const { id } = await proposer.propose([resize('p1')]);
    await approver.act('approve', id);
    expect((await approver.apply(id)).state).toBe('applied');
  });
});

test('an editor rejects with a reason, an author withdraws, and either is final', async () => {
  const { proposer, approver, person, events } = await desk();
  const [first, second] = [await proposer.propose([resize('p1')]), await proposer.propose([resize('p2')])];
  expect((await (await person('another', 'proposer')).act('reject', first.id)).status).toBe(403);
  expect((await approver.act('reject', first.id, { reason: 'Too many' })).body.rejected).toMatchObject({
    by: 'approver',
    reason: 'Too many',
  });
  expect((await proposer.act('reject', second.id)).body.state).toBe('rejected');
  for (const action of ['approve', 'apply', 'reject'])
    expect((await approver.act(action, first.id)).status).toBe(409);
  expect(events[2]).toMatchObject({ type: 'rejected', actor: 'approver', reason: 'Too many' });
});

describe('proposing', () => {
  test.each<[string, object, number, RegExp]>([
    ['a pull request', { items: [resize('p1')], delivery: 'pull-request' }, 400, /cannot open pull requests/],
    ['nothing', {}, 400, /either/],
    ['half a bulk edit', { resources: [addressOf('p1')] }, 400, /either/],
    ['half an address', { items: [{ ...resize('p1'), resource: 'toy/pool' }] }, 400, /not an address/],
    ['a broken escape', { items: [{ ...resize('p1'), resource: 'toy/pool/east/%' }] }, 400, /not an address/],
    ['one resource twice', { items: [resize('p1'), resize('p1', 7)] }, 400, /twice/],
    ['a missing resource', { items: [resize('p9')] }, 404, /p9/],
    ['an invalid draft', { items: [resize('p1', 500)] }, 422, /p1: \/size/],
    ['a clash', { items: [{ ...resize('p1'), base: { name: 'p1', size: 4 } }] }, 409, /same fields/],
    ['another review', { items: [{ ...resize('p1'), digest: 'other' }] }, 409, /no longer those/],
    ['another dry run', { items: [resize('p1')], digest: 'other' }, 409, /no longer those/],
    ['what only the gateway may say', { items: [{ ...resize('p1'), overrides: true }] }, 400, /overrides/],
  ])('refuses %s', async (_, body, status, detail) => {
    const { editor } = await desk();
    expect((await editor.post(CHANGES, { title: 'Resize', ...body })).body).toMatchObject({
      status,
      detail: expect.stringMatching(detail),
    });
    expect((await editor.get(CHANGES)).body.items).toEqual([]);
  });

  test.each(['proposer', 'editor'] as const)("takes the digests of a %s's reviews", async (role) => {
    const { request, [role]: author } = await desk();
    const { resource, ...body } = resize('p1');
    const plan = (
      await request('PUT', `/api/v1/resources/${resource}?dryRun=true`, { body, token: author.token })
    ).body;
    const items = [{ ...resize('p1'), digest: plan.digest }];
    const { digest } = (await author.post(`${CHANGES}?dryRun=true`, { title: 'Resize', items })).body;
    expect(statesOf(await author.propose(items, { digest }))).toEqual(['pending']);
  });

  test('stores one change for one Idempotency-Key', async () => {
    const { request, editor } = await desk();
    const send = async (key, body) => {
      const headers = { 'Idempotency-Key': key };
      const answer = await request('POST', CHANGES, {
        body: { title: 'Resize', ...body },
        token: editor.token,
        headers,
      });
      return answer.body.id ?? answer.body.code;
    };
    const typed = (id, values = {}) => ({
      items: [{ ...resize(id), draft: { ...resize(id).draft, ...values } }],
    });
    const set = (path, value) => ({ resources: [addressOf('p3')], edits: [{ op: 'set', path, value }] });

    const [first, second] = await Promise.all([send('a', typed('p1')), send('a', typed('p1'))]);
    expect(second).toBe(first);
    expect(await send('a', typed('p2'))).toBe('idempotency-key-reused');
    expect(await send('a', typed('p1', { size: 7 }))).toBe('idempotency-key-reused');

    const bulk = await send('b', set('/size', 7));
    expect(await send('b', set('/size', 7))).toBe(bulk);
    expect(await send('b', set('/size', 8))).toBe('idempotency-key-reused');

    // A hash of a hidden value would outlive the change, and confirm a guess.
    const hidden = await send('c', set('/script', 'echo first'));
    expect(await send('c', set('/script', 'echo other'))).toBe(hidden);
    expect((await editor.get(CHANGES)).body.items).toHaveLength(3);
  });
});

test('the list is newest first, in pages, by state', async () => {
  const { proposer, editor } = await desk(toyWithPools(4));
  const ids = [];
  for (const id of ['p1', 'p2', 'p3']) ids.unshift((await proposer.propose([resize(id)])).id);
  await editor.propose([resize('p4')]);
  const first = (await editor.get(`${CHANGES}?state=proposed&limit=2&summary=true`)).body;
  const second = (await editor.get(`${CHANGES}?state=proposed&limit=2&cursor=${first.nextCursor}`)).body;
  expect([...first.items, ...second.items].map(({ id }) => id)).toEqual(ids);
  expect([first.items[0].items, second.items[0].items.length, second.nextCursor]).toEqual([
    undefined,
    1,
    null,
  ]);
});

test('the list has views, and keeps to a scope', async () => {
  const { proposer, editor, approver } = await desk();
  await proposer.propose([resize('p1')], { title: 'proposed' });
  await editor.propose([resize('p2')], { title: 'ready' });
  await editor.apply((await editor.propose([resize('p3')], { title: 'applied' })).id);
  const titles = async (who: typeof editor, query: string) =>
    (await who.get(`${CHANGES}?${query}`)).body.items.map(({ title }: { title: string }) => title);
  expect(await titles(approver, 'view=waiting')).toEqual(['ready', 'proposed']);
  expect(await titles(proposer, 'view=waiting')).toEqual([]);
  expect(await titles(editor, 'view=mine')).toEqual(['applied', 'ready']);
  expect(await titles(editor, 'view=ended')).toEqual(['applied']);
  expect(await titles(editor, 'view=open&state=applied')).toEqual([]);
  expect(await titles(editor, `within=${addressOf('p2')}`)).toEqual(['ready']);
});
