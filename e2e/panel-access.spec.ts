import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { build } from 'vite';
import { PRODUCTION } from '#providers/cloudfleet/sandbox/seed.ts';
import type { PanelElement } from '#src/embed/contract.ts';
import { expect } from './support/fixtures.ts';
import { cpuLimit, definition, saveHarmless, title, valueOf } from './support/pages.ts';
import { test, tokenOf } from './support/portal.ts';
import { pasteInto, typeInto } from './support/typing.ts';

const element = (page: Page) => page.locator('#element');
const back = (page: Page) => element(page).getByRole('button', { name: 'Back', exact: true });

async function editGeneral(page: Page) {
  const panel = element(page);
  await panel.getByRole('link', { name: 'general' }).click();
  await panel.getByRole('link', { name: 'Edit', exact: true }).click();
  await typeInto(cpuLimit(panel), '160');
}

test("a panel that is given another person's token drops what it had read", async ({ page }) => {
  const token = await tokenOf('ben', { role: 'viewer', scopes: [`cloudfleet/fleet/${PRODUCTION}/batch`] });
  await page.goto('/');
  await editGeneral(page);
  await element(page).evaluate((panel: PanelElement, his) => void (panel.getToken = async () => his), token);
  await expect(element(page).getByRole('rowheader')).toHaveText([/batch/]);
  await expect(back(page)).toBeHidden();
  expect(await element(page).evaluate(({ shadowRoot }) => shadowRoot!.innerHTML)).not.toContain('general');

  await element(page).evaluate((panel: PanelElement) => void (panel.getToken = undefined));
  await expect(element(page).getByRole('alert')).toContainText('lost its access');
  await expect(element(page).getByRole('rowheader')).toHaveCount(0);

  const frame = page.frameLocator('#iframe');
  await frame.getByRole('link', { name: 'general' }).click();
  await expect(definition(frame)).toBeVisible();
  await page.locator('#iframe').evaluate(({ contentWindow }: HTMLIFrameElement, his) => {
    contentWindow!.postMessage({ type: 'fleetform-token', token: his }, '*');
  }, token);
  await expect(frame.getByRole('rowheader')).toHaveText([/batch/]);
});

test('the React panel follows a getToken that changes, without a new key', async ({ page }) => {
  const input = join(import.meta.dirname, 'support/switching-host.tsx');
  const options = { write: false, modulePreload: false, rolldownOptions: { input } };
  const { output } = await build({ configFile: false, logLevel: 'error', build: options });
  await page.route('**/page.js', (route) =>
    route.fulfill({ body: output[0].code, contentType: 'text/javascript' }),
  );
  await page.goto('/');
  const panel = page.locator('#react fleetform-panel');
  await expect(panel.getByRole('alert')).toContainText('gave no token');

  await pasteInto(page.getByLabel('Host token'), await tokenOf('ada'));
  await panel.getByRole('link', { name: 'general' }).click();
  await expect(definition(panel)).toBeVisible();
  const scopes = [`cloudfleet/fleet/${PRODUCTION}/batch`];
  await pasteInto(page.getByLabel('Host token'), await tokenOf('ben', { scopes }));
  await expect(panel.getByRole('rowheader')).toHaveText([/batch/]);
});

test('after a refusal in the review, trying again asks the host anew and returns the edit', async ({
  page,
}) => {
  await page.goto('/');
  await editGeneral(page);
  await page.route('**/token', (route) => route.fulfill({ status: 500 }));
  await page.route(
    (url) => url.searchParams.has('dryRun'),
    (route) => route.continue({ headers: { ...route.request().headers(), authorization: 'Bearer expired' } }),
  );
  const panel = element(page);
  await panel.getByRole('button', { name: 'Review changes' }).click();
  await expect(panel.getByRole('alert').filter({ hasText: 'lost its access' })).toContainText(
    'The portal answered 500',
  );
  await expect(cpuLimit(panel)).toHaveCount(0);

  await page.unrouteAll();
  await panel.getByRole('button', { name: 'Try again' }).click();
  await expect(cpuLimit(panel)).toHaveValue('160');
  await saveHarmless(panel);
  await expect(valueOf(definition(panel), 'CPU limit')).toHaveText('160 vCPU');
});

test('Back skips a search and a finished editor, and a delete returns to the whole list', async ({
  page,
}) => {
  await page.goto('/');
  const panel = element(page);
  const rows = panel.getByRole('rowheader');
  await expect(rows.filter({ hasText: 'apps' })).toBeVisible();
  const all = await rows.count();
  await typeInto(panel.getByRole('searchbox'), 'general');
  await expect(rows).toHaveCount(1);
  await expect(back(page)).toBeHidden();

  await editGeneral(page);
  await saveHarmless(panel);
  await back(page).click();
  await expect(panel.getByRole('searchbox')).toHaveValue('general');
  await expect(back(page)).toBeHidden();

  await panel.getByRole('button', { name: 'Clear' }).click();
  await expect(rows).toHaveCount(all);
  await panel.getByRole('link', { name: 'general' }).click();
  await expect(title(panel, 'general')).toBeVisible();
  await panel.getByRole('button', { name: 'More for general' }).click();
  await panel.getByRole('menuitem', { name: 'Delete' }).click();
  await typeInto(panel.getByRole('textbox', { name: /to confirm/ }), 'general');
  await panel.getByRole('checkbox', { name: /^I understand/ }).check();
  await panel.getByRole('button', { name: 'Delete fleet' }).click();
  // It is in another cluster.
  await expect(rows.filter({ hasText: 'apps' })).toBeVisible();
  await expect(back(page)).toBeHidden();
});

test('Copy works in an iframe that was given no permission', async ({ page }) => {
  await page.goto('/');
  const frame = page.frameLocator('#iframe');
  await frame.getByRole('link', { name: 'general' }).click();
  await frame.getByRole('link', { name: 'Code' }).click();
  await frame.getByRole('button', { name: 'Copy' }).click();
  await expect(frame.getByRole('button', { name: 'Copied' })).toBeVisible();
  const search = element(page).getByRole('searchbox');
  await search.click();
  await page.keyboard.press('ControlOrMeta+V');
  await expect(search).toHaveValue(/cpu: 128/);
});
