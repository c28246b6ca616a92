import { symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { getRequestListener } from '@hono/node-server';
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { setAt } from '#core/pointer.ts';
import { startTestGateway } from '#server/testing/gateway.ts';
import { freePort, listenOnLoopback, stopServer } from '#server/testing/ports.ts';
import { fileOf, folderOf, outcomeOf } from '#server/work/code/testing/commands.ts';
import { run } from './plan.ts';
import { run as runValidate } from './validate.ts';

const policies = [
  {
    name: 'limits',
    match: { kinds: ['nodepools.karpenter.sh'] },
    rule: 'has(draft.spec.limits)',
    otherwise: 'deny',
    message: 'Every pool needs a limit.',
  },
];
const server = createServer();
const asked: string[] = [];
let gateway, url: string;

beforeAll(async () => {
  gateway = await startTestGateway({ sandbox: {}, config: { policies } });
  const answer = (request: Request) => (
    asked.push(`${request.method} ${request.url}`),
    gateway.app.fetch(request)
  );
  server.on('request', getRequestListener(answer, { overrideGlobalObjects: false }));
  url = `http://127.0.0.1:${await listenOnLoopback(server)}`;
});
afterAll(async () => {
  vi.unstubAllEnvs();
  await stopServer(server);
  await gateway.close();
});
const signIn = async (role: string) => vi.stubEnv('FLEETFORM_TOKEN', await gateway.token({ role }));
beforeEach(() => signIn('proposer').then(() => {}));

const get = async (path: string) =>
  (await gateway.request('GET', `/api/v1/${path}`, { token: await gateway.token() })).body;
const live = async (kind: string, name: string) =>
  (await get(`resources/kubernetes/${kind}/-/${name}`)).document;
const pool = () => live('nodepools.karpenter.sh', 'general');
const plan = (path: string, options = {}) => outcomeOf(() => run([path], { gateway: url, ...options }));
const inCluster = { connection: 'kubernetes' };
const asJson = async (path: string, options = {}) =>
  JSON.parse((await plan(path, { ...options, format: 'json' })).stdout);

test('plans a folder against what is live, and writes nothing', async () => {
  const before = await pool();
  const folder = folderOf({
    'general.json': setAt(before, '/spec/template/metadata', { labels: { tier: 'web' } }),
    'new/pool.json': setAt(before, '/metadata', { name: 'reports' }),
    'same.json': await live('nodepools.karpenter.sh', 'checkout'),
    'app.yaml': 'apiVersion: apps/v1\nkind: Deployment\n',
  });
  asked.length = 0;
  const { status, stdout } = await plan(folder, inCluster);
  expect(stdout).toMatch(
    /^Change NodePool general \(general.json:1, in .*\n(.*\n)*? {2}Nodes: Replaces \d+ of \d+ nodes/,
  );
  expect(stdout).toMatch(/Machines: [\d,]+ types allowed.*\n {2}Cost: A month of \d+ running nodes/);
  expect(stdout).toMatch(
    /Create NodePool reports[^]*No change to NodePool checkout[^]*has the kind: Deployment/,
  );
  expect([status, stdout.split('\n').at(-2)]).toEqual([0, 'Plan: 1 to create, 1 to change, 1 unchanged.']);
  expect(asked.filter((call) => !/^GET |dryRun=true$|\/comparison$/.test(call))).toEqual([]);
  expect(await pool()).toEqual(before);
});

test('names a stranded workload, and says when two pools were judged alone', async () => {
  const checkout = setAt(
    await live('nodepools.karpenter.sh', 'checkout'),
    '/spec/template/spec/taints/0/value',
    'payments',
  );
  const alone = (await plan(folderOf({ 'checkout.json': checkout }), inCluster)).stdout;
  expect(alone).toContain(
    'Stranded: shop/cart (Deployment, 6 pods) does not tolerate example.com/workload=payments.',
  );
  expect(alone).not.toContain('judged alone');
  const both = folderOf({
    'checkout.json': checkout,
    'general.json': setAt(await pool(), '/spec/weight', 7),
  });
  expect((await plan(both, inCluster)).stdout).toContain('Each pool was judged alone');
});

test('fails beside a file that it does not read, and that may change what it planned', async () => {
  const files = { 'general.json': await pool(), 'main.tf': 'locals {}\n' };
  expect((await plan(folderOf(files), inCluster)).status).toBe(0);
  const { status, stdout } = await plan(folderOf({ ...files, 'override.tf': 'locals {}\n' }), inCluster);
  expect([status, stdout]).toEqual([1, expect.stringContaining('1 error')]);
});

test('a field that a manifest drops is removed, so a policy sees it', async () => {
  const file = fileOf(setAt(await pool(), '/spec/limits', undefined));
  const { status, stdout } = await plan(file, inCluster);
  expect([status, stdout]).toEqual([
    1,
    expect.stringContaining('Denied: Every pool needs a limit. (limits)'),
  ]);
  expect(await asJson(file, inCluster)).toMatchObject({
    ok: false,
    items: [{ action: 'update', plan: { policies: [{ outcome: 'deny' }] } }],
  });
});

test("a field that is at the CRD's default need not be in the file", async () => {
  const { items } = await asJson(
    fileOf(setAt(await pool(), '/spec/template/spec/expireAfter', undefined)),
    inCluster,
  );
  expect([(await pool()).spec.template.spec.expireAfter, items[0].action]).toEqual(['720h', 'none']);
});

test('fails on an invalid value at its line, on a resource defined twice, and on nothing to plan', async () => {
  const general = await pool();
  const invalid = await plan(
    fileOf(JSON.stringify(setAt(general, '/spec/weight', 101), undefined, 1)),
    inCluster,
  );
  expect([invalid.status, invalid.stdout]).toEqual([
    1,
    expect.stringMatching(/file:\d\d+: error: spec.weight: Must be at most 100/),
  ]);
  const twice = await plan(folderOf({ 'a.json': general, 'b.json': general }), inCluster);
  expect([twice.status, twice.stdout]).toEqual([
    1,
    expect.stringContaining('a.json:1 defines this resource too'),
  ]);
  expect(await plan(folderOf({}))).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('nothing to plan'),
  });
});

test('asks for --connection only when several could hold a definition', async () => {
  expect(await plan(fileOf(await pool()))).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/--connection: .*kubernetes.*shop-staging/),
  });
  const [{ name, parent }] = (await get('resources?kind=node-template&q=default')).items;
  const call = `module "cast" {\n source = "castai/eks-cluster/castai"\n node_templates = { "${name}" = { constraints = { max_cpu = 12 } } }\n}`;
  const [item] = (await asJson(fileOf(call), { parent })).items;
  expect(item).toMatchObject({
    action: 'update',
    plan: { changes: [{ path: '/constraints/maxCpu', after: 12 }] },
  });
  expect(item.issues.at(-1).message).toMatch(/^Not in the file, and planned as they are now/);
});

test('does not guess a cluster or a name', async () => {
  const group = (name: string) =>
    fileOf(`resource "cloudfleet_cfke_fleet" "general" {\n cluster_id = var.id\n name = ${name}\n}`);
  expect(await plan(group('"unheard-of"'))).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Give --parent with one of'),
  });
  expect(await plan(group('var.name'))).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Its name cannot be worked out'),
  });
});

test.each(['editor', 'proposer'])('prints no hidden text for the role %s', async (role) => {
  const stored = await live('ec2nodeclasses.karpenter.k8s.aws', 'standard');
  await signIn(role);
  const file = fileOf(setAt(stored, '/spec/userData', 'export KEY=hunter2hunter2'));
  for (const format of ['text', 'markdown', 'json']) {
    const { stdout } = await plan(file, { ...inCluster, format });
    expect(stdout).toContain('userData');
    expect(stdout).not.toContain('hunter2');
    expect(stdout).not.toContain(JSON.stringify(stored.spec.userData.trim()).slice(1, 30));
  }
});

test("in Markdown, a file's text stays text", async () => {
  const annotations = { note: '`a`\n# <b>', other: 'x | @team [y](http://z)' };
  const { stdout } = await plan(fileOf(setAt(await pool(), '/metadata/annotations', annotations)), {
    ...inCluster,
    format: 'markdown',
  });
  expect(stdout).toContain('### Change NodePool `general`');
  expect(stdout).toContain('x \\| @\u2060team \\[y\\](http:\u2060//z)');
  expect(stdout).not.toMatch(/^# |(?<!\\)<b>(?!.*``)/m);
});

test('says what is wrong with the token or the gateway', async () => {
  const file = fileOf(await pool());
  await signIn('viewer');
  expect(await plan(file, inCluster)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Not planned: NodePool general'),
  });
  vi.stubEnv('FLEETFORM_TOKEN', 'expired');
  expect(await plan(file)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('does not accept FLEETFORM_TOKEN'),
  });
  expect(await plan(file, { gateway: `http://127.0.0.1:${await freePort()}` })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Cannot reach'),
  });
  expect(await plan(file, { gateway: 'fleet' })).toMatchObject({ status: 2 });
});

test('says when a Terraform file is read without its neighbours', async () => {
  const folder = folderOf({ 'main.tf': 'resource "castai_node_template" "a" {}', 'terraform.tfvars': '' });
  expect((await plan(join(folder, 'main.tf'))).stdout).toContain('Name the folder');
  expect((await plan(folder)).stdout).not.toContain('Name the folder');
});

describe('validate', () => {
  const validate = (path: string, options = {}) => outcomeOf(() => runValidate([path], options));

  test("takes a kind's schema from the connection", async () => {
    const folder = folderOf({
      'a.json': setAt(await pool(), '/spec/weight', 101),
      'b.json': await live('nodepools.karpenter.sh', 'checkout'),
    });
    const { status, stdout } = await validate(folder, { gateway: url, ...inCluster });
    expect([status, stdout]).toEqual([
      1,
      expect.stringMatching(
        /^a.json:1: error: spec.weight: Must be at most 100.\n.*\(2 definitions, 1 error/,
      ),
    ]);
  });

  test('lets code read no hidden file, and none outside its folder', async () => {
    const outside = fileOf('"hunter2"', 'key.json');
    const folder = folderOf({
      '.git/config.json': '"hunter2"',
      'fine.json': '"fine"',
      'main.tf': `resource "castai_node_template" "a" {\n name = "a"\n custom_labels = {\n${['.git/config.json', outside, 'link.json', 'fine.json'].map((path, index) => `k${index} = jsondecode(file("${path}"))\n`).join('')}}\n}`,
    });
    symlinkSync(outside, join(folder, 'link.json'));
    expect((await validate(folder)).stdout.match(/customLabels.k\d(?=: Needs a value)/g)).toEqual([
      'customLabels.k0',
      'customLabels.k1',
      'customLabels.k2',
    ]);
    symlinkSync(outside, join(folder, 'terraform.tfvars'));
    expect((await validate(folder)).stdout).toContain('terraform.tfvars: error: This links to');
  });
});
