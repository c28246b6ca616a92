import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { fileOf, outcomeOf } from '#server/work/code/testing/commands.ts';
import { run } from './convert.ts';

const convert = (content, options) => outcomeOf(() => run(fileOf(content), options));
const group = (name, more = '') =>
  `resource "spotinst_ocean_aks_np_virtual_node_group" "x" {\n  ocean_id = "o-1"\n  name = "${name}"\n  ${more}\n}\n`;

test('prints the wire document, and on standard error the rules that it breaks', async () => {
  const { status, stdout, stderr } = await convert(group('a', 'os_disk_size_gb = 30'), { to: 'json' });
  expect([status, JSON.parse(stdout)]).toEqual([0, { name: 'a', nodePoolProperties: { osDiskSizeGB: 30 } }]);
  expect(stderr).toMatch(/^file:4: error: nodePoolProperties.osDiskSizeGB: .*32/);
});

test('carries the cluster from one language to the other', async () => {
  expect((await convert(group('a'), { to: 'pulumi' })).stdout).toContain('oceanId: "o-1"');
});

test('keeps a computed secret as a variable', async () => {
  const { stdout } = await convert(
    'resource "castai_node_configuration" "a" {\n init_script = file("a")\n}',
    { to: 'terraform' },
  );
  expect(stdout).toContain('init_script = var.init_script');
});

test('asks which of several definitions is meant', async () => {
  const both = group('a') + group('b');
  expect(await convert(both, { to: 'yaml' })).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('file:6: b (spot/aks-vng)'),
  });
  expect((await convert(both, { to: 'yaml', name: 'b' })).stdout).toBe('name: b\n');
  expect((await convert(both, { to: 'yaml', name: 'c' })).status).toBe(1);
});

const managed = {
  apiVersion: 'castai.upbound.io/v1alpha1',
  kind: 'NodeTemplate',
  metadata: { name: 'a' },
  spec: { forProvider: { name: 'a', constraints: [{ minCpu: 2 }] } },
};

test("cleans kubectl's output", async () => {
  const annotations = { 'kubectl.kubernetes.io/last-applied-configuration': '{}' };
  const live = { ...managed, metadata: { name: 'a', uid: '1', annotations, finalizers: ['x'] }, status: {} };
  const { stdout, stderr } = await convert({ apiVersion: 'v1', kind: 'List', items: [live] }, { to: 'yaml' });
  expect(parse(stdout)).toEqual(managed);
  expect(stderr).toMatch(/^file:1: warning: metadata.finalizers: Left out[^\n]*\n$/);
});

test.each([
  ['karpenter.k8s.aws/v1', 'EC2NodeClass', { userData: 'hunter2' }],
  [
    'castai.upbound.io/v1alpha1',
    'NodeConfiguration',
    { forProvider: { initScript: 'hunter2' }, initProvider: { initScript: 'hunter2' } },
  ],
])(
  'leaves the sensitive text out of a well-known manifest of %s, and says so',
  async (apiVersion, kind, spec) => {
    const { stdout, stderr } = await convert(
      { apiVersion, kind, metadata: { name: 'a' }, spec },
      { to: 'yaml' },
    );
    expect(parse(stdout).kind).toBe(kind);
    expect(stdout + stderr).not.toContain('hunter2');
    expect(stderr).toMatch(/(userData|initScript): May hold a secret, so left out/);
  },
);

test("reads a Crossplane manifest as its provider's kind when asked to", async () => {
  expect((await convert(managed, { to: 'terraform' })).stdout).toContain('min_cpu = 2');
  expect(JSON.parse((await convert(managed, { to: 'json', kind: 'castai/node-template' })).stdout)).toEqual({
    name: 'a',
    constraints: { minCpu: 2 },
  });
  expect(
    JSON.parse(
      (await convert(managed, { to: 'json', kind: 'kubernetes/nodetemplates.castai.upbound.io' })).stdout,
    ),
  ).toEqual(managed);
});

test('refuses a format that the kind lacks, and a broken file', async () => {
  expect(await convert(managed, { to: 'pulumi' })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no Pulumi form'),
  });
  expect(await convert(group('a', 'x ='), { to: 'json' })).toEqual({
    status: 1,
    stdout: '',
    stderr: 'file:4: error: Not valid Terraform: expected a value.',
  });
});

test('tells two definitions of one name apart by the --kind that chooses each', async () => {
  const manifest = (apiVersion, kind) =>
    `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: { name: reports }\n`;
  const file = fileOf(
    `${manifest('karpenter.sh/v1', 'NodePool')}---\n${manifest('karpenter.k8s.aws/v1', 'EC2NodeClass')}`,
  );
  const { status, stderr } = await outcomeOf(() => run(file, { to: 'yaml', name: 'reports' }));
  expect([status, ...stderr.split('\n')]).toEqual([
    2,
    'Several definitions have this name. Choose one with --kind:',
    '  file:1: reports (NodePool, --kind kubernetes/nodepools.karpenter.sh)',
    '  file:5: reports (EC2NodeClass, --kind kubernetes/ec2nodeclasses.karpenter.k8s.aws)',
  ]);
  const kind = 'kubernetes/ec2nodeclasses.karpenter.k8s.aws';
  expect((await outcomeOf(() => run(file, { to: 'yaml', kind }))).stdout).toContain('kind: EC2NodeClass');
});
