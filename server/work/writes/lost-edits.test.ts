import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { ProviderError } from '#providers/kit/errors.ts';
import { LATE_LANDING_MS, settle } from '#server/state/history/settle.ts';
import { PLACE, richToy, WEB, workbench } from './testing/workbench.ts';

const ADDRESS = { connection: 'toy', kind: 'pool', parent: 'east', id: 'web' };

function skipAhead(milliseconds: number) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + milliseconds });
  onTestFinished(() => void vi.useRealTimers());
}

async function twoEditors(document = {}) {
  const gateway = await workbench(richToy(document));
  const [first, second] = await Promise.all(
    ['first', 'second'].map(async (subject) => ({ token: await gateway.token({ subject }) })),
  );
  /** Makes a write whose answer never comes, and gives the function that lets it land. */
  async function timedOut(write: () => Promise<{ body }>) {
    let land!: () => Promise<unknown>;
    const restore = gateway.toy.intercept((deliver) => {
      land = deliver;
      return Promise.reject(new ProviderError('timeout', 'No answer.', { outcomeUnknown: true }));
    });
    expect((await write()).body.code).toBe('outcome-unknown');
    restore();
    return land;
  }
  /** The index reads the pool, and history catches up with what it found. */
  async function refresh() {
    const { body } = await gateway.request('GET', WEB);
    await new Promise(setImmediate);
    await gateway.services.store.locks.hold('toy/pool/east/web', async () => {});
    return body;
  }
  return { ...gateway, first, second, timedOut, refresh };
}

describe('two people replace one secret', () => {
  const withKey = (apiKey: string | null) => ({ cloud: { enabled: true, apiKey } });

  it.each(['second-key', null])('tells the later, who gives %j, and writes nothing', async (apiKey) => {
    const { save, request, toy, first, second } = await twoEditors(withKey('old-key'));
    const { secretVersions } = (await request('GET', WEB)).body;
    expect((await save(withKey('first-key'), { secretVersions }, first)).status).toBe(200);

    const refused = await save(withKey(apiKey), { secretVersions }, second);
    expect(refused.body).toMatchObject({ status: 409, code: 'conflict' });
    expect(refused.body.conflicts).toEqual([
      { path: '/cloud/apiKey', hidden: { actor: 'first', at: expect.any(String) } },
    ]);
    expect(toy.web().document).toMatchObject(withKey('first-key'));

    const told = { secretVersions: (await request('GET', WEB)).body.secretVersions };
    expect((await save(withKey(apiKey), told, second)).status).toBe(200);
  });

  it('does not stop a save that leaves the secret alone, or a client that sends no versions', async () => {
    const { save, toy, first, second } = await twoEditors(withKey('old-key'));
    await save(withKey('first-key'), { secretVersions: {} }, first);
    expect((await save({ size: 6 }, { secretVersions: {} }, second)).status).toBe(200);
    expect(toy.web().document).toMatchObject(withKey('first-key'));
    expect((await save(withKey('second-key'), {}, second)).status).toBe(200);
  });

  it("answers a save with the versions that the next one needs, and ignores one's own lost try", async () => {
    const { save, first, timedOut } = await twoEditors(withKey('old-key'));
    const { secretVersions } = (await save(withKey('a-key'), { secretVersions: {} }, first)).body;
    await timedOut(() => save(withKey('b-key'), { secretVersions }, first));
    expect((await save(withKey('b-key'), { secretVersions }, first)).status).toBe(200);
  });
});

it('a plan with nothing to send says where the provider holds something else', async () => {
  const { review, toy } = await twoEditors({ script: 'boot', cloud: { enabled: true, apiKey: 'a-key' } });
  expect(await review({ script: undefined })).toMatchObject({ request: null, differsAt: [] });
  toy.changeElsewhere({ size: 7, script: 'other' });
  expect(await review({})).toMatchObject({ request: null, differsAt: ['/size', '/script'] });
  expect((await review({ size: 7, script: 'other' })).differsAt).toEqual([]);
});

describe('while a save has no known outcome', () => {
  it('the next plan says so and must be acknowledged, until it can no longer land', async () => {
    const { save, review, services, first, timedOut } = await twoEditors();
    const calm = await review({ floor: 1 });
    expect([calm.consequences.disruptive, calm.unsettled]).toEqual([false, []]);
    await timedOut(() => save({ size: 6 }, {}, first));

    const warned = await review({ floor: 1 });
    expect(warned).toMatchObject({
      changeDigest: calm.changeDigest,
      consequences: { disruptive: true },
      unsettled: [{ actor: 'first', action: 'update' }],
      notices: [{ message: expect.stringContaining('may still land') }],
    });
    expect((await save({ floor: 1 }, { digest: calm.digest })).body.code).toBe('plan-changed');
    expect((await save({ floor: 1 }, { digest: warned.digest })).status).toBe(200);
    expect((await review({ floor: 1, profile: 'x' })).unsettled).toHaveLength(1);

    skipAhead(LATE_LANDING_MS);
    await settle(services, ADDRESS);
    expect((await review({ floor: 1, profile: 'x' })).unsettled).toEqual([]);
  });

  it('a plan that was acknowledged stays good once the outcome is known', async () => {
    const { save, review, services, timedOut } = await twoEditors();
    await timedOut(() => save({ size: 6 }));
    const { digest } = await review({ floor: 1 });
    skipAhead(LATE_LANDING_MS);
    await settle(services, ADDRESS);
    expect((await save({ floor: 1 }, { digest })).status).toBe(200);
  });
});

describe.each([
  ['at once', 0],
  ['after it was given up', LATE_LANDING_MS],
])('a save that lands late, %s', (_, delay) => {
  it("is its author's, and the one whose save it undid is told", async () => {
    const { save, request, history, services, first, second, timedOut, refresh } = await twoEditors();
    const land = await timedOut(() => save({ size: 6 }, { note: 'Peak' }, first));
    await save({ floor: 1 }, {}, second);
    skipAhead(delay);
    await settle(services, ADDRESS);
    await land();
    await refresh();

    expect(await history()).toMatchObject([
      {
        actor: 'first',
        outcome: 'succeeded',
        note: 'Peak',
        changes: [
          { path: '/size', before: 5, after: 6 },
          { path: '/floor', before: 1 },
        ],
      },
      { actor: 'second', overwritten: { actor: 'first', paths: ['/floor'] } },
      { actor: 'first', outcome: 'succeeded' },
    ]);
    expect((await refresh()).notices).toMatchObject([{ message: expect.stringMatching(/second.*Floor/) }]);
    const overwritten = async (caller) => (await request('GET', '/api/v1/history/overwritten', caller)).body;
    expect(await overwritten(second)).toMatchObject({ items: [{ changes: [{ path: '/floor' }] }] });
    expect(await overwritten(first)).toEqual({ items: [] });

    await save({ floor: 1 }, {}, second);
    expect([(await refresh()).notices, await overwritten(second)]).toEqual([[], { items: [] }]);
  });

  it('is its author’s when both set the same field', async () => {
    const { save, history, services, first, second, timedOut, refresh } = await twoEditors();
    const land = await timedOut(() => save({ size: 6 }, {}, first));
    await save({ size: 7 }, {}, second);
    skipAhead(delay);
    await settle(services, ADDRESS);
    await land();
    await refresh();
    expect(await history()).toMatchObject([
      { actor: 'first', changes: [{ before: 7, after: 6 }] },
      { overwritten: { paths: ['/size'] } },
      { outcome: 'succeeded' },
    ]);
  });

  it.each([
    ['a value', { size: 6 }],
    ['sensitive text alone', { script: 'new boot' }],
  ])('is one entry when nothing came between, and it changed %s', async (_, changes) => {
    const { save, history, services, first, timedOut, refresh } = await twoEditors({ script: 'boot' });
    const land = await timedOut(() => save(changes, {}, first));
    skipAhead(delay);
    await settle(services, ADDRESS);
    await land();
    await refresh();
    expect(await history()).toMatchObject([{ actor: 'first', outcome: 'succeeded' }]);
  });

  it('is a delete by its author', async () => {
    const { save, request, history, services, first, second, timedOut, refresh } = await twoEditors();
    const land = await timedOut(() => request('DELETE', WEB, first));
    await save({ floor: 1 }, {}, second);
    skipAhead(delay);
    await settle(services, ADDRESS);
    await land();
    await refresh();
    expect(await history()).toMatchObject([
      { actor: 'first', action: 'delete', outcome: 'succeeded' },
      { actor: 'second', overwritten: { paths: ['/floor'] } },
      { actor: 'first', action: 'delete', outcome: 'succeeded' },
    ]);
  });
});

it('a change made elsewhere is not blamed on a save that never landed', async () => {
  const { save, toy, history, services, first, second, timedOut, refresh } = await twoEditors();
  await timedOut(() => save({ size: 6 }, {}, first));
  await save({ floor: 1 }, {}, second);
  toy.changeElsewhere({ floor: 2 });
  await refresh();
  skipAhead(LATE_LANDING_MS);
  await settle(services, ADDRESS);
  const entries = await history();
  expect(entries).toMatchObject([{ actor: null }, { actor: 'second' }, { outcome: 'failed', versions: [] }]);
  expect(entries[1].overwritten).toBeUndefined();
});

it('a create that never landed does not take the credit for the next of its name', async () => {
  const { request, history, services, timedOut } = await twoEditors();
  const create = () => request('POST', PLACE, { body: { draft: { name: 'db' } } });
  await timedOut(create);
  await create();
  skipAhead(LATE_LANDING_MS);
  await settle(services, { ...ADDRESS, id: 'db' });
  expect(await history(`${PLACE}/db`)).toMatchObject([{ outcome: 'succeeded' }, { outcome: 'failed' }]);
});
