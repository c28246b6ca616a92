import {
  chooseSide,
  confirmAction,
  edited,
  openAction,
  openDelete,
  shownRequest,
  toggleOption,
  typeAt,
} from './support/controls.ts';
import { apply, confirmDelete, field, goToField, review } from './support/editor.ts';
import { detailPath, editPath, expect, expectAccessible, test } from './support/fixtures.ts';

const first = async (api, kind: string) => {
  await api.indexed();
  return api.read((await api.call('GET', `resources?kind=${kind}`)).items[0]);
};

test('an inherited value leads to its cluster, whose review names who inherits it', async ({ page, api }) => {
  const image = '/compute/launchSpecification/imageId';
  const cluster = await first(api, 'aws-cluster');
  await page.goto(editPath(await api.find('aws-vng', 'spark-workers')));
  await (await goToField(page, '/imageId')).getByRole('link', { name: 'from the cluster' }).click();
  await expect(field(page, image)).toBeInViewport();

  await typeAt(page, image, 'ami-0123456789abcdef0');
  await expectAccessible(page);
  const dialog = await review(page);
  await expect(dialog).toContainText('AMI is inherited by spark-workers (6 nodes). kafka sets its own.');
  await apply(page);
  await expect(page.getByText('Running nodes do not have this change yet')).toBeVisible();
  expect((await api.read(cluster)).document).toEqual(edited(cluster, { [image]: 'ami-0123456789abcdef0' }));
});

test("CAST AI's evictor is switched on only with an acknowledgement", async ({ page, api }) => {
  const enabled = '/nodeDownscaler/evictor/enabled';
  await api.indexed();
  const { items } = await api.call('GET', 'resources?kind=autoscaler');
  const policies = await api.read(
    items.find(({ denied, document }) => !denied.update && !document.nodeDownscaler.evictor?.enabled),
  );
  await page.goto(editPath(policies));
  await chooseSide(await goToField(page, enabled), 'Run the evictor', 'On');
  await expectAccessible(page);
  const dialog = await review(page);
  await expect(dialog).toContainText('The evictor drains underused nodes');
  await expect(dialog.getByRole('button', { name: 'Apply' })).toBeDisabled();
  await apply(page);
  await expect(dialog).toBeHidden();
  expect((await api.read(policies)).document).toEqual(edited(policies, { [enabled]: true }));
});

test('scaling a MachineDeployment to nothing counts the machines that go', async ({ page, api }) => {
  const deployment = await first(api, 'machinedeployments.cluster.x-k8s.io');
  await page.goto(editPath(deployment));
  await typeAt(page, '/spec/replicas', '0');
  const dialog = await review(page);
  await expect(dialog).toContainText('Removes 3 of 3 nodes');
  await expect(dialog.getByRole('button', { name: 'Apply' })).toBeDisabled();
  await apply(page);
  await expect(dialog).toBeHidden();
  expect((await api.read(deployment)).document).toMatchObject({ spec: { replicas: 0 } });
});

test('an Elastigroup is suspended, and its delete destroys only what is asked', async ({ page, api }) => {
  const group = await api.find('aws-group', 'build-agents');
  await page.goto(detailPath(group));
  const suspension = await openAction(page, 'Suspend processes');
  await toggleOption(suspension.getByRole('combobox', { name: 'Processes' }), 'Auto-healing');
  await suspension.getByRole('button', { name: 'Continue' }).click();
  await confirmAction(suspension, 'Suspend processes');
  await expect(page.getByText('Auto-healing.')).toBeVisible();

  const dialog = await openDelete(page);
  await dialog.getByRole('checkbox', { name: 'Also delete its snapshots' }).check();
  await expect(dialog).toContainText('Its snapshots are deleted for good.');
  await expectAccessible(page);
  expect((await shownRequest(dialog)).body.statefulDeallocation).toEqual({
    shouldDeleteVolumes: false,
    shouldDeleteSnapshots: true,
    shouldDeleteImages: false,
    shouldDeleteNetworkInterfaces: false,
  });
  await confirmDelete(page, group.name);
  await expect(api.read(group)).rejects.toThrow('404');
});
