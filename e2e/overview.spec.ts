import { typeInto } from './support/controls.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { title } from './support/pages.ts';

test.use({ sandbox: 'large', viewport: { width: 1440, height: 900 } });

test('forty clusters fit above the fold, and each answer leads to its full list', async ({ page, api }) => {
  test.slow();
  await api.indexed();
  await expect
    .poll(async () => (await api.call('GET', 'overview')).usage.pending, { timeout: 45_000 })
    .toBe(0);
  const { failing, nearLimit } = await api.call('GET', 'overview');
  const answer = (name: string) => page.getByRole('region', { name, exact: true });

  await page.goto('/');
  await expect(page.getByRole('link', { name: '42 of 42 connections healthy' })).toBeVisible();
  for (const name of ['Failing', 'Near a limit', 'Changing', 'Cost a month'])
    await expect(answer(name)).toBeInViewport({ ratio: 1 });
  await expect(answer('Failing').getByRole('listitem').first()).toContainText(/-(prod|staging|dev)/);
  expect(await page.getByRole('navigation', { name: 'Main' }).getByRole('link').count()).toBeLessThan(10);
  await expectAccessible(page);

  expect(nearLimit.total).toBeGreaterThan(5);
  await answer('Near a limit').getByRole('link', { name: 'See all' }).click();
  await expect(answer('Near a limit').getByRole('listitem')).toHaveCount(nearLimit.total);
  await page.goBack();
  await answer('Failing').getByRole('link', { name: 'See all' }).click();
  await expect(page.getByText(`${failing.total} resources`)).toBeVisible();

  await test.step('the palette opens on a few commands, and offers a kind once', async () => {
    await page.getByRole('button', { name: 'Jump to' }).click();
    const palette = page.getByRole('dialog');
    await expect(palette.getByText('Light theme')).toBeVisible();
    await expect(palette.getByText('catalog-prod')).toBeHidden();
    await typeInto(palette.getByLabel('Find a resource'), 'new nodepool');
    await expect(palette.getByText(/^New .*NodePool$/)).toHaveCount(1);
    await page.keyboard.press('Escape');
  });

  await test.step('a new resource takes its kind once, and then a search for its cluster', async () => {
    await page.getByRole('link', { name: 'New resource' }).click();
    await page.getByRole('link', { name: /NodePool$/ }).click();
    await expect(title(page, 'Choose the cluster')).toBeVisible();
    await typeInto(page.getByRole('searchbox'), 'fraud env=staging');
    await expect(page.getByRole('main').getByRole('listitem')).toHaveCount(1);
    await page.getByRole('link', { name: 'fraud-staging' }).click();
    await expect(page).toHaveURL('/new/fraud-staging/nodepools.karpenter.sh/-');
  });
});
