import { addressPath } from '#core/address.ts';
import { FAILING_ROLL } from '#providers/spot/sandbox/progress.ts';
import { confirmAction, openAction, shownRequest, typeAt, typeInto } from './support/controls.ts';
import { save } from './support/editor.ts';
import { detailPath, editPath, expect, expectAccessible, test } from './support/fixtures.ts';

const roll = (page) => page.getByRole('group', { name: 'Roll', exact: true });

const startRoll = (api, group, batchSizePercentage: number) =>
  api.call('POST', `resources/${addressPath(group)}/actions/roll`, { parameters: { batchSizePercentage } });

test('a roll is scoped to its group, followed by batch, and stopped', async ({ page, api }) => {
  const group = await api.find('aks-vng', 'storefront');
  await page.goto(detailPath(group));
  const dialog = await openAction(page, 'Roll nodes');
  await typeInto(dialog.getByRole('textbox', { name: 'Batch size' }), '10');
  const budgets = dialog.getByRole('radiogroup', { name: 'Respect pod disruption budgets' });
  await expect(budgets.getByRole('radio', { name: 'On' })).toBeChecked();
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Continue' }).click();
  await expect(dialog).toContainText('Replaces 10 of 10 nodes');
  await expect(dialog).toContainText(
    '10% of them are replaced at a time. Pod disruption budgets are respected.',
  );
  expect((await shownRequest(dialog)).body).toEqual({
    vngIds: [group.id],
    batchSizePercentage: 10,
    respectPdb: true,
  });
  await confirmAction(dialog, 'Roll nodes');

  await expect(roll(page)).toContainText(/Batch [2-9] of 10/, { timeout: 60_000 });
  await expect(roll(page).getByRole('progressbar')).toHaveAttribute('aria-valuenow', /^[1-9]0$/);
  await expect(roll(page)).toContainText('In progress 1');
  await expectAccessible(page);
  await roll(page).getByRole('button', { name: 'Stop roll' }).click();
  await confirmAction(page.getByRole('dialog', { name: 'Stop roll' }), 'Stop roll');
  await expect(roll(page)).toContainText('stopped');
  await expect(roll(page).getByRole('button')).toHaveCount(0);
});

test("another group's roll is explained, before and after the dialog is opened", async ({ page, api }) => {
  const other = await api.find('aks-vng', 'storefront');
  await page.goto(detailPath(await api.find('aks-vng', 'search')));
  const dialog = await openAction(page, 'Roll nodes');
  await startRoll(api, other, 10);
  await dialog.getByRole('button', { name: 'Continue' }).click();
  await expect(dialog.getByRole('alert')).toContainText('A roll is already running in this cluster');
  await expect(dialog.getByRole('button', { name: 'Roll nodes' })).toBeDisabled();

  await page.reload();
  await page.getByRole('button', { name: 'Actions' }).click();
  const item = page.getByRole('menuitem', { name: 'Roll nodes' });
  await expect(item).toBeDisabled();
  await expect(item).toContainText('A roll is already running in this cluster');
  await expect(roll(page)).toHaveCount(0);
});

test('a save that reaches only new nodes offers a roll, which runs to its end', async ({ page, api }) => {
  const group = await api.find('aws-vng', 'kafka');
  await page.goto(editPath(group));
  await typeAt(page, '/rootVolumeSize', '200');
  await save(page);
  await expect(page.getByText('Running nodes do not have this change yet')).toBeVisible();

  await page.getByRole('button', { name: 'Roll nodes' }).click();
  const dialog = page.getByRole('dialog', { name: 'Roll nodes' });
  await typeInto(dialog.getByRole('textbox', { name: 'Batch size' }), '100');
  await dialog.getByRole('button', { name: 'Continue' }).click();
  expect((await shownRequest(dialog)).body).toEqual({
    roll: { launchSpecIds: [group.id], batchSizePercentage: 100, respectPdb: true },
  });
  await confirmAction(dialog, 'Roll nodes');
  await expect(roll(page)).toContainText('succeeded', { timeout: 60_000 });
  await expect(page.getByText('Running nodes do not have this change yet')).toBeHidden();
});

test('a roll that fails says so', async ({ page, api }) => {
  const group = await api.find('aks-vng', FAILING_ROLL);
  await startRoll(api, group, 50);
  await page.goto(detailPath(group));
  await expect(roll(page)).toContainText('failed', { timeout: 60_000 });
  await expect(roll(page)).toContainText('Batch 2 of 2');
});
