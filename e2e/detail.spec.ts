import { typeInto } from './support/controls.ts';
import { save } from './support/editor.ts';
import { detailPath, editPath, expect, expectAccessible, test } from './support/fixtures.ts';
import { cpuLimit, definition, valueOf } from './support/pages.ts';

test('a fleet reads as a summary in the form’s words, with its secret as "Set" and its nodes', async ({
  page,
  api,
}) => {
  await page.goto(detailPath(await api.find('fleet', 'general')));
  await expect(valueOf(definition(page), 'API key')).toHaveText('Set');
  await expect(valueOf(definition(page), 'Scaling profile')).toHaveText('Stability');
  await expect(valueOf(definition(page), 'Regions')).toContainText('Frankfurt eu-central-1');
  await expect(valueOf(definition(page), 'Taints')).toBeHidden();
  await page.getByText('Show unset fields').click();
  await expect(valueOf(definition(page), 'Taints')).toContainText('Not set');

  await page.getByRole('link', { name: 'Nodes 12' }).click();
  await expect(page.getByRole('table', { name: 'Nodes' }).getByRole('rowheader')).toHaveCount(12);
  await expect(valueOf(page, 'vCPUs')).toHaveText('88 of 128');
  await expect(valueOf(page, 'By capacity').getByRole('listitem')).toHaveText(['On-demand 9', 'Spot 3']);
});

test('unknown fields, conditions and unreadable nodes are shown for what they are', async ({ page, api }) => {
  await page.goto(detailPath(await api.find('fleet', 'newer-api')));
  await expect(definition(page).getByText('Not in the schema').first()).toBeVisible();

  await page.goto(detailPath(await api.find('ec2nodeclasses.karpenter.k8s.aws', 'standard-al2')));
  await expect(page.getByRole('row', { name: /^SubnetsReady False SubnetsNotFound.*ago$/i })).toBeVisible();

  await page.goto(
    `${detailPath(await api.find('warmpools.capacity.example.com', 'build-runners'))}?tab=nodes`,
  );
  await expect(page.getByText('The nodes cannot be read')).toBeVisible();
  await expect(page.getByRole('link', { name: 'Nodes', exact: true })).toBeVisible();
});

test('"View as" a viewer masks sensitive text, and every write says why it is unavailable', async ({
  page,
  api,
}) => {
  await page.goto(detailPath(await api.find('node-configuration', 'large-disks')));
  await definition(page).getByText('may hold secrets').first().click();
  await expect(definition(page)).toContainText('#!/');

  await page.getByRole('radio', { name: 'Viewer' }).check();
  await expect(definition(page).getByText('hidden from viewers').first()).toBeVisible();
  await expect(definition(page)).not.toContainText('#!/');
  await page.reload();
  const edit = page.getByRole('button', { name: 'Edit', exact: true });
  await expect(edit).toBeDisabled();
  await expect(edit).toHaveAccessibleDescription(/You are a viewer/);
  await page.getByRole('button', { name: 'More for large-disks' }).click();
  await expect(page.getByRole('menuitem', { name: /You are a viewer/ })).toHaveCount(2);
});

test('a change that did not stick is reported after the save', async ({ page, api }) => {
  await page.goto(editPath(await api.find('fleet', 'ignores-limit')));
  await typeInto(cpuLimit(page), '40');
  await save(page);
  await expect(page.getByRole('alert').filter({ hasText: 'did not stick' })).toContainText(
    'you saved “40 vCPU”, and it is “16 vCPU”',
  );
});

test('a save that reaches only new nodes offers a roll, which is confirmed, followed and stopped', async ({
  page,
  api,
}) => {
  const group = await api.find('aks-vng', 'storefront');
  await page.goto(`${editPath(group)}#/nodePoolProperties/maxPodsPerNode`);
  await typeInto(page.locator('[data-field="/nodePoolProperties/maxPodsPerNode"] input'), '77');
  await save(page);
  await expect(page.getByText('Running nodes do not have this change yet')).toBeVisible();
  await page.getByRole('button', { name: 'Roll nodes' }).click();

  const dialog = page.getByRole('dialog');
  await dialog.getByRole('button', { name: 'Continue' }).click();
  await expect(dialog.getByRole('status').filter({ hasText: 'Replaces' })).toBeVisible();
  await expect(dialog.getByRole('button', { name: 'Roll nodes' })).toBeDisabled();
  await expect(page.getByRole('button', { name: 'Apply' })).toHaveCount(0);
  await expectAccessible(page);
  await dialog.getByRole('checkbox', { name: /^I understand/ }).check();
  await dialog.getByRole('button', { name: 'Roll nodes' }).click();

  const roll = page.getByRole('group', { name: 'Roll', exact: true });
  await expect(roll).toContainText(/Batch \d of \d/);
  await expect(roll.getByRole('progressbar')).toBeAttached();
  await page.getByRole('button', { name: 'Actions' }).click();
  await expect(page.getByRole('menuitem', { name: /^Roll nodes./ })).toBeDisabled();
  await page.keyboard.press('Escape');

  await roll.getByRole('button', { name: 'Stop roll' }).click();
  await dialog.getByRole('button', { name: 'Stop roll' }).click();
  await expect(roll).toContainText('stopped');
});

test('a roll under way is on the overview', async ({ page, api }) => {
  const group = await api.find('aks-vng', 'storefront');
  await api.call('POST', `${detailPath(group).slice(1)}/actions/roll`, {});
  await page.goto('/');
  await expect(page.getByRole('region', { name: 'Changing' }).getByRole('listitem').first()).toContainText(
    /^storefront.* · Roll/,
  );
});

test('two fleets are compared side by side', async ({ page, api }) => {
  await page.goto(detailPath(await api.find('fleet', 'general')));
  await page.getByRole('button', { name: 'More for general' }).click();
  await page.getByRole('menuitem', { name: 'Compare' }).click();
  await typeInto(page.getByRole('combobox', { name: 'With' }), 'apps');
  await page.getByRole('option', { name: /^apps · staging/ }).click();
  await expect(page.getByRole('row', { name: /^CPU limit/ }).getByRole('cell')).toHaveText([
    '128 vCPU',
    '24 vCPU',
  ]);
  await expect(page.getByRole('row', { name: /API key/ })).toContainText('Hidden values are not compared');
  await expect(page.getByRole('row', { name: /Hetzner › Enabled/ })).toBeHidden();
  await page.getByText('Show equal fields').click();
  await expect(page.getByRole('row', { name: /Hetzner › Enabled/ })).toBeVisible();
});
