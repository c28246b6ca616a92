import { button, field, review, apply } from './support/editor.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { title, valueOf } from './support/pages.ts';
import { typeInto } from './support/typing.ts';

test.use({ sandbox: 'company' });

test('a cluster is found by label, and is named at every step of an edit on a phone', async ({ page }) => {
  await page.goto('/clusters');
  const clusters = page.getByRole('table', { name: 'Clusters' });
  await expect(clusters.getByRole('link', { name: 'shop-prod' })).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel('Label env').selectOption('env=staging');
  await expect(clusters.getByRole('link', { name: 'shop-prod' })).toBeHidden();
  await page.reload();
  await expect(page.getByLabel('Label env')).toHaveValue('env=staging');

  await page.setViewportSize({ width: 390, height: 800 });
  await clusters.getByRole('link', { name: 'shop-staging' }).click();
  await expect(title(page, 'shop-staging')).toBeVisible();
  await expect(valueOf(page, 'Nodes')).toHaveText(/^[1-9]/);
  await expectAccessible(page);

  const pools = page.getByRole('table', { name: 'Pools' }).getByRole('row');
  const pool = pools.filter({ hasText: 'NodePool' }).first().getByRole('link');
  const name = await pool.innerText();
  await pool.click();
  await page.getByRole('list', { name: 'Uses' }).getByRole('link').click();
  await page.getByRole('list', { name: 'Used by' }).getByRole('link', { name, exact: true }).click();
  await page.getByRole('link', { name: 'Edit', exact: true }).click();

  const crumb = page
    .getByRole('navigation', { name: 'Breadcrumbs' })
    .getByRole('link', { name: 'shop-staging' });
  await typeInto(field(page, '/spec/weight').getByRole('textbox'), '37');
  await expect(crumb).toBeInViewport({ ratio: 1 });
  await crumb.click();
  await button(
    page.getByRole('dialog', { name: 'Leave without saving? in shop-staging' }),
    'Keep editing',
  ).click();
  await expect(valueOf(await review(page), 'Cluster')).toHaveText('shop-staging');
  await apply(page);
  await expect(page.getByText(`Saved ${name} in shop-staging`)).toBeVisible();

  await crumb.click();
  await expect(
    page.getByRole('region', { name: 'Recent changes' }).getByRole('listitem').first(),
  ).toContainText(name);
  await page.getByRole('list', { name: 'Labels' }).getByRole('link', { name: 'env=staging' }).click();
  await expect(page).toHaveURL(/\/resources\?label=env%3Dstaging$/);
});
