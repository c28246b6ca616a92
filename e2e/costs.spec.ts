import { readFile } from 'node:fs/promises';
import { parse } from 'csv-parse/sync';
import { apply, button } from './support/editor.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';

test.use({ sandbox: 'company' });

const dollarsIn = (text: string) =>
  [...text.matchAll(/\$([\d,]+)/g)].map(([, digits]) => Number(digits.replaceAll(',', '')));

test('costs are grouped, filtered, read by keyboard and exported, and the view survives a reload', async ({
  page,
}) => {
  await page.goto('/');
  await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'Costs' }).click();
  await expect(page.getByRole('group', { name: 'Total in EUR' })).toContainText('€');
  await expect(page.getByRole('group', { name: 'Total in USD' })).toContainText('Estimated');
  await expect(page.getByText(/The sandbox's days up to .* are made up/)).toBeVisible();
  await expect(page.getByRole('list', { name: 'Savings in USD' })).toBeVisible();
  await expectAccessible(page);

  const days = page.getByRole('slider', { name: 'Daily samples in USD' });
  await days.press('ArrowLeft');
  await expect(days).toHaveAttribute(
    'aria-valuetext',
    /^Sample of \w+ \d+: \$[\d,]+, \$[\d,]+ of it spot, made up$/,
  );

  await page.getByLabel('Group by').selectOption('label:team');
  await page.getByLabel('Label', { exact: true }).selectOption('env=staging');
  await page.getByRole('radio', { name: '90 days' }).click();
  await page.reload();
  await expect(page.getByRole('radio', { name: '90 days' })).toBeChecked();
  await expect(days).toHaveAttribute('max', '89');
  const rows = page.getByRole('table', { name: 'Cost a month by label team' }).getByRole('row');
  const [total] = dollarsIn(await page.getByRole('group', { name: 'Total in USD' }).innerText());
  expect(dollarsIn(await rows.last().innerText())).toEqual([total]);

  const downloading = page.waitForEvent('download');
  await button(page, 'Export CSV').click();
  const exported = parse(await readFile(await (await downloading).path()), { bom: true, columns: true });
  expect(exported).toHaveLength((await rows.count()) - 2);
  expect(exported.reduce((sum, row) => sum + Number(row.monthly_USD), 0)).toBeCloseTo(total, -0.1);

  await page.setViewportSize({ width: 390, height: 800 });
  await page.emulateMedia({ colorScheme: 'dark' });
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test('a saving opens its review with the figure that it promised, and is gone once applied', async ({
  page,
  api,
}) => {
  await page.goto('/costs?cluster=shop-staging&savings=all');
  const row = page.getByRole('listitem').filter({ hasText: 'Allow arm64 on checkout' });
  const [promised] = dollarsIn(await row.innerText());
  const [offered] = (await api.call('GET', 'savings?cluster=shop-staging')).items.filter(
    ({ id, name }) => id === 'arm' && name === 'checkout',
  );
  await row.getByRole('link', { name: /^Review/ }).click();
  const cost = page.getByRole('dialog').getByRole('group', { name: 'Running cost' });
  await expect(cost).toBeVisible();
  const link = page.url();
  page.on('dialog', (leaving) => leaving.accept());
  await page.reload();
  const [before, after, less] = dollarsIn(await cost.innerText());
  expect([before - after, less]).toEqual([promised, promised]);
  await expectAccessible(page);
  await apply(page);
  await expect(page.getByRole('dialog')).toBeHidden();
  expect((await api.call('GET', `resources/${offered.resource}`)).document).toEqual(offered.draft);

  await page.goto(link);
  await expect(page.getByText('This saving no longer applies')).toBeVisible();
  const panel = page
    .getByRole('region', { name: 'Machines' })
    .getByRole('listitem')
    .filter({ hasText: 'Allow spot' });
  const [saved, wouldCost] = dollarsIn(await panel.innerText());
  await panel.getByRole('button').click();
  await button(page, 'Review changes').click();
  expect(dollarsIn(await cost.innerText()).slice(1)).toEqual([wouldCost, saved]);
});

test.describe('with nodes that have no price', () => {
  test.use({ sandbox: 'basic' });

  test('the total and the row say what they leave out', async ({ page }) => {
    await page.goto('/costs?by=provider');
    await expect(page.getByText(/These figures leave out .*\d+ nodes without a price/)).toBeVisible();
    await expect(
      page.getByRole('rowheader', { name: /^Spot Leaves out \d+ nodes without a price/ }),
    ).toBeVisible();
  });
});
