import {
  choose,
  chooseSide,
  edited,
  openDelete,
  pick,
  press,
  remove,
  shownRequest,
  typeAt,
  typeInto,
  typeParts,
} from './support/controls.ts';
import { apply, confirmDelete, field, goToField, review, save } from './support/editor.ts';
import { createPath, detailPath, editPath, expect, expectAccessible, test } from './support/fixtures.ts';
import { title } from './support/pages.ts';

const FILTERS = '/vmSizes/filters';

async function startFromNodePool(page, name: string) {
  await page.getByRole('button', { name: 'Start from a node pool' }).click();
  const dialog = page.getByRole('dialog', { name: 'Start from a node pool' });
  await typeInto(dialog.getByRole('textbox', { name: 'Node pool name' }), name);
  await dialog.getByRole('button', { name: 'Load draft' }).click();
  return dialog;
}

test('an AKS group is created with only what was entered, and deleted', async ({ page, api }) => {
  await page.goto(createPath(await api.find('aks-vng', 'storefront')));
  await typeAt(page, '/name', 'batch');
  await pick(page, '/availabilityZones', 'regional', /No zone/);
  await expect(await goToField(page, '/strategy/orientation')).toContainText('Not set');
  await choose(page, '/strategy/orientation', 'Stability');
  await pick(page, `${FILTERS}/architectures`, 'Ampere', /^Arm/);
  await pick(page, `${FILTERS}/vmTypes`, 'RAM', /^Memory optimised/);
  await pick(page, `${FILTERS}/gpuTypes`, 'T4', /^T4/);
  await press(page, '/autoScale/headrooms', 'Add headroom');
  await typeAt(page, '/autoScale/headrooms/0/numOfUnits', '0');
  await typeAt(page, '/nodePoolProperties/kubernetesVersion', '1.30');
  await expectAccessible(page);
  await save(page);

  await expect(title(page, 'batch')).toBeVisible();
  const created = await api.find('aks-vng', 'batch');
  expect(created.document).toEqual({
    name: 'batch',
    availabilityZones: ['0'],
    strategy: { orientation: 'availability' },
    vmSizes: {
      filters: { architectures: ['ARM64'], vmTypes: ['memoryOptimized'], gpuTypes: ['nvidia-tesla-t4'] },
    },
    autoScale: { headrooms: [{ numOfUnits: 0 }] },
    nodePoolProperties: { kubernetesVersion: '1.30' },
  });

  await remove(page, 'batch');
  await expect(api.read(created)).rejects.toThrow('404');
});

test("an AKS group shows the cluster's values as hints, and sends only what changed", async ({
  page,
  api,
}) => {
  const group = await api.find('aks-vng', 'storefront');
  await page.goto(editPath(group));
  const diskSize = await goToField(page, '/nodePoolProperties/osDiskSizeGB');
  await expect(diskSize).toContainText('from the cluster: 128 GB');
  await expect(diskSize.getByRole('textbox')).toHaveValue('');
  await expect(field(page, '/nodePoolProperties/osType')).toContainText('fixes the operating system');

  await typeAt(page, `${FILTERS}/maxVCpu`, '');
  await expect(field(page, `${FILTERS}/maxVCpu`)).toContainText('from the cluster: 32 vCPU');
  await pick(page, `${FILTERS}/series`, 'Dasv5', /^Dasv5/);
  await choose(page, '/strategy/orientation', 'Cost');
  await choose(page, '/strategy/fallbackToOd', 'Off');
  await typeAt(page, '/nodeCountLimits/minCount', '0');
  await page.getByRole('switch', { name: 'Shutdown hours' }).check();
  await press(page, '/scheduling/shutdownHours/timeWindows', 'Add window');
  await page.getByLabel('From day').selectOption('Saturday');
  await typeParts(page.getByLabel('From time'), '0800AM');
  await page.getByLabel('To day').selectOption('Sunday');
  await typeParts(page.getByLabel('To time'), '0830PM');

  const dialog = await review(page);
  expect((await shownRequest(dialog)).body).toEqual({
    virtualNodeGroup: {
      nodeCountLimits: { minCount: 0 },
      strategy: { orientation: 'cost', fallbackToOd: false },
      vmSizes: { filters: { series: ['Dsv5', 'Dds_v4'], maxVCpu: null } },
      scheduling: { shutdownHours: { isEnabled: true, timeWindows: ['Sat:08:00-Sun:20:30'] } },
    },
  });
  await apply(page);
  await expect(dialog).toBeHidden();
  expect((await api.read(group)).document.vmSizes).toEqual({
    filters: { series: ['Dsv5', 'Dds_v4'], minVCpu: 4, minMemoryGiB: 16 },
  });
});

test('shutdown hours that come from the cluster show as on, and can be turned off', async ({ page, api }) => {
  await page.goto(createPath(await api.find('aks-vng', 'previews')));
  await typeAt(page, '/name', 'always-on');
  const hours = await goToField(page, '/scheduling/shutdownHours');
  await expect(hours).toContainText('from the cluster: Sat 00:00 to Mon 00:00 UTC');
  await expect(hours.getByRole('switch')).toBeChecked();
  await hours.getByRole('switch').uncheck();
  await save(page);
  expect((await api.find('aks-vng', 'always-on')).document).toEqual({
    name: 'always-on',
    scheduling: { shutdownHours: { isEnabled: false } },
  });
});

test('a field that is fixed at creation is locked even where it was left unset', async ({ page, api }) => {
  await page.goto(editPath(await api.find('aks-vng', 'search')));
  await expect((await goToField(page, '/nodePoolProperties/osType')).locator('input')).toBeDisabled();
});

test('an AKS group starts from a node pool, and says when there is no such pool', async ({ page, api }) => {
  await page.goto(createPath(await api.find('aks-vng', 'storefront')));
  const dialog = await startFromNodePool(page, 'nopool');
  await expect(dialog.getByRole('alert')).toContainText('No such node pool');
  await dialog.getByRole('button', { name: 'Cancel' }).click();

  await startFromNodePool(page, 'userpool');
  await expect(field(page, '/name').getByRole('textbox')).toHaveValue('userpool');
  await save(page);
  expect((await api.find('aks-vng', 'userpool')).document).toMatchObject({
    nodePoolProperties: { maxPodsPerNode: 50, osSKU: 'AzureLinux' },
    labels: { workload: 'user' },
  });
});

test('an AWS group switches sides of an either/or pair in one request', async ({ page, api }) => {
  const group = await api.find('aws-vng', 'kafka');
  await page.goto(editPath(group));
  await expect(await goToField(page, '/subnetIds')).toContainText('from the cluster: subnet-0a1b2c01');
  await pick(page, '/subnetIds', '2c02', 'subnet-0a1b2c02');
  await typeInto(
    page.getByRole('group', { name: 'Label 1' }).getByRole('textbox', { name: 'Value' }),
    'queue',
  );
  await goToField(page, '/instanceTypes');
  await chooseSide(page, 'Allowed types', 'Filters');
  await pick(page, '/instanceTypesFilters/includeFamilies', 'm7i', /^m7i\b(?!-)/);
  await typeAt(page, '/userData', 'echo hunter2');
  await expectAccessible(page);

  const dialog = await review(page);
  await expect(dialog).toContainText('The exact request');
  await expect(dialog).not.toContainText('Apply tag changes');
  expect((await shownRequest(dialog)).body.launchSpec).toMatchObject({
    instanceTypes: null,
    instanceTypesFilters: { includeFamilies: ['m7i'] },
  });
  await apply(page);
  await expect(dialog).toBeHidden();
  expect((await api.read(group)).document).toEqual(
    edited(group, {
      '/instanceTypes': undefined,
      '/instanceTypesFilters': { includeFamilies: ['m7i'] },
      '/subnetIds': ['subnet-0a1b2c02'],
      '/labels/0/value': 'queue',
      '/userData': btoa('echo hunter2'),
    }),
  );
});

test("an AWS group's delete carries the choice about its nodes", async ({ page, api }) => {
  const group = await api.find('aws-vng', 'spark-workers');
  await page.goto(detailPath(group));
  const dialog = await openDelete(page);
  await dialog.getByRole('checkbox', { name: 'Drain and terminate its nodes' }).check();
  await expect(dialog).toContainText("Spot drains and terminates all of the group's nodes.");
  expect((await shownRequest(dialog)).query).toMatchObject({ deleteNodes: 'true' });
  await confirmDelete(page, group.name);
  await expect(api.read(group)).rejects.toThrow('404');
});

test('a GKE group starts from a node pool with the metadata that its nodes join by', async ({
  page,
  api,
}) => {
  const sibling = await api.read(await api.find('gke-vng', 'dashboards'));
  await page.goto(createPath(sibling));
  await expect(await startFromNodePool(page, 'default-pool')).toBeHidden();
  await typeAt(page, '/name', 'reports');
  await choose(page, '/strategy/scalingOrientation', 'Cost');
  await expect(await goToField(page, '/rootVolumeSizeInGb')).toContainText('from the cluster: 100 GB');
  await expectAccessible(page);
  await save(page);

  const created = await api.read(await api.find('gke-vng', 'reports'));
  expect(created.document).toMatchObject({
    sourceImage: sibling.document.sourceImage,
    metadata: sibling.document.metadata,
    strategy: { scalingOrientation: 'COST' },
  });

  await page.goto(editPath(created));
  await typeAt(page, '/strategy/preemptiblePercentage', '0');
  await save(page);
  expect((await api.read(created)).document).toEqual(
    edited(created, { '/strategy/preemptiblePercentage': 0 }),
  );
});

test('an ECS group keeps its user data through an edit of something else', async ({ page, api }) => {
  const group = await api.read(await api.find('ecs-vng', 'order-queue'));
  await page.goto(editPath(group));
  await expect(await goToField(page, '/userData')).toContainText('ECS_CLUSTER=ecs-services');
  await expect(page.getByText('from the cluster: ami-0ec5a0001c0de0001')).toBeVisible();
  await goToField(page, '/iamInstanceProfile');
  await chooseSide(page, 'Identified by', 'ARN');
  const arn = 'arn:aws:iam::111122223333:instance-profile/queue';
  await typeAt(page, '/iamInstanceProfile/arn', arn);
  await choose(page, '/restrictScaleDown', 'Off');
  await expectAccessible(page);

  const dialog = await review(page);
  expect((await shownRequest(dialog)).body).toEqual({
    launchSpec: { iamInstanceProfile: { arn, name: null }, restrictScaleDown: false },
  });
  await apply(page);
  await expect(dialog).toBeHidden();
  expect((await api.read(group)).document).toEqual(
    edited(group, { '/iamInstanceProfile': { arn }, '/restrictScaleDown': false }),
  );
});
