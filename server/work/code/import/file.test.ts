import { describe, expect, test } from 'vitest';
import { read, readFiles, readOne, refusalOf } from '../testing/files.ts';

const document = { name: 'wéb', nodeCountLimits: { maxCount: 3 } };
const clean = {
  yaml: 'name: wéb\nnodeCountLimits:\n  maxCount: 3\n',
  json: '{\n  "name": "wéb",\n  "nodeCountLimits": { "maxCount": 3 }\n}\n',
  terraform:
    'resource "spotinst_ocean_aks_np_virtual_node_group" "a" {\n  name = "wéb"\n  max_count = 3\n}\n',
  pulumi: 'new spotinst.azure.OceanNpVirtualNodeGroup("a", {\n  name: "wéb",\n  maxCount: 3,\n});\n',
};
const savedAs = {
  'a byte-order mark': (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'UTF-16, big-endian': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  tabs: (text) => text.replaceAll('  ', '\t'),
  'a fence': (text) => `Here it is:\n\n\`\`\`\n${text}\`\`\`\n\n\`\`\`sh\n$ apply\n\`\`\`\n`,
};

describe.each(Object.entries(clean))('%s', (format, text) => {
  test.each(Object.entries(savedAs))('with %s', async (_, save) => {
    const { definitions, notes } = await read(save(text));
    expect(notes).toEqual([]);
    expect(definitions).toMatchObject([{ format, document, kind: { path: 'spot/aks-vng' } }]);
  });
});

describe('a Pulumi program among the scripts of a folder', () => {
  const program = `import * as spotinst from "@pulumi/spotinst";\n${clean.pulumi}`;
  const otherScript = Buffer.from('// café', 'latin1');

  test.each(Object.entries(savedAs))('is found with %s', async (_, save) => {
    const found = await readFiles({ 'index.ts': save(program), 'other.js': otherScript });
    expect(found).toMatchObject({ definitions: [{ file: 'index.ts', document }], notes: [] });
  });

  test('is refused by name as UTF-16 without its mark', async () => {
    const { notes } = await readFiles({
      'index.ts': Buffer.from(program, 'utf16le'),
      'main.tf': clean.terraform,
    });
    expect(notes).toMatchObject([{ file: 'index.ts', message: expect.stringContaining('not UTF-8') }]);
  });
});

test.each([
  '// ours\n{ "name": "wéb", /* why */ "nodeCountLimits": { "maxCount": 3, }, }',
  '---\n# ours\n<<: [&a { name: wéb }, { name: other }]\nnodeCountLimits: { maxCount: 3 }\n---\n',
  '{ name: wéb, nodeCountLimits: { maxCount: 3 } }',
  JSON.stringify({ virtualNodeGroup: document }),
  JSON.stringify({ connection: 'spot', kind: 'aks-vng', document }),
])('reads %s', async (text) => expect((await readOne(text)).document).toEqual(document));

test("takes a reply's cluster and id, and drops what the server owns", async () => {
  const item = { ...document, id: 'vng-1', oceanId: 'o-1', createdAt: '2030-01-31T09:00:00Z', labels: null };
  const found = await readOne(JSON.stringify({ request: {}, response: { kind: 'spotinst', items: [item] } }));
  expect([found.document, found.parent, found.id]).toEqual([document, 'o-1', 'vng-1']);
});

test('lists the manifests of several documents and of a List, with their lines', async () => {
  const { definitions } = await read(
    'apiVersion: v1\nkind: List\nitems:\n- apiVersion: a/v1\n  kind: A\n  items: [1]\n---\napiVersion: a/v1\nkind: B\n',
  );
  expect(definitions.map(({ line, document: { kind } }) => [line, kind])).toEqual([
    [4, 'A'],
    [8, 'B'],
  ]);
});

test('offers each kind that a document fits equally', async () => {
  const { definitions } = await read('name: a\nimageId: ami-1\n');
  expect(definitions.map(({ kind }) => kind.path)).toEqual(['spot/aws-vng', 'spot/ecs-vng']);
});

test('says so when YAML would change a value', async () => {
  const wire = await readOne(
    'restrictScaleDown: yes\nlabels: { a: no }\nnodePoolProperties:\n  kubernetesVersion: 1.30\n',
  );
  expect(wire.document).toEqual({
    restrictScaleDown: true,
    labels: { a: 'no' },
    nodePoolProperties: { kubernetesVersion: '1.30' },
  });
  expect(wire.notes).toEqual([expect.stringMatching(/^4 .*in quotes/)]);
  const manifest = await readOne('apiVersion: a/v1\nspec: { a: on, b: "on", c: 0644 }');
  expect(manifest.document.spec).toEqual({ a: true, b: 'on', c: 420 });
  expect(manifest.notes).toHaveLength(2);
});

const doubling = (line: (index: number) => string, length = 40) =>
  Array.from({ length }, (_, index) => line(index)).join('\n');

test.each([
  ['nothing', ' \n# only this\n', /undefined The file holds no definition/],
  ['prose', 'hello there', /1 Expected a definition/],
  ['another kind of file', 'colour: red', /1 No definition found: its fields fit no kind/],
  ['a repeated key', 'name: a\nname: b', /2 "name" is already set on line 1/],
  ['a repeated JSON key', '{"name": 1,\n"name": 2}', /2 "name" is already set/],
  ['broken JSON', '{"name": "a"\n"b": 1}', /2 Not valid JSON: comma expected/],
  ['broken YAML', 'name: a\nlabels:\n  a: 1\n\tb: 2', /4 Not valid YAML: Tabs/],
  ['a template', 'name: {{ .Values.name }}', /1 .*render it first/],
  ['a circular alias', 'name: &a [*a]', /1 This alias/],
  ['UTF-16 without its mark', Buffer.from('name: a', 'utf16le'), /1 This is not UTF-8/],
  ['another encoding', Buffer.from('name: a\nlabels: { a: é }', 'latin1'), /2 This is not UTF-8/],
  ['over 5 MB', `name: ${'a'.repeat(5 * 2 ** 20)}`, /larger than 5 MB/],
  ['deep JSON', '['.repeat(1e6), /64 levels/],
  ['deep YAML', `a: ${'['.repeat(1e6)}`, /64 levels/],
  ['deep Terraform', `a = ${'['.repeat(1e6)}`, /64 levels/],
  ['deep TypeScript', `const a = ${'['.repeat(1e6)}`, /64 levels/],
  [
    'aliases that multiply',
    `a0: &a0 x\n${doubling((i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]`)}`,
    /expand to more than 5 MB/,
  ],
  [
    'locals that multiply',
    `locals {\na0 = "x"\n${doubling((i) => `a${i + 1} = "\${local.a${i}}\${local.a${i}}"`)}\n}\n${clean.terraform.replace('"wéb"', 'local.a40')}`,
    /expand to more than 5 MB/,
  ],
  [
    'constants that multiply',
    `const a0 = [1];\n${doubling((i) => `const a${i + 1} = [a${i}, a${i}];`)}\n${clean.pulumi.replace('"wéb"', 'a40')}`,
    /expand to more than 5 MB/,
  ],
  [
    'aliases that repeat small values',
    `a0: &a0 1\n${doubling((i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]`, 18)}`,
    /more than 500,000 values/,
  ],
  [
    'documents whose aliases are too large only together',
    `apiVersion: a/v1\na: &a ${'x'.repeat(1000)}\nb: [${'*a,'.repeat(2000)}]\n---\n`.repeat(3),
    /9 .*expand to more than 5 MB/,
  ],
  [
    'resources whose locals are too large only together',
    `locals {\na = "${'x'.repeat(2e6)}"\n}\n${clean.terraform.replace('"wéb"', 'local.a').repeat(3)}`,
    /12 .*expand to more than 5 MB/,
  ],
])('refuses %s', async (_, content, cause) => {
  expect(await refusalOf(content)).toMatch(new RegExp(`^InputError .*${cause.source}`));
});

test('takes exactly 64 levels', async () => {
  const nested = (levels: number) =>
    `{"apiVersion": "a/v1", "spec": ${'['.repeat(levels - 1)}${']'.repeat(levels - 1)}}`;
  const indented = (levels: number) =>
    `apiVersion: a/v1\n${Array.from({ length: levels }, (_, level) => `${' '.repeat(level)}a:`).join('\n')} 1`;
  for (const make of [nested, indented]) {
    expect(await refusalOf(make(64))).toBe('accepted');
    expect(await refusalOf(make(65))).toMatch(/64 levels/);
  }
});

test('a long document is told by its start, and read whole', async () => {
  const labels = Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`k${index}`, 'v']));
  const document = { name: 'a', labels, nodeCountLimits: { maxCount: 3 } };
  const { definitions } = await read(JSON.stringify(document));
  expect(definitions).toMatchObject([{ kind: { path: 'spot/aks-vng' }, document }]);
});
