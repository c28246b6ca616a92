import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { REDACTED_TEXT } from '#core/redaction/documents.ts';
import { ProviderError } from '#providers/kit/errors.ts';
import { folderForTest } from '#server/testing/gateway.ts';
import { workbench, PLACE, richToy, WEB } from './testing/workbench.ts';

const cloud = (apiKey?: string | null) => ({ cloud: { enabled: true, apiKey } });

describe('a stored secret', () => {
  it('is kept, replaced and cleared', async () => {
    const { save, toy } = await workbench(richToy(cloud('first-key')));
    await save({ size: 6 });
    expect(toy.web().document).toMatchObject(cloud('first-key'));
    await save(cloud('second-key'));
    expect(toy.web().document).toMatchObject(cloud('second-key'));
    expect((await save(cloud(null))).body.secrets['/cloud/apiKey']).toBe(false);
    expect(toy.web().document.cloud).toEqual({ enabled: true });
  });

  it('that the provider never returns is left out when kept, and null when cleared', async () => {
    const toy = richToy({ cloud: { enabled: true } });
    toy.web().unreturned = ['/cloud/apiKey'];
    const { review } = await workbench(toy);
    expect((await review({ size: 6 })).request.body.pool.cloud).toEqual({ enabled: true });
    expect(await review(cloud(null))).toMatchObject({
      changes: [{ path: '/cloud/apiKey', hidden: 'cleared' }],
      request: { body: { pool: cloud(null) } },
    });
  });

  it('that is copied into another field is hidden there, and survives a save', async () => {
    const key = 'a-key-of-unmistakable-length';
    const { base, save, toy } = await workbench(richToy({ ...cloud(key), args: [`--key=${key}`] }));
    expect(base.args).toEqual([`--key=${REDACTED_TEXT}`]);
    expect((await save({ args: [`--token=${REDACTED_TEXT}`] })).body.issues).toMatchObject([
      { path: '/args/0', severity: 'error' },
    ]);
    expect((await save({ args: ['-v', `--key=${REDACTED_TEXT}`] })).text).not.toContain(key);
    expect(toy.web().document.args).toEqual(['-v', `--key=${key}`]);
  });

  it('cannot be guessed from a plan or its digest', async () => {
    const { review } = await workbench(richToy(cloud('right-guess')));
    expect(await review(cloud('right-guess'))).toEqual(await review(cloud('wrong-guess')));
    for (const guess of ['right-guess', 'wrong-guess']) {
      const { request } = await review({ labels: { guess } });
      expect(request.body.pool).toMatchObject({ labels: { guess }, ...cloud(REDACTED_TEXT) });
    }
  });
});

it('sensitive text is in the plan that an editor reviews, and not in history', async () => {
  const { review, save, history } = await workbench(richToy({ script: 'echo old' }));
  const { changes, digest } = await review({ script: 'echo new' });
  expect(changes).toMatchObject([{ path: '/script', before: 'echo old', after: 'echo new' }]);
  expect((await save({ script: 'echo unreviewed' }, { digest })).body.code).toBe('plan-changed');
  expect((await save({ script: 'echo new' }, { digest })).status).toBe(200);
  const entries = await history();
  expect(entries[0]).toMatchObject({ note: null, changes: [{ path: '/script', hidden: 'replaced' }] });
  expect(JSON.stringify(entries)).not.toContain('echo');
});

it('a planted secret is nowhere in the database, the log or any reply', async () => {
  const [stored, typed, line] = [
    'stored"Key/+9f8e7d6c5b4a',
    'typed"Key/+0a1b2c3d4e5f',
    'export TOKEN=a1b2c3d4',
  ];
  const script = Buffer.from(`#!/bin/sh\n${line}\n`).toString('base64');
  const spellings = (text: string) => [
    text,
    JSON.stringify(text).slice(1, -1),
    encodeURIComponent(text),
    btoa(text),
  ];
  const echo = [stored, typed].flatMap(spellings).join(' | ');
  const dataDirectory = folderForTest();
  const toy = richToy({ ...cloud(stored), users: [{ login: 'a', password: stored }], script });
  const gateway = await workbench(toy, { dataDirectory });
  const viewer = await gateway.token({ role: 'viewer' });

  const replies: string[] = [];
  const send = async (method: string, path: string, body?: object, token?: string) => {
    const reply = await gateway.request(method, path, { body, token });
    replies.push(reply.text);
    return reply;
  };
  const { base } = gateway;
  const draft = { ...base, ...cloud(typed), users: [{ login: 'b', password: typed }, { login: 'a' }] };
  const put = async (changes = {}, extras = {}) =>
    (await send('PUT', WEB, { base, draft: { ...draft, ...changes }, note: `New key ${typed}`, ...extras }))
      .status;

  await send('PUT', `${WEB}?dryRun=true`, { base, draft });
  expect(await put({ size: 101 })).toBe(422);
  expect(await put({ cloud: [{ apiKey: typed }] })).toBe(422);
  expect(await put({}, { digest: 'another' })).toBe(409);
  toy.changeElsewhere({ cloud: undefined! });
  expect(await put()).toBe(409);
  toy.changeElsewhere(cloud(stored));

  const message = `Bad: ${echo} in ${line}`;
  for (const error of [
    new ProviderError('invalid', message, { issues: [{ path: '/cloud', message, severity: 'error' }] }),
    new ProviderError('timeout', message, { outcomeUnknown: true }),
    new Error(message),
  ]) {
    const restore = toy.intercept(() => Promise.reject(error));
    expect(await put()).toBeGreaterThan(400);
    restore();
  }
  const restore = toy.intercept(async (deliver) => {
    await deliver();
    toy.changeElsewhere({ lastKey: typed });
    toy.web().status.message = `Rejected ${typed}`;
  });
  expect(await put()).toBe(200);
  restore();

  // From here on the provider does not return the typed key, yet goes on quoting it.
  toy.changeElsewhere({ cloud: { enabled: true }, users: [], size: 9 });
  await send('GET', WEB);
  await send('GET', '/api/v1/resources');
  await vi.waitFor(async () => expect((await gateway.history())[0].actor).toBeNull());
  await send('POST', PLACE, { draft: { ...draft, name: 'copy' } });
  await send('POST', `${WEB}/actions/roll`);
  await send('DELETE', `${WEB}?dryRun=true`);
  await send('DELETE', WEB);

  const editorsReplies = replies.splice(0);
  await send('GET', '/api/v1/history.csv', undefined, viewer);
  const { items } = (await send('GET', '/api/v1/history', undefined, viewer)).body;
  expect(items.length).toBeGreaterThan(10);
  for (const { id, resource, versions } of items)
    for (const side of versions)
      await send('GET', `${PLACE}/${resource.id}/history/${id}/${side}`, undefined, viewer);

  const files = readdirSync(dataDirectory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'));
  const kept = [...files, ...gateway.logLines, ...replies];
  expect(files.join()).toContain(`New key ${REDACTED_TEXT}`);
  const holding = (texts: string[], needles: string[]) =>
    texts.filter((text) => needles.some((needle) => text.includes(needle)));
  expect(
    holding([...kept, ...editorsReplies], ['9f8e7d6c5b4a', '0a1b2c3d4e5f', btoa(stored), btoa(typed)]),
  ).toEqual([]);
  expect(holding(kept, [script, line])).toEqual([]);
});
