import { typeAt } from './support/controls.ts';
import { button, field } from './support/editor.ts';
import { editPath, expect, expectAccessible, test } from './support/fixtures.ts';
import { cpuLimit } from './support/pages.ts';
import { typeInto } from './support/typing.ts';

const REGIONS = '/constraints/topology.kubernetes.io~1region';

test.use({ sandbox: 'company', viewport: { width: 1280, height: 720 } });

test('a bulk edit names fields by their labels, and says why it cannot go to Git', async ({ page, api }) => {
  await api.indexed();
  await page.goto('/resources?connection=shop-staging&kind=nodepools.karpenter.sh');
  await page.getByRole('checkbox', { name: /^Select all/ }).click();
  await page.getByRole('button', { name: /^Edit \d+ resources/ }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('radio', { name: 'Unset' }).click();
  await typeInto(dialog.getByRole('combobox', { name: 'Field' }), 'node class');
  await dialog
    .getByRole('option', { name: /^Node class/ })
    .first()
    .click();
  await button(dialog, 'Review changes').click();
  await expect(dialog.getByRole('region', { name: 'Skipped' })).toContainText('Node class: Required.');
  await expect(dialog).not.toContainText('/spec/');
  await expect(dialog.getByRole('radio', { name: 'As pull requests' })).toBeDisabled();
  await expect
    .soft(dialog.getByRole('radiogroup', { name: 'Send it' }))
    .toHaveAccessibleDescription(/file in Git/);
  await expectAccessible(page);

  await button(dialog, 'Back').click();
  await dialog.getByRole('radio', { name: 'Set', exact: true }).click();
  await typeInto(dialog.getByRole('combobox', { name: 'Field' }), 'weight');
  await dialog.getByRole('option').first().click();
  await typeInto(dialog.locator('[data-field="/value"] input'), '42');
  await button(dialog, 'Review changes').click();
  await expect(dialog.getByLabel('Title')).toHaveValue(/Weight to 42 in \d+ resources$/);
});

test('a huge limit stays in the machine panel, and a reload shows the offer of the draft', async ({
  page,
  api,
}) => {
  await page.goto(editPath(await api.find('fleet', 'general')));
  await typeAt(page, '/limits/cpu', '99999999999999');
  const panel = page.getByRole('region', { name: 'Machines', exact: true });
  await expect(panel).toContainText('99,999,999,999,999 vCPU');
  expect(await panel.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);

  // Far down the form, first by scrolling and then by a link to a field.
  for (const hash of ['', REGIONS]) {
    await page.evaluate((at) => (location.hash = at), hash);
    await page.getByRole('heading', { level: 2 }).nth(-2).scrollIntoViewIfNeeded();
    await page.reload();
    // The panel comes after the editor's own scrolling.
    await expect(panel).toContainText('types match');
    await expect(button(page, 'Resume draft')).toBeInViewport({ ratio: 1 });
  }
  await button(page, 'Resume draft').click();
  await expect(cpuLimit(page)).toHaveValue('99999999999999');
  await expect(field(page, REGIONS)).toBeInViewport();
});
