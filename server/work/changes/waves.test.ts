import { afterEach, describe, expect, test, vi } from 'vitest';
import { ProviderError } from '#providers/kit/errors.ts';
import { folderForTest } from '#server/testing/gateway.ts';
import { hold } from '#server/testing/toy-provider.ts';
import { HEALTH_MAX_WAIT_MS } from './run.ts';
import { addressOf, desk, resize, statesOf, toyWithPools } from './testing/desk.ts';

const THREE = ['p1', 'p2', 'p3'].map((id) => resize(id));
const FAILING = { state: 'failing', label: 'Failing' } as const;
const until = (check: () => unknown) => vi.waitFor(check, { timeout: 20_000, interval: 10 });
const skipAhead = (ms: number) =>
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + ms, shouldAdvanceTime: true });

afterEach(() => vi.useRealTimers());

test('the last size repeats, and only applied items fill a wave', async () => {
  const { editor, toy } = await desk(toyWithPools(6));
  const items = [1, 2, 3, 4, 5, 6].map((number) => resize(`p${number}`));
  const proposed = await editor.propose(items, { waves: { sizes: [1, 2] } });
  expect(proposed.items.map(({ wave }) => wave)).toEqual([1, 2, 2, 3, 3, 4]);
  toy.edit('p1', { size: 6 });
  const applied = await editor.apply(proposed.id);
  expect(applied.items.map(({ wave }) => wave)).toEqual([undefined, 1, 2, 2, 3, 3]);
  expect(applied).toMatchObject({ state: 'applied', progress: { wave: 3, waves: 3 } });
});

test('a pause outlasts a stop and a restart, and then the change carries on by itself', async () => {
  const toy = toyWithPools(3);
  const options = { dataDirectory: folderForTest() };
  const first = await desk(toy, options);
  const { id } = await first.editor.propose(THREE, { waves: { sizes: [1, 2], pauseSeconds: 120 } });
  expect((await first.editor.act('apply', id)).body.state).toBe('applying');
  await until(async () => expect((await first.editor.glance(id)).progress?.nextWaveAt).toBeDefined());
  expect((await first.editor.act('stop', id, { reason: 'Wait' })).body.stopped).toMatchObject({
    by: 'editor',
    reason: 'Wait',
  });
  await first.approver.act('apply', id);
  await first.close();

  const { editor } = await desk(toy, options);
  expect(await editor.glance(id)).toMatchObject({
    earlierRuns: [{ applied: { by: 'editor' }, stopped: { by: 'editor', reason: 'Wait' } }],
    applied: { by: 'approver' },
  });
  expect([(await editor.glance(id)).state, toy.sizes()]).toEqual(['applying', [6, 5, 5]]);
  skipAhead(120_000);
  expect([(await editor.atRest(id)).state, toy.writes()]).toEqual(['applied', ['PUT', 'PUT', 'PUT']]);
});

test('a stop lets the item under way finish, and applying twice sends nothing twice', async () => {
  const { editor, approver, toy } = await desk();
  const { id } = await editor.propose(THREE);
  const release = hold(toy, /^PUT/);
  const replies = await Promise.all([editor.act('apply', id), approver.act('apply', id)]);
  expect(replies.map(({ status }) => status)).toEqual([200, 200]);
  await until(() => expect(toy.writes()).toEqual(['PUT']));
  await editor.act('stop', id);
  release();
  await until(async () =>
    expect(statesOf(await editor.glance(id))).toEqual(['applied', 'pending', 'pending']),
  );
  expect([(await editor.apply(id)).state, toy.writes().length]).toEqual(['applied', 3]);
});

describe('the next wave', () => {
  const waves = { sizes: [1] };

  test('does not start after a resource began to fail, until it is well or that is overruled', async () => {
    const { editor, toy, events } = await desk();
    const { id } = await editor.propose(THREE, { waves });
    toy.intercept(async (deliver) => {
      await deliver();
      for (const item of toy.items) if (item.document.size === 6) item.status = FAILING;
    });
    const reason = 'Wave 1 is less healthy than before: p1 (toy) is failing, and was ready.';
    for (const _ of [1, 2]) expect((await editor.apply(id)).stopped).toMatchObject({ by: null, reason });
    expect([toy.sizes(), events.at(-1)]).toMatchObject([[6, 5, 5], { type: 'stopped', actor: null, reason }]);

    // Overruling one wave says nothing of the next.
    expect((await editor.apply(id, { ignoreHealth: true })).stopped?.reason).toContain('Wave 2');
    toy.find('p2').status = { state: 'ready', label: 'Ready' };
    expect([(await editor.apply(id)).state, toy.sizes()]).toEqual(['applied', [6, 6, 6]]);
  });

  test('starts after a resource that was failing already', async () => {
    const { editor, toy } = await desk();
    toy.find('p1').status = FAILING;
    expect((await editor.apply((await editor.propose(THREE, { waves })).id)).state).toBe('applied');
  });

  test.each([
    ['ready', 'applied'],
    ['pending', 'stopped'],
  ] as const)('waits a while for one that is reconciling (then %s)', async (state, end) => {
    const { editor, toy } = await desk();
    const { id } = await editor.propose(THREE.slice(0, 2), { waves });
    toy.intercept((deliver) =>
      deliver().then(() => (toy.find('p1').status = { state: 'pending', label: 'Busy' })),
    );
    await editor.act('apply', id);
    await until(async () =>
      expect((await editor.glance(id)).progress?.waitingFor).toContain('p1 (toy) is pending'),
    );
    expect(toy.sizes()).toEqual([6, 5, 5]);
    toy.find('p1').status = { state, label: state };
    skipAhead(HEALTH_MAX_WAIT_MS);
    expect((await editor.atRest(id)).state).toBe(end);
  });
});

describe('the first bad outcome stops it', () => {
  async function withSecondWrite(fault: (deliver: () => Promise<unknown>) => Promise<unknown>) {
    const people = await desk();
    const sends = { count: 0 };
    people.toy.intercept((deliver) => (++sends.count === 2 ? fault(deliver) : deliver()));
    const { id } = await people.editor.propose(THREE);
    return { ...people, sends, id, stopped: await people.editor.apply(id) };
  }

  test('a refused item is sent again only when that is asked for', async () => {
    const refuse = () => Promise.reject(new ProviderError('conflict', 'The cluster is upgrading.'));
    const { editor, toy, sends, id, stopped } = await withSecondWrite(refuse);
    expect([statesOf(stopped), stopped.stopped?.reason]).toEqual([
      ['applied', 'failed', 'pending'],
      'p2 failed. The cluster is upgrading.',
    ]);
    expect([(await editor.apply(id)).state, toy.sizes(), sends.count]).toEqual(['stopped', [6, 5, 6], 3]);
    expect([(await editor.apply(id, { retryFailed: true })).state, toy.sizes()]).toEqual([
      'applied',
      [6, 6, 6],
    ]);
  });

  test('an unanswered item is never sent again, and history says what became of it', async () => {
    const lose = (deliver: () => Promise<unknown>) =>
      deliver().then(() =>
        Promise.reject(new ProviderError('timeout', 'No answer.', { outcomeUnknown: true })),
      );
    const { editor, sends, id, stopped, request } = await withSecondWrite(lose);
    expect(statesOf(stopped)).toEqual(['applied', 'unknown', 'pending']);
    expect(statesOf(await editor.apply(id, { retryFailed: true }))).toEqual([
      'applied',
      'unknown',
      'applied',
    ]);
    // The next write settles the earlier one.
    const base = { name: 'p2', size: 6 };
    await request('PUT', `/api/v1/resources/${addressOf('p2')}`, {
      body: { base, draft: { ...base, floor: 1 } },
    });
    expect([(await editor.apply(id)).state, sends.count]).toEqual(['applied', 4]);
  });

  test('an item that could not even be read goes with the next resume', async () => {
    const { editor, toy } = await desk();
    const { id } = await editor.propose(THREE);
    toy.beforeAnswer = (call) =>
      call === 'read p2' && Promise.reject(new ProviderError('unreachable', 'Down.'));
    expect(statesOf(await editor.apply(id))).toEqual(['applied', 'failed', 'pending']);
    toy.beforeAnswer = () => {};
    expect([(await editor.apply(id)).state, toy.writes().length]).toEqual(['applied', 3]);
  });
});

describe('a revert', () => {
  test('undoes the applied items, last first, and says what it cannot', async () => {
    const { editor, proposer, toy } = await desk(toyWithPools(3, { script: 'echo one' }));
    const { id } = await editor.propose([
      resize('p1'),
      resize('p2'),
      { type: 'create', resource: 'toy/pool/east', draft: { name: 'new', size: 2 } },
      { type: 'delete', resource: addressOf('web') },
      { type: 'action', resource: addressOf('p3'), name: 'roll' },
    ]);
    expect((await editor.act('revert', id)).status).toBe(409);
    await editor.apply(id);
    toy.edit('p1', { floor: 1 });
    toy.edit('p2', { size: 9 });

    const { status, body: revert } = await proposer.act('revert', id);
    expect([status, revert.state, revert.reverts]).toEqual([201, 'proposed', id]);
    expect(revert.items).toMatchObject([
      { name: 'p3', state: 'skipped', reason: expect.stringContaining('cannot be undone') },
      { name: 'web', action: 'create', state: 'pending', caveat: expect.stringContaining('/script') },
      { name: 'new', action: 'delete', state: 'pending' },
      { name: 'p2', state: 'skipped', reason: expect.stringContaining('Someone else has changed') },
      { name: 'p1', state: 'pending' },
    ]);
    await editor.act('approve', revert.id);
    expect((await editor.apply(revert.id)).state).toBe('applied');
    expect(toy.items.map(({ document }) => document)).toEqual([
      { name: 'p1', size: 5, floor: 1 },
      { name: 'p2', size: 9 },
      { name: 'p3', size: 5 },
      { name: 'web', size: 5 },
    ]);
    expect((await editor.glance(id)).revertedBy).toBe(revert.id);
  });

  test('meets the policies like any other change', async () => {
    const policies = [
      { name: 'grow', rule: 'draft.size > old.size', otherwise: 'deny', message: 'Only grow.' },
    ];
    const { editor } = await desk(undefined, { config: { policies } });
    const { id } = await editor.propose([resize('p1')]);
    await editor.apply(id);
    expect((await editor.act('revert', id)).body.code).toBe('policy-denied');
  });
});
