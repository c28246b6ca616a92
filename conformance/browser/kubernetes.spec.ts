import type { Page } from '@playwright/test';
import { CONFIGURATIONS, IONOS_CLUSTERS, POOLS } from '#providers/kubernetes/testing/adapter.ts';
import { choose, chooseSide, press, remove, toggleOption, typeAt } from '../../e2e/support/controls.ts';
import { goToField, save } from '../../e2e/support/editor.ts';
import { test as base, expect } from '../../e2e/support/fixtures.ts';
import { startGateway } from '../../e2e/support/gateway.ts';
import { definition } from '../../e2e/support/pages.ts';
import { CRDS, publishedCrd, startKubeServer, type KubeServer } from '../kube/server.ts';

const test = base.extend<object, { kube: KubeServer }>({
  kube: [
    async ({}, use) => {
      const kube = await startKubeServer();
      await use(kube);
      await kube.stop();
    },
    { scope: 'worker', timeout: 180_000 },
  ],
  gateway: async ({ kube }, use) => {
    const connections = Object.entries(kube.kubeconfigs).map(([id, kubeconfig]) => ({
      id,
      provider: 'kubernetes',
      kubeconfig,
    }));
    const gateway = await startGateway({ config: { connections } });
    await use(gateway);
    await gateway.stop();
  },
});

test.slow();

const IONOS_PATH = '/apis/infrastructure.cluster.x-k8s.io/v1alpha1/namespaces/default/ionoscloudclusters';
const NODE = '/spec/template/spec';

const lives = [
  {
    kind: IONOS_CLUSTERS,
    parent: 'default',
    path: IONOS_PATH,
    create: async (page: Page) => {
      await typeAt(page, '/spec/location', 'Berlin');
      await page.getByRole('option', { name: /Berlin/ }).click();
      await typeAt(page, '/spec/credentialsRef/name', 'ionos-token');
    },
    created: { location: 'de/txl', credentialsRef: { name: 'ionos-token' } },
    edit: async (page: Page) => {
      await press(page, '/spec/controlPlaneEndpoint', 'Add endpoint');
      await typeAt(page, '/spec/controlPlaneEndpoint/host', '203.0.113.9');
      await typeAt(page, '/spec/controlPlaneEndpoint/port', '6443');
    },
    changed: { controlPlaneEndpoint: { host: '203.0.113.9', port: 6443 } },
    shown: '203.0.113.9',
  },
  {
    kind: CONFIGURATIONS,
    parent: '-',
    path: '/apis/castai.upbound.io/v1alpha1/nodeconfigurations',
    create: async (page: Page) => {
      await typeAt(page, '/spec/forProvider/name', 'workers');
      await press(page, '/spec/forProvider/subnets', 'Add subnet');
      await typeAt(page, '/spec/forProvider/subnets/0', 'subnet-1');
      await typeAt(page, '/spec/forProvider/initScript', 'echo ready');
    },
    created: {
      forProvider: { name: 'workers', subnets: ['subnet-1'], initScript: btoa('echo ready') },
      deletionPolicy: 'Delete',
      managementPolicies: ['*'],
      providerConfigRef: { name: 'default' },
    },
    edit: async (page: Page) => {
      await goToField(page, '/spec/forProvider/diskCpuRatio');
      await chooseSide(page, 'Cluster type', 'GKE');
      await typeAt(page, '/spec/forProvider/gke/0/maxPodsPerNode', '64');
    },
    changed: {
      forProvider: {
        name: 'workers',
        subnets: ['subnet-1'],
        initScript: btoa('echo ready'),
        gke: [{ maxPodsPerNode: 64 }],
      },
    },
    shown: 'subnet-1',
  },
  {
    kind: POOLS,
    parent: '-',
    path: '/apis/karpenter.sh/v1/nodepools',
    create: async (page: Page) => {
      await typeAt(page, `${NODE}/nodeClassRef/name`, 'standard');
      await goToField(page, `${NODE}/requirements`);
      await toggleOption(page.getByRole('combobox', { name: 'Architectures' }), 'arm64');
    },
    created: {
      template: {
        spec: {
          nodeClassRef: { group: 'karpenter.k8s.aws', kind: 'EC2NodeClass', name: 'standard' },
          requirements: [{ key: 'kubernetes.io/arch', operator: 'In', values: ['arm64'] }],
          expireAfter: '720h',
        },
      },
      disruption: {
        consolidationPolicy: 'WhenEmptyOrUnderutilized',
        consolidateAfter: '0s',
        budgets: [{ nodes: '10%' }],
      },
    },
    edit: async (page: Page) => {
      await choose(page, '/spec/disruption/consolidationPolicy', 'Stability');
    },
    changed: {
      disruption: { consolidationPolicy: 'WhenEmpty', consolidateAfter: '0s', budgets: [{ nodes: '10%' }] },
    },
    shown: 'Stability',
  },
];

for (const { kind, parent, path, create, created, edit, changed, shown } of lives) {
  test(`creates, edits, shows read-only and deletes one of ${kind}`, async ({ page, kube }) => {
    const pageAs = (account: string) => `/resources/${account}/${kind}/${parent}/trial`;
    const specOnServer = async () => (await kube.call('GET', `${path}/trial`)).spec;

    await page.goto(`/new/admin/${kind}/${parent}`);
    await typeAt(page, '/metadata/name', 'trial');
    await create(page);
    await save(page);
    expect(await specOnServer()).toEqual(created);

    await page.goto(`${pageAs('admin')}/edit`);
    await edit(page);
    await kube.call('PATCH', `${path}/trial/status`, { status: { conditions: [] } });
    await save(page);
    expect(await specOnServer()).toEqual({ ...created, ...changed });

    await page.goto(pageAs('viewer'));
    await expect(definition(page)).toContainText(shown);
    const editButton = page.getByRole('button', { name: 'Edit', exact: true });
    await expect(editButton).toBeDisabled();
    await expect(editButton).toHaveAccessibleDescription(new RegExp(`may not patch ${kind}`));

    await page.goto(pageAs('admin'));
    await remove(page, 'trial');
    expect((await kube.request('GET', `${path}/trial`)).status).toBe(404);
  });
}

test('a CRD that changes under an open form is named, and the edit is kept', async ({ page, kube }) => {
  await kube.call('POST', IONOS_PATH, {
    apiVersion: 'infrastructure.cluster.x-k8s.io/v1alpha1',
    kind: 'IonosCloudCluster',
    metadata: { name: 'upgraded' },
    spec: { location: 'de/txl', credentialsRef: { name: 'old' } },
  });
  await page.goto(`/resources/admin/${IONOS_CLUSTERS}/default/upgraded/edit`);
  await typeAt(page, '/spec/credentialsRef/name', 'new');

  const { versions } = publishedCrd('infrastructure.cluster.x-k8s.io_ionoscloudclusters.yaml').spec;
  versions[0].schema.openAPIV3Schema.properties.spec.properties.tier = { type: 'string' };
  await kube.call('PATCH', `${CRDS}/${IONOS_CLUSTERS}`, { spec: { versions } });
  await expect(page.getByText('The schema of IonosCloudCluster has changed')).toBeVisible({
    timeout: 180_000,
  });
  await page.getByRole('button', { name: 'Use the new schema' }).click();
  await typeAt(page, '/spec/tier', 'gold');
  await save(page);
  expect((await kube.call('GET', `${IONOS_PATH}/upgraded`)).spec).toMatchObject({
    tier: 'gold',
    credentialsRef: { name: 'new' },
  });
});
