import { describe, expect, it } from 'vitest';
import { consequencesOfEdits } from '../../kit/testing/review.ts';
import { BILLING, BUILD_AGENTS, open, THUMBNAILERS, TRANSCODERS, urlTo } from '../testing/harness.ts';

const LAUNCH = '/compute/launchSpecification';

it('a Beanstalk group is listed once, under its own kind', async () => {
  const { kind, sandbox, prepare } = await open(BUILD_AGENTS);
  const names = async (id) => (await (await sandbox.kind(id)).list('-')).map(({ name }) => name);
  expect([await names('aws-group'), await names('beanstalk-group')]).toEqual([
    ['build-agents'],
    ['billing-portal'],
  ]);
  await expect(kind.read('-', BILLING[2])).rejects.toMatchObject({ failure: 'not-found' });
  const { issues } = await prepare({ '/thirdPartiesIntegration/elasticBeanstalk': { environmentId: 'e-1' } });
  expect(issues).toMatchObject([{ severity: 'error' }]);
});

it.each([
  [BUILD_AGENTS, 'aws', 'eu-west-1', ['spot', 'spot', 'spot'], 'c6a.xlarge'],
  [TRANSCODERS, 'gcp', 'europe-west1', ['spot', 'spot'], 'n2d-standard-4'],
  [THUMBNAILERS, 'azure', 'westeurope', ['spot', 'on-demand'], 'Standard_D4as_v5'],
])(
  '%s has instances and machines, and follows its target',
  async (address, cloud, region, lifecycles, type) => {
    const group = await open(address);
    const [nodes, current] = [await group.nodes(), await group.read()];
    expect(nodes.map(({ lifecycle }) => lifecycle)).toEqual(lifecycles);
    expect(nodes[0]).toMatchObject({ type, vcpus: 4 });
    expect(await group.kind.machines('-', current.document)).toMatchObject({
      clouds: [cloud],
      location: { region },
      notApplied: [],
    });
    const { sentence } = await consequencesOfEdits(group.kind, current, { '/capacity/target': 1 });
    expect(sentence).toBe(`Removes ${nodes.length - 1} of ${nodes.length} nodes`);
    await group.save({ '/capacity/target': 4 });
    expect(await group.nodes()).toHaveLength(4);
  },
);

it('a target in weight is no number of nodes', async () => {
  const { kind, read } = await open(BUILD_AGENTS);
  const to = async (target) =>
    consequencesOfEdits(kind, await read(), { '/capacity/target': target }, { '/capacity/unit': 'weight' });
  expect((await to(2)).sentence).toBe('Can evict pods from up to 3 nodes');
  expect(await to(5)).toMatchObject({
    resizes: true,
    notes: ['Spot starts instances to reach the new target.'],
  });
});

describe('deleting an AWS group', () => {
  const nothing = {
    shouldDeleteVolumes: false,
    shouldDeleteSnapshots: false,
    shouldDeleteImages: false,
    shouldDeleteNetworkInterfaces: false,
  };

  it("destroys no data unless asked, whatever Spot's defaults", async () => {
    const { body } = await (await open(BUILD_AGENTS)).remove();
    expect(body).toEqual({ statefulDeallocation: nothing, amiBackup: { shouldDeleteImages: false } });
  });

  it('destroys what was chosen, and says so', async () => {
    const { kind, read } = await open(BUILD_AGENTS);
    const { request, effect } = await kind.prepareDelete(await read(), {
      deleteVolumes: true,
      deleteBackups: true,
    });
    expect(request.body).toEqual({
      statefulDeallocation: { ...nothing, shouldDeleteVolumes: true },
      amiBackup: { shouldDeleteImages: true },
    });
    expect(effect.note).toContain('Its kept volumes and AMI backups are deleted for good.');
  });
});

it('processes are suspended, shown and resumed', async () => {
  const group = await open(BUILD_AGENTS);
  const url = urlTo('/aws/ec2/group/sig-c1c1c101/suspension');
  const resume = async () => (await group.activity()).actions.find(({ name }) => name === 'resume');
  expect((await resume()).denied).toBe('No process is suspended.');

  expect(await group.act('suspend', { processes: ['AUTO_SCALE'], ttlInMinutes: 30 })).toEqual({
    method: 'POST',
    url,
    body: { suspensions: [{ name: 'AUTO_SCALE', ttlInMinutes: 30 }] },
  });
  await group.act('suspend', { processes: ['AUTO_HEALING', 'SCHEDULING'] });
  expect((await group.read()).notices[0].message).toMatch(
    /^Autoscaling until .+ UTC, Auto-healing, Scheduled tasks\.$/,
  );
  expect((await resume()).denied).toBeUndefined();

  expect(await group.act('resume', { processes: ['SCHEDULING'] })).toEqual({
    method: 'DELETE',
    url,
    body: { processes: ['SCHEDULING'] },
  });
  expect((await group.act('resume')).body).toEqual({ processes: ['AUTO_SCALE', 'AUTO_HEALING'] });
  expect((await group.read()).notices).toEqual([]);
});

it('the review of a suspension names its processes and its length', async () => {
  const { kind, read, act } = await open(BUILD_AGENTS);
  const notesOn = async (name, parameters) =>
    (await kind.prepareAction(await read(), name, parameters)).notes;
  const processes = ['AUTO_SCALE', 'AUTO_HEALING'];
  expect(await notesOn('suspend', { processes, ttlInMinutes: 30 })).toEqual([
    'Suspends Autoscaling and Auto-healing for 30 minutes.',
  ]);
  expect(await notesOn('suspend', { processes })).toEqual([
    'Suspends Autoscaling and Auto-healing until resumed.',
  ]);
  await act('suspend', { processes });
  expect(await notesOn('resume', {})).toEqual(['Resumes Autoscaling and Auto-healing.']);
});

it("the sandbox's state holds no secret, not even one that is an object", async () => {
  const group = await open(THUMBNAILERS);
  const extension = { name: 'a', publisher: 'p', type: 't', protectedSettings: { key: 'hunter2' } };
  await group.save({ [`${LAUNCH}/extensions`]: [extension], [`${LAUNCH}/login/password`]: 'hunter2' });
  expect(JSON.stringify(group.sandbox.store.state())).not.toContain('hunter2');
  expect((await group.read()).document.compute.launchSpecification.extensions).toEqual([extension]);
});
