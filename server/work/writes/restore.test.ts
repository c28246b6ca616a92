import { expect, it } from 'vitest';
import { PLACE, WEB, workbench } from './testing/workbench.ts';

async function deleted() {
  const gateway = await workbench();
  await gateway.request('DELETE', WEB);
  return {
    ...gateway,
    restore: (name: string, restores = 'web') =>
      gateway.request('POST', PLACE, { body: { draft: { name }, restores } }),
    restoredAs: async (request?) => (await gateway.request('GET', `${WEB}/history`, request)).body.restoredAs,
  };
}

it('links a deleted resource to the one that restores it, and refuses a second', async () => {
  const { restore, restoredAs, toy, history } = await deleted();
  expect(await restoredAs()).toBeUndefined();
  await restore('web-2');
  expect(await restoredAs()).toMatchObject({ parent: 'east', id: 'web-2', name: 'web-2' });
  expect(await history(`${PLACE}/web-2`)).toMatchObject([{ action: 'create', restored: true }]);

  const { status, body } = await restore('web-3');
  expect([status, body.issues[0].message]).toEqual([422, expect.stringContaining('"web-2"')]);
  expect(toy.items.map(({ id }) => id)).toEqual(['web-2']);
});

it('restores once when two ask at the same moment', async () => {
  const { restore, toy } = await deleted();
  await Promise.all([restore('web-2'), restore('web-3')]);
  expect(toy.items).toHaveLength(1);
});

it('offers it again once the restored one is deleted, and follows a chain of restores', async () => {
  const { restore, restoredAs, request } = await deleted();
  await restore('web-2');
  await request('DELETE', `${PLACE}/web-2`);
  expect(await restoredAs()).toBeUndefined();
  await restore('web-3', 'web-2');
  expect(await restoredAs()).toMatchObject({ id: 'web-3' });
});

it('names neither resource to someone who may see only the other', async () => {
  const { restore, restoredAs, token, request } = await deleted();
  await restore('other');
  const viewerOf = async (id: string) => ({
    token: await token({ role: 'viewer', scopes: [`toy/pool/east/${id}`] }),
  });
  expect(await restoredAs(await viewerOf('web'))).toBeUndefined();
  expect((await request('GET', `${PLACE}/other/history`, await viewerOf('other'))).text).not.toContain('web');
});
