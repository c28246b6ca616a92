import type { Page } from '@playwright/test';
import { addressPath } from '#core/address.ts';
import { typeInto } from './support/controls.ts';
import { field } from './support/editor.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';

const names = (page: Page) => page.getByRole('rowheader').getByRole('link');

test('a value inside a definition is found, and leads to its field, in its own resource or where it is inherited from', async ({
  page,
}) => {
  await page.goto('/resources');
  await typeInto(page.getByRole('searchbox'), 'AMI-0e45');
  const inherited = page.getByRole('listitem').filter({ hasText: 'from Cluster eks-data' }).first();
  await expect(inherited).toContainText('imageId: ami-0e45a0001c0de0001');
  await expect(inherited.locator('mark')).toHaveText('ami-0e45');
  await expectAccessible(page);
  await page.getByRole('link', { name: 'imageId: ami-0e45a0001c0de0002' }).click();
  await expect(field(page, '/imageId').getByRole('textbox')).toBeFocused();

  await page.goto('/resources?kind=nodepools.karpenter.sh&q=amiSelectorTerms');
  await page.getByRole('link', { name: 'spec.amiSelectorTerms' }).first().click();
  await expect(page).toHaveURL(/ec2nodeclasses/);
  await expect(page.locator('[data-linked]')).toBeInViewport();

  await page.goto('/resources?q=no-such-image');
  await expect(page.getByText('such as user data, are never searched')).toBeVisible();
});

test.describe(() => {
  test.use({ sandbox: 'company', viewport: { width: 1366, height: 768 } });

  test('twenty rows fit, groups count what they hold, and Back undoes each choice', async ({ page, api }) => {
    await api.indexed();
    const list = (query: string) => api.call('GET', `resources?${query}`);
    await page.goto('/resources');
    await expect(names(page).nth(19)).toBeInViewport({ ratio: 1 });

    await page.getByLabel('Label', { exact: true }).selectOption('env=prod');
    const inProd = await list('label=env=prod');
    await expect(page.getByRole('status').filter({ hasText: `${inProd.total} resources` })).toBeVisible();
    await page.getByLabel('Group by').selectOption('By cluster');
    const [first] = inProd.items.map(({ cluster }) => cluster).toSorted();
    const { total } = await list(`cluster=${first}`);
    await expect(page.getByRole('rowheader').first()).toContainText(`${first} ${total} resource`);
    await expectAccessible(page);

    await page.goBack();
    await expect(page.getByLabel('Group by')).toHaveValue('');
    await expect(page.getByLabel('Label', { exact: true })).toHaveValue('env=prod');
    await page.goBack();
    await expect(page).toHaveURL('/resources');

    await page.getByRole('button', { name: 'Nodes', exact: true }).click();
    await expect(async () => {
      const [largest] = (await list('sort=-nodes')).items;
      await expect(names(page).first()).toHaveAttribute('href', `/resources/${addressPath(largest)}`);
    }).toPass();

    await page.getByRole('table').hover({ position: { x: 400, y: 100 } });
    await page.mouse.wheel(0, 700);
    await expect(page.locator('[aria-rowindex="2"]')).not.toBeInViewport();
    const farDown = page.locator('[aria-rowindex="35"]');
    await farDown.getByRole('link').click();
    await expect(page.getByRole('heading', { name: 'Definition' })).toBeVisible();
    await page.goBack();
    await expect(farDown).toBeInViewport();
  });
});
