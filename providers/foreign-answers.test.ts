import { describe, expect, test } from 'vitest';
import { memoryStore, sandboxFetch } from './kit/imitation.ts';
import { providers } from './registry.ts';

const text = (status, body) => () => new Response(body, { status });
const json = (status, body) => () => Response.json(body, { status });
const PAGE = '<html><head><title>Nothing here</title></head></html>';

const REFUSALS = {
  'an HTML 404': text(404, PAGE),
  'an empty 404': text(404, ''),
  'a plain-text 404': text(404, '404 page not found'),
  "a gateway's JSON 404": json(404, { message: 'no Route matched with those values' }),
  'an HTML 400': text(400, PAGE),
  'an HTML 409': text(409, PAGE),
  'an empty 408': text(408, ''),
  'an HTML 410': text(410, PAGE),
  'an HTML 200': text(200, PAGE),
  'a 200 with an error in JSON': json(200, { error: 'Sign in first' }),
};
const WITHOUT_LIST = {
  'an empty 200': text(200, ''),
  'a 200 with an empty object': json(200, {}),
  'a 200 with an empty envelope': json(200, { response: {} }),
};

/** The real adapter on its sandbox, behind a proxy that answers by itself once told to. */
function behindProxy(provider) {
  const sandbox = sandboxFetch(provider.sandbox, memoryStore(provider.sandbox));
  let proxy;
  const connection = provider.connect(provider.sandbox.settings, {
    directory: '.',
    fetch: async (url, init) => (!url.endsWith('/token') && proxy?.(new URL(url))) || sandbox(url, init),
  });
  return { connection, intercept: (answer) => (proxy = answer) };
}

async function firstOf(kind) {
  const [{ id: parent }] = await kind.parents();
  const [listed] = kind.listAll ? await kind.listAll() : await kind.list(parent);
  return kind.read(listed.parent, listed.id);
}

const named = (id) => providers.find((provider) => provider.id === id);

describe.each(providers.map((provider) => [provider.id, provider]))('%s', (_, provider) => {
  test.each(Object.entries({ ...REFUSALS, ...WITHOUT_LIST }))(
    'takes %s for no absence',
    async (_name, answer) => {
      const { connection, intercept } = behindProxy(provider);
      for (const kind of await connection.kinds()) {
        intercept(undefined);
        const stored = await firstOf(kind);
        intercept(answer);
        await expect(kind.read(stored.parent, stored.id)).rejects.toMatchObject({ failure: 'bad-reply' });
        await expect(kind.list(stored.parent)).rejects.toMatchObject({ failure: 'bad-reply' });
        if (kind.nodes) expect((await kind.nodes(stored)).unavailable).toBeTruthy();
      }
    },
  );

  test.each(Object.entries(REFUSALS))('leaves a write unknown after %s', async (_name, answer) => {
    const { connection, intercept } = behindProxy(provider);
    for (const kind of await connection.kinds()) {
      intercept(undefined);
      const stored = await firstOf(kind);
      const writes = [
        // What nobody can create, nobody can delete.
        ...(kind.summary.createDenied ? [] : [await kind.prepareDelete(stored, {})]),
        await kind.prepareUpdate(stored, stored.document, {}),
      ];
      intercept(answer);
      for (const write of writes)
        await expect(write.send()).rejects.toMatchObject({ failure: 'bad-reply', outcomeUnknown: true });
    }
  });

  test('still believes its own "not found"', async () => {
    for (const kind of await behindProxy(provider).connection.kinds()) {
      const { parent } = await firstOf(kind);
      await expect(kind.read(parent, 'absent')).rejects.toMatchObject({ failure: 'not-found' });
      await expect(kind.read('absent', 'absent')).rejects.toMatchObject({ failure: 'not-found' });
    }
  });
});

test.each([
  ['cloudfleet', 'fleet'],
  ['castai', 'node-configuration'],
])('%s asks its list what a bare 404 means', async (id, kindId) => {
  const { connection, intercept } = behindProxy(named(id));
  const kind = (await connection.kinds()).find(({ summary }) => summary.id === kindId);
  const stored = await firstOf(kind);
  intercept(({ pathname }) => [stored.id, 'absent'].includes(pathname.split('/').at(-1)) && text(404, '')());
  await expect(kind.read(stored.parent, stored.id)).rejects.toMatchObject({ failure: 'bad-reply' });
  await expect(kind.read(stored.parent, 'absent')).rejects.toMatchObject({ failure: 'not-found' });
});

test("Spot's own 404 is about the route, not the group", async () => {
  const { connection, intercept } = behindProxy(named('spot'));
  const [kind] = await connection.kinds();
  const { parent, id } = await firstOf(kind);
  intercept(json(404, { response: { errors: [{ code: 'NOT_FOUND', message: 'No such route' }] } }));
  await expect(kind.read(parent, id)).rejects.toMatchObject({ failure: 'bad-reply' });
});

describe('a cluster', () => {
  test.each(Object.entries({ ...REFUSALS, ...WITHOUT_LIST }))('loses no CRD to %s', async (_, answer) => {
    const { connection, intercept } = behindProxy(named('kubernetes'));
    intercept(({ pathname }) => pathname === '/apis/karpenter.sh/v1' && answer());
    await expect(connection.kinds()).rejects.toMatchObject({ failure: 'bad-reply' });
  });

  test("does not take a proxy's 403 for an account that may list no namespaces", async () => {
    const { connection, intercept } = behindProxy(named('kubernetes'));
    const kind = (await connection.kinds()).find(({ summary }) => summary.parentTitle);
    intercept(text(403, PAGE));
    await expect(kind.parents()).rejects.toMatchObject({ failure: 'bad-reply' });
  });

  test("does not take a proxy's page for a dry run that passed", async () => {
    const { connection, intercept } = behindProxy(named('kubernetes'));
    const [kind] = await connection.kinds();
    const prepared = await kind.prepareDelete(await firstOf(kind), {});
    intercept(text(200, PAGE));
    await expect(prepared.rehearse()).rejects.toMatchObject({ failure: 'bad-reply', outcomeUnknown: false });
  });
});
