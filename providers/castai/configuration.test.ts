import { describe, expect, test } from 'vitest';
import { omit } from '#core/json.ts';
import { setAt } from '#core/pointer.ts';
import { schemaAt } from '#core/schema/resolve.ts';
import { recordedSandbox } from '../kit/testing/recorded.ts';
import { castai } from './index.ts';
import { configurationId } from './sandbox/plan.ts';
import { AKS, EKS, GKE, MONITORED } from './sandbox/seed.ts';
import { configurationDocument } from './wire.ts';

async function opened(parent, name) {
  const { kind, requests } = recordedSandbox(castai);
  const configurations = await kind('node-configuration');
  const read = (other = name) => configurations.read(parent, configurationId(parent, other));
  const current = await read();
  const prepare = (pointer, value) =>
    configurations.prepareUpdate(current, setAt(current.document, pointer, value), {});
  const save = async (pointer, value) => {
    await (await prepare(pointer, value)).send();
    return requests.at(-1);
  };
  return { configurations, current, prepare, save, read };
}

describe('updating', () => {
  test('one changed field sends the whole configuration, without what is read-only', async () => {
    const { save, current } = await opened(GKE, 'default');
    expect(await save('/minDiskSize', 200)).toEqual({
      method: 'POST',
      url: `https://api.castai.invalid/v1/kubernetes/clusters/${GKE}/node-configurations/${current.id}`,
      body: {
        subnets: ['projects/example-data/regions/europe-west4/subnetworks/gke-nodes'],
        tags: {},
        diskCpuRatio: 0,
        minDiskSize: 200,
        gke: { maxPodsPerNode: 110, diskType: 'pd-balanced', networkTags: ['gke-data'] },
      },
    });
  });

  test.each([
    ['a cleared field is left out', '/kubeletConfig', undefined],
    ['0 is sent', '/drainTimeoutSec', 0],
    ['false is sent', '/eks/imdsV1', false],
    ['a field that we do not know is carried', '/eks/newer', { depth: 1 }],
    ['a null inside free settings is kept', '/kubeletConfig/maxPods', null],
  ])('%s', async (_, pointer, value) => {
    const { current, save, read } = await opened(EKS, 'large-disks');
    const expected = setAt(current.document, pointer, value);
    expect((await save(pointer, value)).body).toEqual(omit(expected, ['name']));
    expect((await read()).document).toEqual(expected);
  });

  test('the script is not encoded twice, and null clears it', async () => {
    const { current, save } = await opened(EKS, 'large-disks');
    expect(atob((await save('/diskCpuRatio', 5)).body.initScript)).toContain('#!/bin/bash');
    expect((await save('/initScript', null)).body).toEqual(omit(current.document, ['name', 'initScript']));
  });

  test("another platform's block is refused", async () => {
    const { prepare } = await opened(EKS, 'default');
    expect((await prepare('/gke', { diskType: 'pd-ssd' })).issues).toMatchObject([{ path: '/gke' }]);
  });

  test.each([
    ['/eks/instanceProfileArn', undefined],
    ['/subnets/1', 'subnet-elsewhere'],
  ])('a refusal of %s lands there', async (path, value) => {
    const { save } = await opened(EKS, 'default');
    await expect(save(path, value)).rejects.toMatchObject({ failure: 'invalid', issues: [{ path }] });
  });
});

test('each spelling of a value is read as one', () => {
  expect(
    configurationDocument({
      id: 'x',
      version: 3,
      image: null,
      containerRuntime: 'containerd',
      aks: { osDiskType: 'OS_DISK_TYPE_UNSPECIFIED', imageFamily: 'FAMILY_NEWER' },
      gke: { maxPodsPerNode: 0, maxPodsPerNodeFormula: 'NUM_CPU' },
      eks: { targetGroup: { arn: 'old', port: null }, targetGroups: [{ arn: 'new' }] },
      tags: JSON.parse('{"__proto__":"UNSPECIFIED","constructor":""}'),
    }),
  ).toEqual({
    containerRuntime: 'CONTAINERD',
    aks: { imageFamily: 'FAMILY_NEWER' },
    gke: { maxPodsPerNodeFormula: 'NUM_CPU' },
    eks: { targetGroups: [{ arn: 'new' }, { arn: 'old' }] },
    tags: JSON.parse('{"__proto__":"UNSPECIFIED","constructor":""}'),
  });
});

describe('the form', () => {
  test.each([
    [EKS, 'eks'],
    [GKE, 'gke'],
    [AKS, 'aks'],
  ])('of cluster %s offers only the %s block', async (parent, block) => {
    const { configurations } = await opened(parent, 'default');
    const { schema } = await configurations.describe(parent);
    const offered = ['eks', 'gke', 'aks', 'kops'].filter(
      (name) => !schema.properties[name]['x-ui']?.showWhen,
    );
    expect(offered).toEqual([block]);
    const placed = schema['x-ui'].sections.flatMap(({ fields }) => fields);
    expect(placed.filter((pointer) => !schemaAt(schema, pointer))).toEqual([]);
  });

  test('offers what the cluster suggests', async () => {
    const { configurations } = await opened(EKS, 'default');
    const { schema } = await configurations.describe(EKS);
    const first = (pointer) => schemaAt(schema, pointer)['x-ui'].options[0];
    expect(first('/subnets/0')).toMatchObject({ label: 'private-1a', group: 'eu-central-1a' });
    expect(first('/eks/securityGroups/0').label).toBe('shop-nodes');
    expect(first('/eks/instanceProfileArn').label).toBe('cast-shop-nodes');
    expect(first('/eks/maxPodsPerNodeFormula').value).toContain('NUM_IP_PER_INTERFACE');
  });

  test('is closed on a cluster that is only monitored', async () => {
    const { configurations } = await opened(EKS, 'default');
    expect((await configurations.describe(MONITORED)).denied.create).toContain('only monitors');
  });
});

test('a taken name is refused before CAST AI can overwrite its owner', async () => {
  const { configurations } = await opened(EKS, 'default');
  const create = (name) => configurations.prepareCreate(EKS, { name }, {});
  expect((await create('large-disks')).issues).toMatchObject([{ path: '/name', severity: 'error' }]);

  const fresh = await create('fresh');
  expect([fresh.issues, fresh.request.body]).toEqual([[], { name: 'fresh' }]);
  expect((await configurations.read(EKS, (await fresh.send()).id)).name).toBe('fresh');
});

test('the default, and one that a template uses, say why they cannot be deleted', async () => {
  const { configurations, current, read } = await opened(EKS, 'bottlerocket');
  expect((await read('default')).denied.delete).toContain('default');
  expect((await read('large-disks')).denied.delete).toContain('"gpu-training"');
  expect(current.denied).toEqual({});
  await (await configurations.prepareDelete(current, {})).send();
  await expect(read()).rejects.toMatchObject({ failure: 'not-found' });
});

test('"Make default" moves the default, and is then not offered', async () => {
  const { configurations, current, read } = await opened(EKS, 'bottlerocket');
  const denied = async () => (await configurations.activity(await read())).actions[0].denied;
  expect(await denied()).toBeUndefined();
  const prepared = await configurations.prepareAction(current, 'make-default', {});
  expect(prepared.request).toEqual({ method: 'POST', url: expect.stringContaining(`${current.id}/default`) });
  await prepared.send();
  expect([(await read()).status.label, (await read('default')).status.label]).toEqual(['Default', 'Ready']);
  expect(await denied()).toContain('already');
});
