import type { Page } from '@playwright/test';
import { button } from './support/editor.ts';
import { expect, test } from './support/fixtures.ts';
import { cpuLimit, title } from './support/pages.ts';
import { typeInto } from './support/typing.ts';

// The steps of docs/tour.md. `npm run screenshots` runs them and keeps the pictures.

test.use({ sandbox: 'company', viewport: { width: 1280, height: 800 } });

const link = (within, name: string) => within.getByRole('link', { name, exact: true }).first();
const go = (page: Page, name: string) => link(page.getByRole('navigation', { name: 'Main' }), name).click();

async function picture(page: Page, name: string) {
  if (!process.env.SCREENSHOTS) return;
  await page.mouse.move(0, 0);
  await page.waitForLoadState('networkidle');
  await expect(page.getByText(/^(Reading|Loading)/)).toHaveCount(0);
  await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
}

test('the tour can be followed', async ({ page, api }) => {
  const dialog = page.getByRole('dialog');
  await api.indexed();

  await test.step('see what needs you', async () => {
    await page.goto('/');
    await expect(link(page, 'standard-al2')).toBeVisible();
    await picture(page, 'overview');
  });

  await test.step('find every use of an image', async () => {
    await go(page, 'Resources');
    await typeInto(page.getByRole('searchbox'), 'ami-');
    await expect(page.getByRole('main')).toContainText('ami-0e45a0001c0de0001');
    await picture(page, 'search');
  });

  await test.step('edit a pool', async () => {
    await typeInto(page.getByRole('searchbox'), 'general platform-prod');
    await expect(page.getByRole('checkbox', { name: 'Select all 1 resource' })).toBeVisible();
    await link(page, 'general').click();
    await link(page, 'Edit').click();
    await typeInto(cpuLimit(page), '6000');
    await expect(page.getByRole('status', { name: 'Policies' })).toContainText('needs a second person');
    await picture(page, 'editor');
    await button(page, 'Review changes').click();
    await expect(dialog).toContainText('A policy asks for an approval');
    await picture(page, 'review');
  });

  await test.step('get a second person', async () => {
    await button(dialog, 'Propose').click();
    await typeInto(dialog.getByRole('textbox', { name: 'Title' }), 'Room for the sale');
    await button(dialog, 'Propose').click();
    await expect(title(page, 'Room for the sale')).toBeVisible();
    await expect
      .soft(page.getByRole('row', { name: /^A month at the limit/ }))
      .toContainText(/€2,790.*€130,800/);
    await expect(page.getByText(/The most that a month can cost.*€130,800/)).toBeInViewport();
    await picture(page, 'change');
    await button(page, 'Be the second person').click();
    await button(page, 'Approve').click();
    await button(page, 'Approve change').click();
    await button(page, 'Apply').click();
    await expect(title(page, 'Room for the sale').locator('+ *')).toHaveText('Applied');
    expect((await api.find('fleet', 'general')).document.limits).toEqual({ cpu: 6000 });
  });

  await test.step('replace an image everywhere', async () => {
    await go(page, 'Resources');
    await typeInto(page.getByRole('searchbox'), 'ami-0e45a0001c0de0001');
    await expect(page).toHaveURL(/c0de0001$/);
    await page.getByRole('checkbox', { name: 'Select all 4 resources' }).click();
    await button(page, 'Edit 4 resources').click();
    await typeInto(dialog.getByLabel('New value'), 'banana 1');
    await button(dialog, 'Review changes').click();
    await expect(dialog.getByRole('note').first()).toContainText(/production.*payments in shop-staging/is);
    await expect(dialog.getByRole('note').first()).toBeInViewport({ ratio: 1 });
    await expect(button(dialog, 'Apply')).toBeDisabled();
    await dialog.getByRole('checkbox', { name: /^I understand.*production/ }).check();
    await expect(button(dialog, 'Apply')).toBeEnabled();
    await button(dialog, 'Back').click();
    await typeInto(dialog.getByLabel('New value'), 'ami-0f1');
    await button(dialog, 'Review changes').click();
    await expect(dialog.getByRole('list', { name: 'Waves' })).toContainText(/shop-staging.*data-prod/);
    await dialog.getByText('It needs an approval').scrollIntoViewIfNeeded();
    await picture(page, 'bulk');
    await page.keyboard.press('Escape');
  });

  // git.spec.ts and workloads.spec.ts follow the next two steps.

  await test.step('see what it costs', async () => {
    await go(page, 'Costs');
    await expect(button(page, 'Take one everywhere')).toBeVisible();
    await picture(page, 'costs');
  });
});
