import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { addressPath } from '#core/address.ts';
import { startTestGateway } from '#server/testing/gateway.ts';

let gateway;
beforeAll(async () => (gateway = await startTestGateway()));
afterAll(() => gateway.close());

const post = (path, body, token?) => gateway.request('POST', `/api/v1/code/${path}`, { body, token });
const listed = async () => (await gateway.request('GET', '/api/v1/resources?limit=200')).body.items;
const textIn = ({ body }, format) => body.items.find((file) => file.format === format).text;

test('every sandbox kind exports, and each file imports again as that kind', async () => {
  const samples = new Map(
    (await listed()).filter(({ status }) => status.state === 'ready').map((item) => [item.kind, item]),
  );
  expect(samples.size).toBeGreaterThan(8);
  for (const resource of samples.values()) {
    const exported = await post(`${addressPath(resource)}/export`, {});
    expect(exported.status, resource.kind).toBe(200);
    for (const { text, format } of exported.body.items) {
      const { body } = await post('import', { text });
      expect(
        body.items?.flatMap(({ targets }) => targets),
        `${resource.kind} as ${format}`,
      ).toContainEqual({ connection: resource.connection, kind: resource.kind });
    }
  }
});

test('a draft keeps a variable for a stored secret that it leaves out, and loses it when cleared', async () => {
  const resource = (await listed()).find(
    ({ kind, document, secrets }) =>
      kind === 'node-configuration' && (document.initScript ?? secrets['/initScript']),
  );
  const path = `${addressPath(resource)}/export`;
  const { initScript, ...kept } = (await gateway.request('GET', `/api/v1/resources/${addressPath(resource)}`))
    .body.document;
  expect(JSON.stringify((await post(path, {})).body)).not.toContain(initScript);
  expect(textIn(await post(path, { draft: kept }), 'terraform')).toMatch(/var\.init_script/);
  expect(textIn(await post(path, { draft: { ...kept, initScript: null } }), 'terraform')).not.toMatch(
    /init_script/,
  );
});

test('only a resource that exists gets an import block', async () => {
  const { id, ...place } = (await listed()).find(({ kind }) => kind === 'fleet');
  expect(textIn(await post(`${addressPath({ ...place, id })}/export`, {}), 'terraform')).toContain(
    `id = "${place.parent}/${id}"`,
  );
  expect(
    textIn(await post(`${addressPath(place)}/export`, { draft: { id: 'new' } }), 'terraform'),
  ).not.toContain('import');
});

test('a secret in a file does not come back', async () => {
  const base64 = Buffer.from('\ufeffid: a\nhetzner:\n  enabled: true\n  apiKey: hunter2', 'utf16le').toString(
    'base64',
  );
  const { body } = await post('import', { base64 });
  expect(body.items).toMatchObject([
    { document: { id: 'a' }, notes: [{ path: '/hetzner/apiKey', line: 4 }] },
  ]);
  expect(JSON.stringify(body) + gateway.logLines.join()).not.toContain('hunter2');
});

test('offers only the connections in scope', async () => {
  const token = await gateway.token({ role: 'viewer', scopes: ['spot'] });
  expect((await post('import', { text: 'scalingProfile: aggressive' }, token)).body.items).toMatchObject([
    { targets: [] },
  ]);
});

test('a broken or oversized file is refused with its cause', async () => {
  expect((await post('import', { text: 'a: 1\na: 2' })).body).toMatchObject({
    status: 422,
    detail: 'Line 2: "a" is already set on line 1.',
    issues: [{ line: 2 }],
  });
  expect(
    (await post('import', { base64: Buffer.alloc(5 * 2 ** 20 + 1, 'a').toString('base64') })).body.detail,
  ).toMatch(/larger than 5 MB/);
});

test('while the importer is busy, a further file is told when to come back', async () => {
  const busy = vi.spyOn(gateway.services.importer, 'isBusy', 'get').mockReturnValue(true);
  onTestFinished(() => busy.mockRestore());
  const { status, headers, body } = await post('import', { text: 'scalingProfile: aggressive' });
  expect([status, body.code, headers.get('Retry-After')]).toEqual([429, 'rate-limited', '10']);
});

test('reads a folder in the child process, and refuses one with its file and line', async () => {
  const main = {
    path: 'a/main.tf',
    text: 'variable "n" {}\nresource "castai_node_template" "a" { name = var.n }',
  };
  const values = { path: 'a/prod.tfvars', base64: Buffer.from('n = "prod"').toString('base64') };
  const { body } = await post('import', { files: [main, values], varFiles: [values.path] });
  expect(body.items).toMatchObject([
    { name: 'prod', file: 'a/main.tf', line: 2, targets: [{ kind: 'node-template' }] },
  ]);

  const broken = await post('import', { files: [main, { path: 'a/b.tf', text: '\nlocals {' }] });
  expect([broken.status, broken.body.detail]).toEqual([422, expect.stringMatching(/^a\/b.tf:2: Not valid/)]);
  for (const wrong of [
    { files: [main, main] },
    { files: [{ ...main, path: '../main.tf' }] },
    { files: [main], varFiles: ['b.tfvars'] },
  ])
    expect((await post('import', wrong)).status).toBe(400);
});
