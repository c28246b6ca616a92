import { getAt } from '#core/pointer.ts';
import { FAULTS } from '#providers/kubernetes/sandbox/faults.ts';
import {
  CLASSES,
  CONFIGURATIONS,
  IONOS_CLUSTERS,
  POOLS,
  TEMPLATES,
  WARM_POOLS,
} from '#providers/kubernetes/testing/adapter.ts';
import { edited, openDelete, toggleOption, typeInto } from './support/controls.ts';
import { apply, goToField, review, save } from './support/editor.ts';
import { detailPath, editPath, expect, expectAccessible, test } from './support/fixtures.ts';

const REQUIREMENTS = '/spec/template/spec/requirements';

test("an EC2NodeClass's tag replaces every node that uses it", async ({ page, api }) => {
  const nodeClass = await api.read(await api.find(CLASSES, 'standard'));
  await page.goto(editPath(nodeClass));
  await typeInto((await goToField(page, '/spec/tags/team')).getByRole('textbox').last(), 'shop');

  const dialog = await review(page);
  await expect(dialog).toContainText('Replaces 14 of 14 nodes, at most 1 at a time in each NodePool');
  await expect(dialog.getByRole('button', { name: 'Apply' })).toBeDisabled();
  await expectAccessible(page);
  await apply(page);
  await expect(dialog).toBeHidden();
  expect((await api.read(nodeClass)).document).toEqual(edited(nodeClass, { '/spec/tags/team': 'shop' }));
});

test('narrowing a NodePool replaces only the nodes that fall outside', async ({ page, api }) => {
  const pool = await api.find(POOLS, 'general');
  await page.goto(editPath(pool));
  await goToField(page, REQUIREMENTS);
  await expectAccessible(page);
  await toggleOption(page.getByRole('combobox', { name: 'Architectures' }), 'arm64');

  const dialog = await review(page);
  await expect(dialog).toContainText('Replaces 4 of 10 nodes, at most 1 at a time');
  await apply(page);
  await expect(dialog).toBeHidden();
  const [architectures, ...others] = getAt(pool.document, REQUIREMENTS);
  expect(getAt((await api.read(pool)).document, REQUIREMENTS)).toEqual([
    { ...architectures, values: ['amd64'] },
    ...others,
  ]);
});

test('widening a NodePool that Argo CD manages replaces nothing, but may be undone', async ({
  page,
  api,
}) => {
  await page.goto(editPath(await api.find(POOLS, 'checkout')));
  await expect(page.getByText('Managed by Argo CD')).toBeVisible();
  await goToField(page, REQUIREMENTS);
  await toggleOption(page.getByRole('combobox', { name: 'Capacity types' }), 'Spot', /^Spot/);

  const dialog = await review(page);
  await expect(dialog).toContainText('new nodes only');
  await expect(dialog.getByRole('checkbox', { name: /^I understand/ })).toBeHidden();
});

test('an init script is edited as text, and untouched JSON keeps its bytes', async ({ page, api }) => {
  const configuration = await api.read(await api.find(CONFIGURATIONS, 'analytics'));
  await page.goto(editPath(configuration));
  const script = (await goToField(page, '/spec/forProvider/initScript')).getByRole('textbox');
  await expect(script).toContainText('mkdir -p /mnt/spill');
  await typeInto(script, 'echo ready');
  await save(page);
  expect((await api.read(configuration)).document).toEqual(
    edited(configuration, { '/spec/forProvider/initScript': btoa('echo ready') }),
  );
});

test("a NodeTemplate's constraints stay a list of one", async ({ page, api }) => {
  const template = await api.find(TEMPLATES, 'spark-executors');
  const constraints = '/spec/forProvider/constraints';
  await page.goto(editPath(template));
  await typeInto((await goToField(page, `${constraints}/0/maxCpu`)).locator('input'), '48');
  await save(page);
  expect((await api.read(template)).document).toEqual(edited(template, { [`${constraints}/0/maxCpu`]: 48 }));
});

test("Crossplane's refusal and its deletion policy are in view", async ({ page, api }) => {
  await page.goto(detailPath(await api.find(CONFIGURATIONS, 'small-disks')));
  await expect(page.getByRole('row', { name: /Synced/ })).toContainText('min_disk_size must be at least 30');
  await expect(await openDelete(page)).toContainText(
    'Its deletion policy is Orphan: the node configuration stays at CAST AI',
  );
});

test("an IONOS cluster's location is locked, and its endpoint is checked as it is typed", async ({
  page,
  api,
}) => {
  await page.goto(editPath(await api.find(IONOS_CLUSTERS, 'billing-berlin')));
  const location = await goToField(page, '/spec/location');
  await expect(location).toContainText('A cluster cannot move to another location.');
  await expect(location.locator('input')).not.toBeEditable();
  const port = await goToField(page, '/spec/controlPlaneEndpoint/port');
  await typeInto(port.locator('input'), '70000');
  await port.locator('input').blur();
  await expect(port).toContainText('must be from 1 to 65535');
});

test('a status that moves during a save troubles nobody', async ({ page, api }) => {
  const pool = await api.find(WARM_POOLS, FAULTS.busy);
  await page.goto(editPath(pool));
  await typeInto((await goToField(page, '/spec/size')).locator('input'), '3');
  await save(page);
  expect((await api.read(pool)).document.spec).toMatchObject({ size: 3 });
});

test("a webhook's refusal is shown before anything is written, and the edit stays", async ({ page, api }) => {
  await page.goto(editPath(await api.find(WARM_POOLS, FAULTS.refused)));
  const size = (await goToField(page, '/spec/size')).locator('input');
  await typeInto(size, '3');
  await page.getByRole('button', { name: 'Review changes' }).click();
  await expect(page.getByText('changes are frozen until the release is out').first()).toBeVisible();
  await expect(size).toHaveValue('3');
});
