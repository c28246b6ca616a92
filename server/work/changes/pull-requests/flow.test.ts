import { describe, expect, test } from 'vitest';
import { COMPANY_FILES } from '#server/demo/company-files.ts';
import { TOKEN, type Fault } from '../../git/testing/imitations.ts';
import { CHANGES, statesOf } from '../testing/desk.ts';
import { gitDesk, KAFKA, KAFKA_TF, SPARK, TFVARS } from './testing/git-desk.ts';

const MAX = '/resourceLimits/maxInstanceCount';
const GROW = { [MAX]: 9, '/rootVolumeSize': 150 };
const SCRIPT = '#!/bin/bash\nset -e\n/etc/eks/bootstrap.sh eks-data --local-disks raid0\n';
const SPARK_TF = `resource "spotinst_ocean_aws_launch_spec" "spark" {
  name      = "spark-workers"
  user_data = <<-EOT
${SCRIPT.replaceAll(/^(?=.)/gm, '    ')}  EOT
  resource_limits { max_instance_count = 40 }
}
`;

describe.each(['gitea', 'github', 'gitlab'] as const)('at %s', (host) => {
  test('a change becomes one request, which is followed until it is live and credited to its author', async () => {
    // More than one page of a listing.
    const filler = Object.fromEntries(Array.from({ length: 120 }, (_, index) => [`docs/${index}.md`, '']));
    const contents = {
      'platform/clusters': { ...filler, ...COMPANY_FILES, [TFVARS]: 'kafka_max_nodes = 6\r\n' },
    };
    const desk = await gitDesk({ host, contents, config: { publicUrl: 'http://localhost/' } });
    const { editor, approver, repository } = desk;
    const { owner } = (await editor.get(`/api/v1/resources/${KAFKA}`)).body;
    expect(owner).toEqual({
      tool: 'Terraform',
      repository: 'platform/clusters',
      branch: 'main',
      path: KAFKA_TF,
      line: 12,
    });
    const { place } = (await editor.get(`/api/v1/resources/${KAFKA}/source`)).body;
    const page = { gitea: 'src/branch', github: 'blob', gitlab: '-/blob' }[host];
    expect(place.url).toBe(`${desk.url}/platform/clusters/${page}/main/${KAFKA_TF}#L12`);

    const { id } = await desk.propose(KAFKA, GROW, { note: '/merge @all <b>' });
    const opened = await approver.apply(id);
    expect(opened).toMatchObject({
      state: 'in-git',
      items: [{ state: 'in-git', pullRequest: { number: 1, state: 'open' } }],
    });
    expect(repository.files(`fleetform/${id}`)).toEqual({
      ...contents['platform/clusters'],
      [TFVARS]: 'kafka_max_nodes = 9\r\n',
      [KAFKA_TF]: COMPANY_FILES[KAFKA_TF]!.replace('120', '150'),
    });
    const { body } = repository.pull(1)!;
    for (const part of [
      'Proposed by ` editor `',
      `(http://localhost/changes/${id})`,
      '| ` rootVolumeSize ` | ` 120 ` | ` 150 ` |',
      '> \\/merge @\u200ball \\<b\\>',
    ])
      expect(body).toContain(part);
    expect(body).toMatch(
      /Nodes:\*\* \w.*\n.*Workloads:\*\* Not checked.*\n.*Machines:\*\* 2 types allowed.*\n.*Cost:\*\* A month of \d+ running nodes.*\n.*Policies:/,
    );
    expect((await approver.act('apply', id)).status).toBe(409);

    repository.merge(1);
    expect(await editor.read(id)).toMatchObject({
      state: 'in-git',
      items: [{ pullRequest: { state: 'merged' } }],
    });
    await desk.applyElsewhere(KAFKA, GROW);
    const live = await editor.read(id);
    expect(live.state).toBe('applied');
    expect((await editor.get(`/api/v1/resources/${KAFKA}/history`)).body.items).toMatchObject([
      {
        id: live.items[0]!.entry,
        actor: 'editor',
        change: id,
        detail: expect.stringContaining('pull request #1'),
      },
    ]);
    expect(desk.events.map(({ type }) => type)).toEqual(['proposed', 'applied']);
  });

  test('a lost answer to any write leaves one branch and one request', async () => {
    const desk = await gitDesk({ host });
    const { id } = await desk.propose(KAFKA, GROW);
    desk.faults.now = ({ method }) => (method === 'GET' ? undefined : 'lost');
    expect((await desk.editor.apply(id)).state).toBe('in-git');
    expect(desk.received.filter(({ method }) => method !== 'GET').map(({ method }) => method)).toEqual([
      'POST',
      'PUT',
      'PUT',
      'POST',
    ]);
    expect(desk.repository.state.pulls).toHaveLength(1);
  });
});

test.each([
  ['the branch', 1],
  ['the first commit', 2],
  ['the request', 4],
])('a host that goes silent after %s is resumed without a second one', async (_, writes) => {
  const desk = await gitDesk();
  const { id } = await desk.propose(KAFKA, GROW);
  let seen = 0;
  const silence: Fault = ({ method }) => {
    if (seen >= writes) return 'dropped';
    return method !== 'GET' && ++seen === writes ? 'lost' : undefined;
  };
  desk.faults.now = silence;
  const stopped = await desk.editor.apply(id);
  expect([stopped.state, ...statesOf(stopped)]).toEqual(['stopped', 'unknown']);

  desk.faults.now = undefined;
  desk.repository.commit('main', { 'README.md': 'Meanwhile.\n' });
  expect((await desk.editor.apply(id)).state).toBe('in-git');
  expect(Object.keys(desk.repository.state.branches)).toEqual(['main', `fleetform/${id}`]);
  expect(desk.repository.state.pulls).toHaveLength(1);
  expect(desk.repository.merged(desk.repository.pull(1)!)).toEqual({
    [TFVARS]: 'kafka_max_nodes = 9\n',
    [KAFKA_TF]: COMPANY_FILES[KAFKA_TF]!.replace('120', '150'),
  });
});

test('a file that has moved and grown is planned again, and a value that has changed in it is not written over', async () => {
  const desk = await gitDesk();
  const [disk, size] = [
    await desk.propose(KAFKA, { '/rootVolumeSize': 150 }),
    await desk.propose(KAFKA, { [MAX]: 9 }),
  ];
  const moved = `# Moved here.\n${COMPANY_FILES[KAFKA_TF]}`;
  desk.repository.commit('main', {
    [KAFKA_TF]: null,
    'terraform/eks-data/main.tf': moved,
    [TFVARS]: 'kafka_max_nodes = 7\n',
  });

  await desk.editor.apply(disk.id);
  expect(desk.repository.merged(desk.repository.pull(1)!)).toEqual({
    'terraform/eks-data/main.tf': moved.replace('120', '150'),
  });
  expect(await desk.editor.apply(size.id)).toMatchObject({
    state: 'stopped',
    items: [
      { state: 'stale', reason: expect.stringMatching(/not the same in the file \(7.*as it is live \(6/) },
    ],
  });
  await desk.applyElsewhere(KAFKA, { '/rootVolumeSize': 130 });
  expect((await desk.dryRun(KAFKA, { '/rootVolumeSize': 140 })).reason).toMatch(
    /in the file \(120 GB\) as it is live \(130 GB\)\. Most likely it was changed outside Git: apply the file's value/,
  );
  expect(desk.repository.state.pulls).toHaveLength(1);
});

test('a bulk change makes one request for each repository, and skips what no file defines', async () => {
  const edits = [{ op: 'set', path: MAX, value: 50 }];
  const both = await gitDesk({
    contents: { 'a/one': { ...COMPANY_FILES, 'terraform/eks-data/spark.tf': SPARK_TF } },
  });
  const apart = await gitDesk({
    contents: { 'a/one': COMPANY_FILES, 'a/two': { 'terraform/spark.tf': SPARK_TF } },
  });
  for (const [desk, files] of [
    [both, [[2]]],
    [apart, [[1], [1]]],
  ] as const) {
    const { items } = (await desk.editor.get('/api/v1/resources?kind=gke-vng')).body;
    const resources = [KAFKA, SPARK, `spot/gke-vng/${items[0].parent}/${items[0].id}`];
    const { body } = await desk.editor.post(CHANGES, {
      title: 'Grow',
      delivery: 'pull-request',
      resources,
      edits,
    });
    const change = await desk.editor.apply(body.id);
    expect(statesOf(change)).toEqual(['in-git', 'in-git', 'skipped']);
    expect(change.items[2]!.reason).toMatch(/no configured repository defines it/);
    expect(
      desk.repositories.map((each) => each.state.pulls.map((pull) => Object.keys(each.merged(pull)!).length)),
    ).toEqual(files);
  }
});

test('a closed request stops the change, a retry opens another, and a revert is a request too', async () => {
  const desk = await gitDesk();
  const { editor, repository } = desk;
  const { id } = await desk.propose(KAFKA, { [MAX]: 9 });
  await editor.apply(id);
  repository.close(1);
  expect(await editor.read(id)).toMatchObject({
    state: 'stopped',
    items: [{ state: 'failed', pullRequest: { state: 'closed' } }],
  });
  await editor.apply(id, { retryFailed: true });
  expect(repository.pull(2)!.head).toBe(`fleetform/${id}-2`);

  repository.merge(2);
  await desk.applyElsewhere(KAFKA, { [MAX]: 9 });
  // The index sees it before the change does.
  await editor.get(`/api/v1/resources/${KAFKA}`);
  await expect.poll(async () => (await editor.read(id)).state).toBe('applied');
  expect((await editor.get(`/api/v1/resources/${KAFKA}/history`)).body.items).toMatchObject([{ change: id }]);
  await new Promise((done) => setTimeout(done, 2000));
  await editor.apply((await editor.act('revert', id)).body.id);
  expect(repository.merged(repository.pull(3)!)).toEqual({ [TFVARS]: 'kafka_max_nodes = 6\n' });
});

test('policies and approvals come before the host is written to', async () => {
  const rule = (limit: number) => `draft == null || draft.resourceLimits.maxInstanceCount <= ${limit}`;
  const policies = [
    { name: 'large', rule: rule(8), otherwise: 'approval', message: 'Large groups need a second person.' },
    { name: 'huge', rule: rule(99), otherwise: 'deny', message: 'Too large.' },
  ];
  const desk = await gitDesk({ config: { policies } });
  const post = async (extras: object, values = { [MAX]: 9 }) =>
    desk.editor.post(CHANGES, {
      title: 'Grow',
      delivery: 'pull-request',
      items: [await desk.item(KAFKA, values)],
      ...extras,
    });
  expect((await post({}, { [MAX]: 100 })).body.code).toBe('policy-denied');
  expect((await post({ waves: { sizes: [1] } })).body.detail).toMatch(/not in waves/);
  expect((await post({ items: [{ type: 'delete', resource: KAFKA }] })).body.detail).toMatch(
    /only edits a definition/,
  );
  const { id } = (await post({})).body;
  expect((await desk.editor.act('apply', id)).body.code).toBe('approval-required');
  await desk.approver.act('approve', id);
  expect((await desk.proposer.act('apply', id)).status).toBe(403);
  expect(desk.received.filter(({ method }) => method !== 'GET')).toEqual([]);
  await desk.editor.apply(id);
  expect(desk.repository.pull(1)!.body).toMatch(
    /approved by ` approver `[^]*Needs approval:\*\* Large groups need.*\(large\)/,
  );
});

test("a file's other contents, sensitive text and the token reach nobody who may not see them", async () => {
  const files = {
    ...COMPANY_FILES,
    [TFVARS]: 'db_password = "hunter2"\n# old = "hunter1"\nkafka_max_nodes = 6\napi_key = "hunter3"\n',
    'terraform/spark.tf': SPARK_TF,
  };
  const desk = await gitDesk({ contents: { 'a/one': files } });
  expect((await desk.dryRun(KAFKA, { [MAX]: 9 })).plan!.git!.files).toEqual([
    { path: TFVARS, diff: '@@ -3,1 +3,1 @@\n-kafka_max_nodes = 6\n+kafka_max_nodes = 9\n' },
  ]);
  expect((await desk.dryRun(KAFKA, { '/userData': btoa('echo new') })).reason).toMatch(
    /^User data may hold a secret and is not written out/,
  );

  const { patch } = (await desk.dryRun(KAFKA, { [MAX]: 9, '/userData': btoa('echo new') })).plan!.git!;
  expect(patch!.text.match(/^# NOT IN.*/gm)).toEqual([
    '# NOT IN THIS PATCH: your change to userData. Make it by hand.',
  ]);
  expect(patch!.text).not.toMatch(new RegExp(`echo new|${btoa('echo new')}`));

  const beside = await desk.propose(SPARK, { [MAX]: 41 });
  const within = await desk.propose(SPARK, { '/userData': btoa(`${SCRIPT}export KEY=hunter4\n`) });
  expect(within.items[0]!.plan!.git!.files[0]!.diff).toContain('+    export KEY=hunter4');
  await desk.editor.apply(within.id);
  expect(desk.repository.file(`fleetform/${within.id}`, 'terraform/spark.tf')).toContain('hunter4');
  const drifted = await gitDesk({
    contents: { 'a/one': { 'terraform/spark.tf': SPARK_TF.replace('set -e', 'K=1') } },
  });
  expect((await drifted.dryRun(SPARK, { '/userData': btoa('echo new') })).reason).toContain(
    'is not the same in the file as it is live.',
  );
  desk.faults.now = () => Response.json({ message: `bad token ${TOKEN}` }, { status: 401 });
  const failed = await desk.editor.apply(beside.id);
  expect(failed.items[0]!.reason).toMatch(/401/);

  const seen = [
    await desk.viewer.read(beside.id),
    await desk.viewer.read(within.id),
    (await desk.viewer.get(`/api/v1/resources/${SPARK}/source`)).body,
  ];
  expect(seen[0].items[0].plan.git.files[0].diff).toContain('max_instance_count = 41');
  expect(JSON.stringify([seen, failed, desk.repository.state.pulls, desk.logLines])).not.toMatch(
    new RegExp(`hunter|bootstrap|${TOKEN}`),
  );
});

test("GitHub's limit by 403 is waited out, and the item can be resumed", async () => {
  const desk = await gitDesk({ host: 'github' });
  const { id } = await desk.propose(KAFKA, { [MAX]: 9 });
  const limit = () =>
    Response.json({ message: 'secondary rate limit' }, { status: 403, headers: { 'Retry-After': '1' } });
  desk.faults.now = ({ method }) => (method === 'PUT' ? limit() : undefined);
  expect((await desk.editor.apply(id)).items[0]).toMatchObject({
    state: 'failed',
    reason: expect.stringMatching(/limiting requests/),
  });
  expect(desk.received.at(-1)!.method).toBe('PUT');
  desk.faults.now = undefined;
  await new Promise((done) => setTimeout(done, 1000));
  expect((await desk.editor.apply(id)).state).toBe('in-git');
});

test('a definition that does not say which cluster it is for is not taken for one of several', async () => {
  const connections = ['spot', 'other'].map((id) => ({ id, provider: 'spot', sandbox: true }));
  const desk = await gitDesk({
    contents: { 'a/one': { 'terraform/spark.tf': SPARK_TF } },
    config: { connections },
  });
  expect((await desk.dryRun(SPARK, { [MAX]: 41 })).reason).toMatch(/not for which cluster/);
});
