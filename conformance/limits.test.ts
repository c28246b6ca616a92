import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { addressPath } from '#core/address.ts';
import { setAt } from '#core/pointer.ts';
import { providers } from '#providers/registry.ts';
import { apiAt } from '../e2e/support/api.ts';
import { startGateway } from '../e2e/support/gateway.ts';

const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const map = (length, value: unknown = 0, key = (index) => `k${index}`) =>
  Object.fromEntries(times(length, (index) => [key(index), value]));
const nested = (depth, value) => times(depth, () => 0).reduce((inner) => ({ a: inner }), value);
const script = (lines) => times(lines, (index) => `echo line ${index}\n`).join('');

/** Each is laid into a free-form map of a document. The pair is just inside and just outside one limit. */
const CORNERS = {
  'a long key over a large map': [
    { ['k'.repeat(740)]: map(10_000) },
    { ['k'.repeat(800)]: map(10_000) },
    /long keys/,
  ],
  'a key of slashes over a large map': [
    { ['/'.repeat(74)]: map(10_000) },
    { ['/'.repeat(80)]: map(10_000) },
    /long keys/,
  ],
  'many values, deep down': [nested(56, map(2, map(7800))), nested(56, map(2, map(8500))), /deeply nested/],
  'every total at once': [
    nested(
      2,
      map(11, map(8900), (index) => `${index}`.padEnd(32, 'k')),
    ),
    nested(
      2,
      map(12, map(8900), (index) => `${index}`.padEnd(32, 'k')),
    ),
    /100000 values/,
  ],
  'many lines, deep down': [
    nested(56, 'a\n'.repeat(15_500)),
    nested(56, 'a\n'.repeat(17_500)),
    /deeply nested/,
  ],
  'a long key beside many short ones': [
    { ...map(9990, 'v'), ['é'.repeat(500_000)]: 'v' },
    { ...map(10_000, 'v'), ['é'.repeat(500_000)]: 'v' },
    /10000 entries/,
  ],
  'a long text, deep down': [
    nested(56, { a: 'é '.repeat(1_350_000) }),
    nested(56, { a: 'é '.repeat(1_400_000) }),
    /4 MiB/,
  ],
};
/** A map that takes any value, and is exported in every format. */
const FREE_FORM = ['node-configuration', '/kubeletConfig'];
/** Maps of strings, so that each value is a fault as well. */
const OF_STRINGS = [
  ['aks-vng', '/labels', 'every total at once'],
  ['aks-vng', '/labels', 'a long key beside many short ones'],
  ['nodepools.karpenter.sh', '/spec/template/metadata/annotations', 'a long key over a large map'],
];

let gateway;
beforeAll(async () => {
  const connections = providers.map(({ id, sandbox }) => ({
    id: sandbox.connectionId,
    provider: id,
    sandbox: true,
  }));
  // The rate would refuse most of these before the work that is being tested.
  const config = { connections, limits: { requestsPerSecond: 100_000 } };
  gateway = await startGateway({ config, env: { NODE_OPTIONS: '--max-old-space-size=512' } });
  await apiAt(gateway.url).indexed();
});
afterAll(() => gateway.stop());

async function send(method, path, body) {
  const headers = { 'Content-Type': 'application/json' };
  const reply = await fetch(`${gateway.url}/api/v1/${path}`, { method, headers, body: JSON.stringify(body) });
  const text = await reply.text();
  expect(text.length).toBeLessThan(100_000_000);
  return { status: reply.status, detail: reply.ok ? '' : JSON.parse(text).detail };
}

async function firstOf(kind) {
  const api = apiAt(gateway.url);
  const { items } = await api.call('GET', `resources?kind=${kind}`);
  return api.read(items.find(({ denied, name }) => !denied?.update && !name.startsWith('fault')));
}

/** Every route that takes a document. The write's digest is wrong, so that it is planned in full and stores nothing. */
function callsWith(resource, draft) {
  const { connection, kind, parent, document: base } = resource;
  const place = addressPath({ connection, kind, parent });
  return {
    export: () => send('POST', `code/${place}/export`, { draft }),
    machines: () => send('POST', `machines/${place}`, { draft }),
    'plan a create': () => send('POST', `resources/${place}?dryRun=true`, { draft }),
    write: () => send('PUT', `resources/${addressPath(resource)}`, { base, draft, digest: 'other' }),
  };
}

async function expectAnswered(calls) {
  for (const [name, call] of Object.entries(calls)) {
    const { status, detail } = await call();
    expect([200, 404, 409, 422], `${name}: ${detail}`).toContain(status);
  }
}

async function expectRefused(calls, cause) {
  for (const [name, call] of Object.entries(calls))
    expect(await call(), name).toEqual({ status: 413, detail: expect.stringMatching(cause) });
}

describe('under a 512 MB heap', { timeout: 300_000 }, () => {
  test.each([
    ['a 100 kB key over 10,000 entries', { ['k'.repeat(100_000)]: map(10_000) }, /long keys/],
    ['90,000 values at depth 58', nested(54, map(9, map(10_000))), /long keys|deeply nested/],
  ])('%s is refused', async (_, value, cause) => {
    const resource = await firstOf('aks-vng');
    await expectRefused(callsWith(resource, { ...resource.document, labels: value }), cause);
  });

  test.each([...Object.keys(CORNERS).map((corner) => [...FREE_FORM, corner]), ...OF_STRINGS])(
    '%s %s holding %s',
    async (kind, path, corner) => {
      const [inside, outside, cause] = CORNERS[corner];
      const resource = await firstOf(kind);
      await expectAnswered(callsWith(resource, setAt(resource.document, path, inside)));
      await expectRefused(callsWith(resource, setAt(resource.document, path, outside)), cause);
    },
  );

  test('a long script beside many faults that quote it', async () => {
    const resource = await firstOf('node-configuration');
    const tags = map(10_000, 0, (index) => `echo line ${index}`);
    const calls = (lines) =>
      callsWith(resource, { ...resource.document, tags, initScript: btoa(script(lines)) });
    await expectAnswered(calls(49_000));
    await expectRefused(calls(50_001), /line breaks/);
  });

  test('a real write at the limits is saved, with its history', async () => {
    const resource = await firstOf('node-configuration');
    const draft = { ...resource.document, kubeletConfig: CORNERS['every total at once'][0] };
    const path = `resources/${addressPath(resource)}`;
    expect(await send('PUT', path, { base: resource.document, draft })).toMatchObject({ status: 200 });
    expect(await send('GET', `${path}/history`, undefined)).toMatchObject({ status: 200 });
  });

  test('an import whose notes repeat a long key', async () => {
    const unreadable = times(5000, (index) => `k${index} = var.a`).join('\n');
    const read = (length) =>
      send('POST', 'code/import', {
        text: `resource "castai_node_configuration" "a" {\ntags = {\n${'k'.repeat(length)} = {\n${unreadable}\n}\n}\n}\n`,
      });
    expect(await read(1000)).toMatchObject({ status: 200 });
    expect(await read(10_000)).toEqual({ status: 413, detail: expect.stringContaining('Import a part') });
  });
});
