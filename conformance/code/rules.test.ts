import { afterAll, beforeAll, expect, test } from 'vitest';
import { isError } from '#core/issue.ts';
import { setAt } from '#core/pointer.ts';
import { celRules } from '#core/validation/cel/rules.ts';
import { sample, sampleSchema, trueRules } from '#core/validation/testing/rule-cases.ts';
import { createValidator } from '#core/validation/validate.ts';
import { run } from '#server/cli/validate.ts';
import { fileOf, outcomeOf } from '#server/work/code/testing/commands.ts';
import { CRDS, startKubeServer, type KubeServer } from '../kube/server.ts';

let kube: KubeServer;
beforeAll(async () => (kube = await startKubeServer({ crds: [] })));
afterAll(() => kube?.stop());

async function install(kind: string, spec: object) {
  const plural = `${kind.toLowerCase()}s`;
  const schema = { type: 'object', properties: { spec } };
  await kube.install({
    metadata: { name: `${plural}.example.com` },
    spec: {
      group: 'example.com',
      scope: 'Cluster',
      names: { kind, plural },
      versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: schema } }],
    },
  });
  const manifest = (body, metadata = { name: 'a' }) => ({
    apiVersion: 'example.com/v1',
    kind,
    metadata,
    spec: body,
  });
  return {
    path: `/apis/example.com/v1/${plural}`,
    manifest,
    validate: createValidator({ ...schema, 'x-dialect': 'kubernetes' }, celRules),
  };
}

test('the rules that hold here hold on an API server', async () => {
  const { path, manifest } = await install('Sample', {
    ...sampleSchema,
    'x-kubernetes-validations': trueRules.map((rule) => ({ rule, message: rule.replaceAll('\n', ' ') })),
  });
  expect((await kube.call('POST', path, manifest(sample))).spec).toEqual(sample);
});

const text = (more = {}) => ({ type: 'string', ...more });
const FORMATS = [
  'uri',
  'uuid',
  'ipv4',
  'ipv6',
  'cidr',
  'date',
  'date-time',
  'duration',
  'byte',
  'hostname',
  'email',
  'mac',
  'hexcolor',
];
const mixed = {
  type: 'object',
  properties: {
    ...Object.fromEntries(FORMATS.map((format) => [format, text({ format })])),
    word: text({ pattern: '(?i)^[[:alpha:]]+$', maxLength: 2 }),
    step: { type: 'number', multipleOf: 1, minimum: 0, exclusiveMinimum: true },
    maybe: { type: 'integer', nullable: true, default: 1 },
    surge: {
      'x-kubernetes-int-or-string': true,
      anyOf: [{ type: 'integer' }, { type: 'string' }],
      pattern: '^\\d+%$',
    },
    set: { type: 'array', items: text(), 'x-kubernetes-list-type': 'set' },
    keyed: {
      type: 'array',
      maxItems: 3,
      'x-kubernetes-list-type': 'map',
      'x-kubernetes-list-map-keys': ['a'],
      items: {
        type: 'object',
        required: ['a'],
        properties: {
          a: { type: 'integer' },
          b: { type: 'integer', default: 0, 'x-kubernetes-validations': [{ rule: 'self >= oldSelf' }] },
        },
      },
    },
    either: {
      type: 'object',
      properties: { a: { type: 'integer' }, b: { type: 'integer' } },
      oneOf: [{ required: ['a'] }, { required: ['b'] }],
    },
    map: { type: 'object', additionalProperties: { type: 'integer' }, minProperties: 1 },
    free: { 'x-kubernetes-preserve-unknown-fields': true },
    open: { type: 'object', additionalProperties: true },
    loose: { type: 'array', items: { type: 'object' }, 'x-kubernetes-preserve-unknown-fields': true },
    sparse: {
      type: 'object',
      additionalProperties: { type: 'integer', nullable: true },
      'x-kubernetes-validations': [{ rule: "'a' in self" }],
    },
    inner: {
      type: 'object',
      'x-kubernetes-embedded-resource': true,
      'x-kubernetes-preserve-unknown-fields': true,
    },
  },
};

const VALUES = [
  ...[
    null,
    true,
    0,
    1,
    1.5,
    0.3,
    '',
    'ab',
    'AB',
    'abc',
    'é',
    '10%',
    '/a',
    'https://example.com',
    'a b',
    'a.example.com',
    'a@example.com',
  ],
  ...[
    '10.0.0.1',
    '10.0.0.256',
    '::1',
    '10.0.0.0/8',
    '2030-01-31',
    '2030-02-31',
    '2030-01-31T09:00:00+01:00',
    '1h30m',
    '3 days',
    'YWI=',
  ],
  ...[
    '0123456789abcdef0123456789abcdef',
    '00:11:22:33:44:55',
    [],
    ['a', 'a'],
    ['a', null],
    {},
    { a: 1 },
    { a: null },
    { a: 1, b: 1 },
  ],
  ...[
    [{ a: 1 }],
    [{ a: 1 }, { a: 1 }],
    [{ a: 2 }, { a: 1, b: 2 }],
    [{ b: 1 }],
    { apiVersion: 'v1', kind: 'Pod' },
  ],
  ...[1e20, '010.0.0.1', '010.0.0.0/8', '2030-01-31t09:00:00z', 'A <a@example.com>', '#0af', 'https://a/%zz'],
  ...[{ a: { b: 1 } }, { apiVersion: 'a/b/c', kind: 'Pod' }, { apiVersion: 'v1', kind: '' }],
  ...[{ name: 'A_b' }, { name: 'a/b' }, { labels: { 'a b': 'c' } }].map((metadata) => ({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata,
  })),
];

test('creates and updates get the verdict of an API server', async () => {
  const { path, manifest, validate } = await install('Mixed', mixed);
  const stored = await kube.call('POST', path, manifest({ keyed: [{ a: 1, b: 1 }] }, { name: 'stored' }));
  const disagreements = [];
  for (const field of [...Object.keys(mixed.properties), 'unknown']) {
    for (const value of VALUES) {
      // The server lets a list pass for a string that has a format. We do not follow it there.
      if (FORMATS.includes(field) && Array.isArray(value)) continue;
      const created = manifest({ [field]: value });
      const attempts = [{ method: 'POST', url: path, draft: created, base: undefined }];
      if (field === 'keyed')
        attempts.push({
          method: 'PUT',
          url: `${path}/stored`,
          draft: setAt(stored, '/spec/keyed', value),
          base: stored,
        });
      for (const { method, url, draft, base } of attempts) {
        const { status } = await kube.request(method, `${url}?dryRun=All&fieldValidation=Strict`, draft);
        if (status < 300 === validate(draft, { base }).some(isError))
          disagreements.push(`${method} ${field} ${JSON.stringify(value)}: ${status}`);
      }
    }
  }
  expect(disagreements).toEqual([]);
}, 240_000);

test('the command agrees on metadata, on a status, and on objects that are older than their rules', async () => {
  const integer = { type: 'integer' };
  const pair = { type: 'object', properties: { a: integer, b: integer } };
  const list = { type: 'array', items: text() };
  const { path, manifest } = await install('Aged', { type: 'object', properties: { list, pair } });
  const stored = await kube.call('POST', path, manifest({ list: ['a', 'a'], pair: { a: 9 } }));

  const properties = {
    list: { ...list, 'x-kubernetes-list-type': 'set' },
    pair: { ...pair, allOf: [{ properties: { a: { maximum: 1 } } }] },
  };
  const openAPIV3Schema = {
    type: 'object',
    properties: { spec: { type: 'object', properties }, status: pair },
    'x-kubernetes-validations': [{ rule: 'size(self.metadata.name) < 8' }],
  };
  const versions = [
    { name: 'v1', served: true, storage: true, subresources: { status: {} }, schema: { openAPIV3Schema } },
  ];
  const crd = await kube.call('PATCH', `${CRDS}/ageds.example.com`, { spec: { versions } });
  const isAccepted = async (draft) => {
    const [method, url] = draft.metadata.uid ? ['PUT', `${path}/a`] : ['POST', path];
    return (await kube.request(method, `${url}?dryRun=All&fieldValidation=Strict`, draft)).status < 300;
  };
  await expect.poll(() => isAccepted(manifest({}, { name: 'too-long' })), { timeout: 60_000 }).toBe(false);

  const fresh = manifest({}, { name: 'b' });
  for (const [draft, valid] of [
    [manifest({}, { generateName: 'a-' }), true],
    [manifest({}, { generateName: 'abc-' }), false],
    [setAt(fresh, '/metadata/finalizers', ['a b']), false],
    [{ ...fresh, status: { a: 'wrong' } }, true],
    [{ ...fresh, status: { c: 1 } }, false],
    [setAt(stored, '/spec/list/2', 'b'), true],
    [setAt(stored, '/spec/pair/b', 1), false],
  ]) {
    const [file, crdFile, old] = [draft, crd, stored].map((content) => fileOf(JSON.stringify(content)));
    const { status } = await outcomeOf(() => run([file], { crd: crdFile, old: draft.metadata.uid && old }));
    expect([await isAccepted(draft), status === 0], JSON.stringify(draft)).toEqual([valid, valid]);
  }
});
