import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, test } from 'vitest';
import { ProviderError } from '#providers/kit/errors.ts';
import { folderForTest } from '#server/testing/gateway.ts';
import { TOY_CREDENTIAL } from '#server/testing/toy-provider.ts';
import { addressOf, CHANGES, desk, resize, toyWithPools } from './testing/desk.ts';

const SECRET = 'planted-secret-7c1d9e42';
const [OLD_SCRIPT, NEW_SCRIPT] = ['echo old-private-script', 'echo new-private-script'];
const WEB = { name: 'web', size: 5 };

const setting = (changes: object, base: object = WEB) => ({
  resource: addressOf('web'),
  base,
  draft: { ...base, ...changes },
});
const withSecrets = setting({ script: NEW_SCRIPT, cloud: { enabled: true, apiKey: SECRET } });

const requestsIn = async ({ services }: Awaited<ReturnType<typeof desk>>) =>
  (await services.store.database.selectFrom('change_items').select('request').execute()).map(
    ({ request }) => request,
  );

test('a planted secret reaches the provider, and no reply, file, log or event', async () => {
  const dataDirectory = folderForTest();
  const gateway = await desk(toyWithPools(1, { script: OLD_SCRIPT }), { dataDirectory });
  const { proposer, viewer, approver, toy } = gateway;
  const body = { title: `Rotate to ${SECRET}`, note: `It runs ${NEW_SCRIPT}`, items: [withSecrets] };
  const seenBelow: unknown[] = [(await proposer.post(`${CHANGES}?dryRun=true`, body)).text];
  const seenByEditors: unknown[] = [];
  const { id, ...proposed } = (await proposer.post(CHANGES, body)).body;
  const files = () =>
    readdirSync(dataDirectory, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'));
  async function look() {
    seenByEditors.push(await approver.read(id));
    for (const path of [CHANGES, `${CHANGES}/${id}`, '/api/v1/history'])
      seenBelow.push((await viewer.get(path)).text, (await proposer.get(path)).text);
    seenBelow.push(...files());
  }
  await look();
  expect((await approver.read(id)).items[0]?.plan?.changes).toContainEqual(
    expect.objectContaining({ before: OLD_SCRIPT, after: NEW_SCRIPT }),
  );
  seenByEditors.push((await approver.act('approve', id)).text);

  // A provider may quote what it refuses.
  const restore = toy.intercept(() =>
    Promise.reject(new ProviderError('conflict', `Bad ${SECRET} in ${NEW_SCRIPT}`)),
  );
  expect((await approver.apply(id)).state).toBe('stopped');
  await look();
  restore();
  expect((await approver.apply(id, { retryFailed: true })).state).toBe('applied');
  expect(toy.web().document).toMatchObject({ script: NEW_SCRIPT, cloud: { enabled: true, apiKey: SECRET } });
  await look();
  seenBelow.push(proposed, (await proposer.act('revert', id)).text, gateway.logLines, gateway.events);

  expect(JSON.stringify(seenBelow)).not.toMatch(/planted-secret|private-script/);
  expect(JSON.stringify(seenByEditors)).not.toContain(SECRET);
  expect((await requestsIn(gateway))[0]).toBeNull();
});

test('hidden values are erased when the change is rejected', async () => {
  const gateway = await desk();
  const { id } = await gateway.proposer.propose([withSecrets]);
  expect(await requestsIn(gateway)).toEqual([expect.stringMatching(/^eyJ/)]);
  await gateway.approver.act('reject', id);
  expect(await requestsIn(gateway)).toEqual([null]);
});

test('without auth.secret, only a change that sets no hidden value is stored', async () => {
  const gateway = await desk(toyWithPools(1, { script: OLD_SCRIPT }), {
    config: { auth: { secret: undefined } },
  });
  const local = gateway.holding(undefined);
  const opened = { ...WEB, script: OLD_SCRIPT };
  const bulk = { resources: [addressOf('web')], edits: [{ op: 'set', path: '/size', value: 7 }] };
  for (const item of [withSecrets, setting({ script: NEW_SCRIPT }, opened)].map((each) => ({
    ...each,
    base: opened,
  }))) {
    const { body } = await local.post(CHANGES, { title: 'Rotate', items: [item] });
    expect(body).toMatchObject({ status: 422, detail: expect.stringContaining('no auth.secret') });
  }
  expect((await local.post(CHANGES, { title: 'Resize', ...bulk })).status).toBe(201);

  const { id } = await local.propose([setting({ size: 6 }, opened)]);
  expect(JSON.stringify(await requestsIn(gateway))).not.toContain('private-script');
  await local.apply(id);
  expect(gateway.toy.web().document).toEqual({ ...opened, size: 6 });
});

test('a script that was rewritten since the approval makes the item stale', async () => {
  const { proposer, approver, toy } = await desk(toyWithPools(1, { script: OLD_SCRIPT }));
  const { id } = await proposer.propose([setting({ script: NEW_SCRIPT })]);
  await approver.act('approve', id);
  toy.edit('web', { script: 'echo hotfix' });
  expect([(await approver.apply(id)).items[0]?.state, toy.writes()]).toEqual(['stale', []]);
});

test('under another auth.secret the item fails with the reason, and sends nothing', async () => {
  const [toy, dataDirectory] = [toyWithPools(1), folderForTest()];
  const first = await desk(toy, { dataDirectory });
  const { id } = await first.editor.propose([withSecrets, resize('p1')]);
  await first.close();
  const second = await desk(toy, {
    dataDirectory,
    config: { auth: { secret: 'another-secret-of-at-least-32-characters' } },
  });
  const { stopped } = await second.holding(undefined).apply(id);
  expect([stopped?.reason, toy.writes()]).toEqual([expect.stringContaining('another auth.secret'), []]);
});

it("keeps no credential that is pasted into a change's title, note or reason", async () => {
  const { editor, approver, services } = await desk();
  const pasted = `See ${TOY_CREDENTIAL}`;
  const { id } = await editor.propose([resize('p1')], { title: pasted, note: pasted });
  await approver.act('approve', id, { note: pasted });
  const { body } = await approver.act('reject', id, { reason: pasted });
  expect(body).toMatchObject({ title: 'See [hidden]', rejected: { reason: 'See [hidden]' } });
  const rows = await services.store.database.selectFrom('changes').select('data').execute();
  expect(rows[0].data.match(/See [^"]*/g)).toEqual(Array(4).fill('See [hidden]'));
});
