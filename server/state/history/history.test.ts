import { parse } from 'csv-parse/sync';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { ProviderError } from '#providers/kit/errors.ts';
import { folderForTest } from '#server/testing/gateway.ts';
import { hold, pool } from '#server/testing/toy-provider.ts';
import { workbench, PLACE, richToy, WEB } from '#server/work/writes/testing/workbench.ts';
import { LATE_LANDING_MS, settle } from './settle.ts';

const ADDRESS = { connection: 'toy', kind: 'pool', parent: 'east', id: 'web' };
const lost = () => Promise.reject(new ProviderError('timeout', 'No answer.', { outcomeUnknown: true }));

function skipAhead(milliseconds: number) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + milliseconds });
  onTestFinished(() => void vi.useRealTimers());
}

describe('a write', () => {
  it('is recorded with who, why, what and both versions', async () => {
    const { save, history, token, request } = await workbench(richToy({ script: 'boot' }));
    await save({ size: 6 }, { note: 'Peak' }, { token: await token() });
    const [entry] = await history();
    expect(entry).toMatchObject({
      actor: 'tester@example.com',
      action: 'update',
      outcome: 'succeeded',
      note: 'Peak',
      changes: [{ path: '/size', before: 5, after: 6 }],
      versions: ['before', 'after'],
    });
    await request('DELETE', WEB);
    const version = await request('GET', `${WEB}/history/${entry.id}/before`);
    expect(version.body).toEqual({ document: { name: 'web', size: 5 }, omitted: ['/script'] });
    expect((await request('GET', `${PLACE}/other/history/${entry.id}/before`)).status).toBe(404);
  });

  it('is recorded when it is refused or fails', async () => {
    const { save, history, toy } = await workbench();
    await save({ size: 101 });
    toy.intercept(() => Promise.reject(new ProviderError('unreachable', 'Down.')));
    await save({ size: 6 });
    expect(await history()).toMatchObject([
      { outcome: 'failed', detail: 'Down.', versions: [] },
      { outcome: 'refused', detail: expect.stringContaining('/size') },
    ]);
  });

  it('is recorded when not even its parent can be read', async () => {
    const { save, history, toy } = await workbench();
    const general = await toy.kind.describe();
    toy.kind.describe = async (parent) =>
      parent ? Promise.reject(new ProviderError('unreachable', 'Down.')) : general;
    expect((await save({ size: 6 })).status).toBe(502);
    expect(await history()).toMatchObject([{ outcome: 'failed', detail: 'Down.' }]);
  });

  it('has its intent stored before the provider is called', async () => {
    const { save, history, toy } = await workbench();
    let seen;
    toy.intercept(async (deliver) => ((seen = await history()), deliver()));
    await save({ size: 6 });
    expect(seen).toMatchObject([{ outcome: 'pending', changes: [{ path: '/size' }] }]);
  });

  it('is not made when its intent cannot be stored', async () => {
    const { save, toy, services } = await workbench();
    await services.store.database.schema.dropTable('history').execute();
    expect([(await save({ size: 6 })).body.code, toy.writes()]).toEqual(['store-unavailable', []]);
  });
});

describe('an unknown outcome', () => {
  const writes = {
    update: ({ save }) => save({ size: 6 }),
    delete: ({ request }) => request('DELETE', WEB),
    create: ({ request }) => request('POST', PLACE, { body: { draft: { name: 'db' } } }),
  };

  describe.each(Object.entries(writes))('of an %s', (action, write) => {
    const address = { ...ADDRESS, id: action === 'create' ? 'db' : 'web' };
    const outcomeAfterRead = async ({ services, history }) => {
      await settle(services, address);
      return (await history(`${PLACE}/${address.id}`)).map(({ outcome }) => outcome);
    };

    it('is settled as succeeded when a read finds it', async () => {
      const gateway = await workbench();
      gateway.toy.intercept((deliver) => deliver().then(lost));
      await write(gateway);
      expect(await outcomeAfterRead(gateway)).toEqual(['succeeded']);
    });

    it('is settled as failed only once it can no longer land', async () => {
      const gateway = await workbench();
      gateway.toy.intercept(lost);
      await write(gateway);
      expect(await outcomeAfterRead(gateway)).toEqual(['unknown']);
      skipAhead(LATE_LANDING_MS);
      expect(await outcomeAfterRead(gateway)).toEqual(['failed']);
    });
  });

  it('stays unknown when only a secret changed', async () => {
    const { save, toy, services, history } = await workbench(richToy({ cloud: { enabled: true } }));
    toy.intercept(lost);
    await save({ cloud: { enabled: true, apiKey: 'new-key' } });
    skipAhead(LATE_LANDING_MS);
    await settle(services, ADDRESS);
    expect(await history()).toMatchObject([
      { outcome: 'unknown', detail: expect.stringContaining('cannot show') },
    ]);
  });

  it('does not take the credit for a second try', async () => {
    const { save, toy, history, services } = await workbench();
    const restore = toy.intercept(lost);
    await save({ size: 6 });
    restore();
    await save({ size: 6 });
    skipAhead(LATE_LANDING_MS);
    await settle(services, ADDRESS);
    expect(await history()).toMatchObject([{ outcome: 'succeeded' }, { outcome: 'failed' }]);
  });
});

describe('a change made elsewhere', () => {
  it('is recorded when the index sees it, without an actor', async () => {
    const { toy, request, history } = await workbench(richToy({ script: 'a' }));
    toy.changeElsewhere({ size: 7, script: 'b' });
    toy.items.push(pool('east', 'db'));
    await Promise.all([request('GET', WEB), request('GET', `${PLACE}/db`)]);
    const changes = [
      { path: '/size', before: 5, after: 7 },
      { path: '/script', hidden: 'replaced' },
    ];
    await vi.waitFor(async () =>
      expect(await history()).toMatchObject([{ actor: null, action: 'update', changes }]),
    );
    await vi.waitFor(async () => expect(await history(`${PLACE}/db`)).toMatchObject([{ action: 'create' }]));

    toy.items.shift();
    await request('GET', WEB);
    await vi.waitFor(async () =>
      expect((await history())[0]).toMatchObject({ action: 'delete', versions: ['before'] }),
    );
  });

  it('is recorded before the save that finds it, and apart from it', async () => {
    const { toy, save, history } = await workbench();
    toy.changeElsewhere({ floor: 1 });
    await save({ size: 6 });
    expect(await history()).toMatchObject([
      { changes: [{ path: '/size' }] },
      { actor: null, changes: [{ path: '/floor' }] },
    ]);
  });

  it('is found after the gateway was down', async () => {
    const [toy, dataDirectory] = [richToy(), folderForTest()];
    const first = await workbench(toy, { dataDirectory });
    await first.save({ size: 6 });
    await first.close();
    toy.changeElsewhere({ size: 7 });
    const { history } = await workbench(toy, { dataDirectory });
    await vi.waitFor(async () =>
      expect((await history())[0]).toMatchObject({ actor: null, changes: [{ before: 6, after: 7 }] }),
    );
  });

  it('is not what the index sees of our own write under way', async () => {
    const { toy, save, request, history, services } = await workbench();
    const release = hold(toy, /PUT/);
    const saved = save({ size: 6 });
    await vi.waitFor(() => expect(toy.writes()).toEqual(['PUT']));
    await request('GET', WEB);
    release();
    await saved;
    await services.store.locks.hold('toy/pool/east/web', async () => {});
    expect(await history()).toHaveLength(1);
  });
});

describe('the export', () => {
  it.each(['=1+1', '+1', '-1', '@SUM(A1)', '\t=1', '  =1'])('keeps the note %j as text', async (note) => {
    const { save, request } = await workbench();
    await save({ size: 6 }, { note });
    const rows = parse((await request('GET', '/api/v1/history.csv')).text, { columns: true, bom: true });
    expect(rows).toMatchObject([{ note: `'${note}`, changes: '/size: 5 → 6', name: 'web' }]);
  });

  it('keeps quotes, commas and lines within their cell, and follows the filters', async () => {
    const { save, request } = await workbench();
    await save({ size: 101 });
    await save({ size: 6 }, { note: 'a "b",\n=c' });
    const { text } = await request('GET', '/api/v1/history.csv?outcome=succeeded');
    expect(parse(text, { columns: true, bom: true })).toMatchObject([{ note: 'a "b",\n=c' }]);
  });
});

describe('the activity list', () => {
  it("pages, and keeps to the caller's scopes", async () => {
    const { save, request, token } = await workbench();
    await save({ size: 6 });
    await request('POST', PLACE, { body: { draft: { name: 'db' } } });
    const first = (await request('GET', '/api/v1/history?limit=1')).body;
    const second = (await request('GET', `/api/v1/history?limit=1&cursor=${first.nextCursor}`)).body;
    expect([first, second]).toMatchObject([
      { items: [{ action: 'create' }] },
      { items: [{ action: 'update' }], nextCursor: null },
    ]);

    const scoped = { token: await token({ role: 'viewer', scopes: ['toy/*/east/web'] }) };
    expect((await request('GET', '/api/v1/history', scoped)).body.items).toMatchObject([
      { action: 'update' },
    ]);
    expect((await request('GET', '/api/v1/history.csv', scoped)).text).not.toContain('create');
    expect((await request('GET', `${PLACE}/db/history`, scoped)).status).toBe(403);
    expect((await request('GET', '/api/v1/history?since=yesterday')).status).toBe(400);
  });

  it('drops what is older than the retention', async () => {
    const dataDirectory = folderForTest();
    const first = await workbench(richToy(), { dataDirectory });
    await first.save({ size: 101 });
    skipAhead(3 * 24 * 60 * 60_000);
    const after = async (retentionDays: number) =>
      (await workbench(richToy(), { dataDirectory, config: { history: { retentionDays } } })).history();
    expect(await after(4)).toHaveLength(1);
    expect(await after(2)).toHaveLength(0);
  });

  it('keeps the sandbox apart, and forgets it at a reset', async () => {
    const connections = [
      { id: 'toy', provider: 'toy' },
      { id: 'demo', provider: 'toy', sandbox: true },
    ];
    const { request, services } = await workbench(richToy(), { config: { connections } });
    for (const id of ['toy', 'demo'])
      await request('POST', `/api/v1/resources/${id}/pool/east/web/actions/roll`);
    const listed = async () =>
      (await request('GET', '/api/v1/history')).body.items.map(({ resource }) => resource.connection);
    expect(await listed()).toEqual(['demo', 'toy']);
    expect(await services.store.database.selectFrom('history').select('connection').execute()).toEqual([
      { connection: 'toy' },
    ]);
    await request('POST', '/api/v1/sandbox/reset');
    expect(await listed()).toEqual(['toy']);
  });
});
