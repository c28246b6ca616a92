import { describe, expect, test } from 'vitest';
import { fileOf, folderOf, outcomeOf } from '#server/work/code/testing/commands.ts';
import { run } from './validate.ts';

const validate = (content, options) => outcomeOf(() => run([fileOf(content)], options));

const spec = {
  type: 'object',
  required: ['size'],
  properties: {
    size: { type: 'integer', maximum: 9 },
    zone: {
      type: 'string',
      'x-kubernetes-validations': [{ rule: 'self == oldSelf', message: 'zone is immutable' }],
    },
  },
};
const crd = () =>
  fileOf({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    spec: {
      group: 'example.com',
      names: { kind: 'Pool' },
      scope: 'Namespaced',
      versions: [
        { name: 'v0', served: false, schema: { openAPIV3Schema: {} } },
        {
          name: 'v1',
          served: true,
          subresources: { status: {} },
          schema: { openAPIV3Schema: { type: 'object', properties: { spec } } },
        },
      ],
    },
  });
const pool = (name, body, version = 'v1') =>
  `apiVersion: example.com/${version}\nkind: Pool\nmetadata: { name: ${name} }\nspec:\n  ${body}\n`;

describe('against a CRD', () => {
  test('gives file, line and field for each document', async () => {
    const documents = [
      pool('a', 'size: 1\nstatus: { any: 1 }'),
      pool('b', 'size: 10\n  sise: 1'),
      'apiVersion: v1\nkind: ConfigMap\n',
      pool('c', '{}', 'v0'),
    ];
    const { status, stdout } = await validate(documents.join('---\n'), { crd: crd() });
    expect(status).toBe(1);
    expect(stdout.split('\n')).toEqual([
      'file:12: error: spec.size: Must be at most 9.',
      'file:13: error: spec.sise: Unknown field.',
      'file:15: warning: Not checked: this is no Pool.example.com.',
      'file:18: error: apiVersion: Must be example.com/v1.',
      'file: not valid (3 definitions, 3 errors, 1 warning)',
      '',
    ]);
  });

  test('pairs each document with the old one of its name', async () => {
    const old = fileOf([pool('b', '{ size: 1, zone: x }'), pool('a', '{ size: 10, zone: x }')].join('---\n'));
    const { stdout } = await validate(
      [pool('a', '{ size: 10, zone: x }'), pool('b', '{ size: 1, zone: z }')].join('---\n'),
      { crd: crd(), old, json: true },
    );
    expect(JSON.parse(stdout)).toEqual({
      valid: false,
      issues: [
        { file: 'file', line: 5, path: '/spec/size', severity: 'warning', message: 'Must be at most 9.' },
        { file: 'file', line: 11, path: '/spec/zone', severity: 'error', message: 'zone is immutable' },
      ],
    });
  });

  test.each(['apiVersion: v1\nkind: ConfigMap', '', 'a: ['])(
    'does not pass %j, in which nothing was checked',
    async (content) => {
      const { status, stdout } = await validate(content, { crd: crd(), json: true });
      expect([status, JSON.parse(stdout).valid]).toEqual([1, false]);
    },
  );
});

describe('against a kind', () => {
  test('checks Terraform at its own lines, and takes a computed value as set', async () => {
    const text =
      'resource "spotinst_ocean_aks_np_virtual_node_group" "a" {\n  name = var.name\n  spot_percentage = 101\n}';
    const { status, stdout } = await validate(text, { kind: 'spot/aks-vng' });
    expect(status).toBe(1);
    expect(stdout.split('\n').slice(0, -2)).toEqual([
      'file:2: warning: name: Needs a value in place of var.name.',
      expect.stringMatching(/^file:3: error: strategy.spotPercentage: Must be at most 100/),
    ]);
  });

  test('warns of a field that it does not know', async () => {
    const { status, stdout } = await validate('name: a\nlables: {}', { kind: 'spot/aks-vng' });
    expect([status, stdout]).toEqual([
      0,
      expect.stringContaining('file:2: warning: lables: Not a known field.'),
    ]);
  });

  test('asks a new fleet for its key, but not one that had it', async () => {
    const fleet = { id: 'a', hetzner: { enabled: true } };
    expect((await validate(fleet, { kind: 'cloudfleet/fleet' })).status).toBe(1);
    for (const apiKey of ['a'.repeat(64), '****']) {
      const old = fileOf({ ...fleet, hetzner: { enabled: true, apiKey } });
      expect(
        (await validate({ ...fleet, limits: { cpu: 4 } }, { kind: 'cloudfleet/fleet', old })).status,
      ).toBe(0);
    }
  });
});

test.each([
  [() => ({}), /Give --crd FILE or --kind/],
  [() => ({ kind: 'spot/vng' }), /The kinds are: .*spot\/aks-vng/],
  [() => ({ crd: '/no/such/file' }), /Cannot read \/no\/such\/file/],
  [() => ({ crd: fileOf(pool('a', '{}')) }), /holds no CustomResourceDefinition/],
  [() => ({ crd: crd(), old: fileOf('a: [') }), /file:1: error: Not valid YAML/],
])('wrong usage ends with status 2, case %#', async (options, cause) => {
  expect(await validate(pool('a', 'size: 1'), options())).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(cause),
  });
});

test('checks folders and files together, each definition by its kind or by a CRD among them', async () => {
  const folder = folderOf({
    'pools/a.yaml': pool('a', 'size: 10'),
    'pools/app.yaml': 'apiVersion: apps/v1\nkind: Deployment\n',
    'ocean/main.tf':
      'resource "spotinst_ocean_aks_np_virtual_node_group" "a" {\n for_each = var.shares\n name = each.key\n spot_percentage = each.value\n}',
    'ocean/variables.tf': 'variable "shares" {}',
    'ocean/terraform.tfvars': 'shares = { fine = 100, over = 101 }',
    '.terraform/broken.tf': '{',
  });
  const { status, stdout } = await outcomeOf(() => run([folder, crd()], {}));
  expect([status, ...stdout.split('\n').slice(0, -1)]).toEqual([
    1,
    expect.stringMatching(
      /^ocean\/main.tf:4: error: strategy.spotPercentage: Must be at most 100.*\["over"\]\)$/,
    ),
    'pools/a.yaml:5: error: spec.size: Must be at most 9.',
    'pools/app.yaml:1: warning: Not checked: its CRD is not among the paths. Give --crd or --gateway.',
    expect.stringContaining('not valid (3 definitions, 2 errors, 1 warning)'),
  ]);
  expect((await outcomeOf(() => run([folderOf({})], {}))).status).toBe(1);
});
