import { describe, expect, it } from 'vitest';
import { celRules } from '#core/validation/cel/rules.ts';
import { createValidator } from '#core/validation/validate.ts';
import { recordedSandbox } from '../../kit/testing/recorded.ts';
import { spot } from '../index.ts';
import {
  AKS_PRODUCTION,
  DASHBOARDS,
  ECS_SERVICES,
  edited,
  EKS_DATA,
  GKE_ANALYTICS,
  open,
  SPARK,
  urlTo,
} from '../testing/harness.ts';

const LAUNCH = '/compute/launchSpecification';
const NEW_IMAGE = { [`${LAUNCH}/imageId`]: 'ami-0f1' };

describe('the review names', () => {
  it.each([
    [EKS_DATA, NEW_IMAGE, ['AMI is inherited by spark-workers (6 nodes). kafka sets its own.']],
    // Block devices stand in place of a root volume size.
    [
      EKS_DATA,
      { [`${LAUNCH}/rootVolumeSize`]: 90 },
      ['Root volume size is inherited by no group. spark-workers and kafka set their own.'],
    ],
    // A group has no key pair of its own, and cannot leave its cluster's types.
    [
      EKS_DATA,
      { [`${LAUNCH}/keyPair`]: 'ops', '/compute/instanceTypes/whitelist': ['m6i.xlarge'] },
      [
        'Key pair and Allowed types are inherited by spark-workers (6 nodes) and kafka (3 nodes), 9 nodes in all.',
      ],
    ],
    [
      ECS_SERVICES,
      { ...NEW_IMAGE, [`${LAUNCH}/iamInstanceProfile/arn`]: 'arn:other' },
      [
        'Instance profile: ARN is inherited by no group. order-queue sets its own.',
        'AMI is inherited by order-queue (5 nodes).',
      ],
    ],
    [
      GKE_ANALYTICS,
      { [`${LAUNCH}/rootVolumeSizeInGb`]: undefined },
      ['Boot disk size is inherited by dashboards (4 nodes).'],
    ],
    [EKS_DATA, { '/name': 'data', '/capacity/maximum': 50 }, undefined],
  ])('in %s, after %j', async (cluster, edits, notes) => {
    expect((await (await open(cluster)).prepare(edits)).notes).toEqual(notes);
  });

  it('every group, however many', async () => {
    const cluster = await open(['aks-cluster', '-', 'o-a1c5e002']);
    const [note] = (await cluster.prepare({ '/virtualNodeGroupTemplate/labels': { a: 'b' } })).notes;
    expect(note.match(/\(\d nodes\)/g)).toHaveLength(5);
    expect(note).toContain('11 nodes in all');
  });

  it.each([
    ['/launchSpec', /groups could not be read/],
    ['/nodes', /spark-workers \(nodes not counted\)/],
  ])('what it could not learn from %s', async (route, said) => {
    const { fetch: answer } = recordedSandbox(spot);
    const fetch = (input, init) =>
      new URL(new Request(input, init).url).pathname.endsWith(route)
        ? new Response('', { status: 403 })
        : answer(input, init);
    const kinds = await spot.connect(spot.sandbox.settings, { directory: '.', fetch }).kinds();
    const cluster = await open(EKS_DATA, { kind: (id) => kinds.find(({ summary }) => summary.id === id) });
    expect((await cluster.prepare(NEW_IMAGE)).notes).toEqual([expect.stringMatching(said)]);
  });

  it('the groups that a new setting clashes with', async () => {
    const { issues } = await (await open(EKS_DATA)).prepare({ '/strategy/spotPercentage': 50 });
    expect(issues).toMatchObject([
      { path: '/strategy/spotPercentage', message: expect.stringContaining('set on 2 groups') },
    ]);
  });
});

it("a group's hint shows a saved value at once, and says where it is", async () => {
  const cluster = await open(EKS_DATA);
  const { kind, parent } = await open(SPARK, cluster.sandbox);
  await kind.describe(parent);
  await cluster.save(NEW_IMAGE);
  expect((await kind.describe(parent)).hints['/imageId']).toMatchObject({
    value: 'ami-0f1',
    sourcePath: `${LAUNCH}/imageId`,
  });
});

it.each([
  [EKS_DATA, '/ocean/aws/k8s', { roll: { batchSizePercentage: 20, respectPdb: true } }],
  [AKS_PRODUCTION, '/ocean/azure/np', { batchSizePercentage: 20, respectPdb: true }],
])('a roll of %s has no scope, and can be stopped', async (address, base, body) => {
  const cluster = await open(address);
  expect(await cluster.act('roll')).toEqual({
    method: 'POST',
    url: urlTo(`${base}/cluster/${address[2]}/roll`),
    body,
  });
  const [{ steps, stop }] = (await cluster.activity()).operations;
  expect(steps).toHaveLength((await cluster.nodes()).length);
  await cluster.act(stop.action, stop.parameters);
  expect((await cluster.activity()).operations).toMatchObject([{ state: 'stopped' }]);
});

it("a group's roll blocks the cluster's, and is not shown as the cluster's own", async () => {
  const cluster = await open(EKS_DATA);
  await (await open(SPARK, cluster.sandbox)).act('roll');
  expect(await cluster.activity()).toMatchObject({
    operations: [],
    actions: [{ denied: expect.stringContaining('already running') }],
  });
});

it.each([
  [GKE_ANALYTICS, { clusterName: 'reporting', location: 'europe-west1' }],
  [AKS_PRODUCTION, { aksClusterName: 'reporting', resourceGroupName: 'reporting' }],
])('an import drafts a valid %s, which groups can then be put in', async (address, parameters) => {
  const { kind, sandbox } = await open(address);
  const before = await kind.list('-');
  const draft = await kind.start('-', 'import', parameters);
  expect(await kind.list('-')).toEqual(before);
  expect(createValidator((await kind.describe()).schema, celRules)(draft)).toEqual([]);
  const { id } = await (await kind.prepareCreate('-', draft, {})).send();
  const groups = await sandbox.kind(address[0].replace('cluster', 'vng'));
  expect(await groups.parents()).toContainEqual(expect.objectContaining({ id, name: 'reporting' }));
});

it.each([
  [EKS_DATA, '/controllerClusterId'],
  [GKE_ANALYTICS, '/controllerClusterId'],
  [AKS_PRODUCTION, '/controllerClusterId'],
  [ECS_SERVICES, '/clusterName'],
])('a copy of %s warns until it has its own %s', async (address, path) => {
  const { kind, read } = await open(address);
  const { document } = await read();
  const issuesWith = async (edits) =>
    (await kind.prepareCreate('-', edited(document, { '/name': 'copy', ...edits }), {})).issues;
  expect(await issuesWith({})).toMatchObject([
    { path, severity: 'warning', message: expect.stringContaining('Another Ocean cluster') },
  ]);
  expect(await issuesWith({ [path]: 'copy' })).toEqual([]);
});

it('a delete names the groups that go with it', async () => {
  const cluster = await open(GKE_ANALYTICS);
  const prepared = await cluster.kind.prepareDelete(await cluster.read(), {});
  expect(prepared).toMatchObject({
    effect: { impact: 'replaces-nodes' },
    notes: [expect.stringContaining('dashboards (4 nodes)')],
  });
  await prepared.send();
  await expect(cluster.read()).rejects.toMatchObject({ failure: 'not-found' });
  await expect((await open(DASHBOARDS, cluster.sandbox)).read()).rejects.toMatchObject({
    failure: 'not-found',
  });
});
