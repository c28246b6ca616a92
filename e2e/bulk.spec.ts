import type { Page } from '@playwright/test';
import { getAt, setAt } from '#core/pointer.ts';
import { button } from './support/editor.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { typeInto } from './support/typing.ts';

test.use({ sandbox: 'company' });

const dialogOf = (page: Page) => page.getByRole('dialog');

async function applyAll(page: Page) {
  const dialog = dialogOf(page);
  await expect(button(dialog, 'Propose')).not.toHaveAttribute('aria-disabled');
  const acknowledgement = dialog.getByRole('checkbox', { name: /^I understand/ });
  if (await acknowledgement.isVisible()) await acknowledgement.check();
  await button(dialog, 'Apply').click();
  await expect(page.getByText(/^Applied in \d+ waves?\./)).toBeVisible({ timeout: 60_000 });
}

test('one edit reaches every kind that matches, in waves, without the item that was dropped', async ({
  page,
  api,
}) => {
  await api.indexed();
  const { items: before } = await api.call('GET', 'resources?label=env=staging');
  await page.goto('/resources?label=env=staging');
  await page.getByRole('checkbox', { name: /^Select all/ }).click();
  await button(page, `Edit ${before.length} resources`).click();
  const dialog = dialogOf(page);
  await expectAccessible(page);
  await button(dialog, 'Review changes').click();
  await expect(dialog.getByText('It does not choose machines')).toBeVisible();

  await button(dialog, 'Drop payments in shop-staging (NodePool)').click();
  await typeInto(dialog.getByLabel('Wave sizes'), '1, x');
  await expect(button(dialog, 'Apply')).toHaveAttribute('aria-disabled');
  await typeInto(dialog.getByLabel('Wave sizes'), '1, 3');
  await typeInto(dialog.getByLabel('Pause in seconds'), '0');
  await expectAccessible(page);
  await button(dialog, 'Back').click();
  await button(dialog, 'Review changes').click();
  await expect(dialog.getByText('1 item dropped.')).toBeVisible();
  await expect(dialog.getByLabel('Wave sizes')).toHaveValue('1, 3');
  await applyAll(page);

  const changed = [];
  for (const resource of before) {
    const [was, now] = [resource, await api.read(resource)].map(({ document }) => JSON.stringify(document));
    if (was === now) continue;
    changed.push(resource);
    // Nothing else moved.
    expect(now.replace(/,"arm64"/i, '').length, resource.name).toBeGreaterThanOrEqual(was.length);
    expect(now).toMatch(/arm64/i);
  }
  expect(changed.map(({ name }) => name)).not.toContain('payments');
  expect(new Set(changed.map(({ kind }) => kind)).size).toBeGreaterThan(1);
  const { items } = await api.call('GET', `changes/${page.url().split('/').at(-1)}`);
  expect(items.filter(({ state }) => state === 'applied')).toHaveLength(changed.length);
});

test('a field is set with its own widget, and Back keeps what was typed', async ({ page, api }) => {
  await api.indexed();
  const { items } = await api.call('GET', 'resources?kind=fleet&state=ready');
  const [first, second, other] = items;
  await page.goto('/resources?kind=fleet&state=ready');
  for (const { name, cluster } of [first, second])
    await page.getByRole('checkbox', { name: `Select ${name} in ${cluster}` }).click();
  await button(page, 'Edit 2 resources').click();
  const dialog = dialogOf(page);
  await dialog.getByRole('radio', { name: 'Set', exact: true }).click();
  await typeInto(dialog.getByRole('combobox', { name: 'Field' }), 'cpu limit');
  await dialog.getByRole('option').first().click();
  const limit = dialog.locator('[data-field="/value"] input');
  await typeInto(limit, '-1');
  await button(dialog, 'Review changes').click();
  await expect(limit).toHaveAttribute('aria-invalid', 'true');
  await typeInto(limit, '777');
  await button(dialog, 'Review changes').click();
  await button(dialog, 'Back').click();
  await expect(limit).toHaveValue('777');
  await button(dialog, 'Review changes').click();
  await typeInto(dialog.getByLabel('Wave sizes'), '');
  await applyAll(page);

  const limitOf = async (resource) => getAt((await api.read(resource)).document, '/limits/cpu');
  expect([await limitOf(first), await limitOf(second)]).toEqual([777, 777]);
  expect((await api.read(other)).document).toEqual(other.document);
});

test("one of a manifest's limits is found by its name, and set", async ({ page, api }) => {
  await api.indexed();
  const filter = 'connection=shop-staging&kind=nodepools.karpenter.sh';
  const { items } = await api.call('GET', `resources?${filter}`);
  await page.goto(`/resources?${filter}`);
  await page.getByRole('checkbox', { name: /^Select all/ }).click();
  await button(page, `Edit ${items.length} resources`).click();
  const dialog = dialogOf(page);
  await dialog.getByRole('radio', { name: 'Set', exact: true }).click();
  await typeInto(dialog.getByRole('combobox', { name: 'Field' }), 'cpu limit');
  await dialog.getByRole('option', { name: /^Limits/ }).click();
  await typeInto(dialog.getByLabel('Key'), 'cpu');
  await typeInto(dialog.locator('[data-field="/value"] input'), '777');
  await button(dialog, 'Review changes').click();
  await typeInto(dialog.getByLabel('Wave sizes'), '');
  await applyAll(page);
  for (const pool of items)
    expect((await api.read(pool)).document).toEqual(setAt(pool.document, '/spec/limits/cpu', 777));
});

test('a search for an image leads to replacing it, and a saving becomes a change', async ({ page, api }) => {
  await api.indexed();
  const image = 'ami-0e45a0001c0de0001';
  await page.goto(`/resources?q=${image}`);
  await page.getByRole('checkbox', { name: /^Select all/ }).click();
  await page.getByRole('button', { name: /^Edit \d+ resources/ }).click();
  const dialog = dialogOf(page);
  await expect(dialog.getByLabel('Old value')).toHaveValue(image);
  await expect(dialog.getByLabel('New value')).toBeFocused();
  await typeInto(dialog.getByLabel('New value'), 'ami-0e45a0001c0de0009');
  await page.keyboard.press('Enter');
  await expect(dialog.getByText(/from its Ocean AWS cluster, which is also selected/)).toBeVisible();
  const focused = page.locator('[role="dialog"]:focus-within');
  await expect(focused).toBeVisible();
  await button(dialog, 'Back').press('Enter');
  await expect(button(dialog, 'Review changes')).toBeFocused();
  await page.keyboard.press('Enter');
  await dialog.getByRole('button', { name: /^Drop spark-workers/ }).press('Enter');
  await expect(focused).toBeVisible();

  const waves = page.getByRole('list', { name: 'Waves' }).getByRole('listitem');
  await expect(waves).toContainText(['payments in shop-staging', 'eks-data in data-prod']);
  await dialog.getByLabel('Goes first').selectOption('team=data');
  await expect(waves).toContainText(['eks-data in data-prod', 'payments in shop-staging']);
  await dialog.getByLabel('Goes first').selectOption('All but production');
  await expect(waves).toContainText(['payments in shop-staging', 'eks-data in data-prod']);
  await button(dialog, 'Propose').click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText(`Replace ${image} with`);
  await expect(waves).toContainText(['payments in shop-staging', 'eks-data in data-prod']);
  await button(page, 'Be the second person').press('Enter');
  await expect(button(page, 'Reject')).toBeVisible();
  await expect(page.locator('main:focus-within')).toBeVisible();
  await button(page, 'Approve').press('Enter');
  await button(page, 'Approve change').press('Enter');
  await expect(page.getByRole('list', { name: 'Decisions' })).toContainText('Approved by');
  await expect(page.locator('main:focus-within')).toBeVisible();
  await expect(page.getByRole('main')).not.toContainText('asks for an approval');

  await page.goto('/costs?cluster=shop-prod&provider=kubernetes');
  await button(page, 'Take one everywhere').click();
  await expect(button(dialog, 'Open pull request')).toBeVisible();

  await page.goto('/costs');
  await button(page, 'Take one everywhere').click();
  await dialog.getByRole('radio', { name: /^Allow Arm/ }).click();
  await expect(dialog.getByLabel('Title')).toHaveValue(/^Allow Arm in/);
  await button(dialog, 'Propose').click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('Allow Arm in');
  const { items } = await api.call('GET', `changes/${page.url().split('/').at(-1)}`);
  const { items: savings } = await api.call('GET', 'savings?limit=1000');
  const arm = savings.filter(({ id, denied }) => id === 'arm' && !denied);
  expect(items.map(({ resource }) => resource).toSorted()).toEqual(
    arm.map(({ resource }) => resource).toSorted(),
  );
});

test('a deleted resource leaves the selection, and no wave holds both staging and production', async ({
  page,
  api,
}) => {
  const gone = await api.find('fleet', 'load-tests');
  await page.goto('/resources?kind=fleet');
  const { total } = await api.call('GET', 'resources?kind=fleet');
  await page.getByRole('checkbox', { name: /^Select all/ }).click();
  await expect(button(page, `Edit ${total} resources`)).toBeVisible();
  await api.remove(gone);
  await expect
    .poll(async () => (await api.call('GET', 'resources?kind=fleet')).total, { timeout: 60_000 })
    .toBe(total - 1);
  await button(page, 'Refresh').click();
  await button(page, `Edit ${total - 1} resources`).click();

  const dialog = dialogOf(page);
  await dialog.getByRole('radio', { name: 'Set', exact: true }).click();
  await typeInto(dialog.getByRole('combobox', { name: 'Field' }), 'cpu limit');
  await dialog.getByRole('option').first().click();
  await typeInto(dialog.locator('[data-field="/value"] input'), '777');
  await button(dialog, 'Review changes').click();
  await typeInto(dialog.getByLabel('Wave sizes'), '9');
  const waves = page.getByRole('list', { name: 'Waves' }).getByRole('listitem');
  const expected = [/^Wave 1 2 items platform-staging$/, /^Wave 2 4 items platform-prod$/];
  await expect(waves).toHaveText(expected);
  await button(dialog, 'Propose').click();
  await expect(dialog).toBeHidden();
  await expect(waves).toHaveText(expected);
});
