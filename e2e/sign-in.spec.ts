import { execFileSync } from 'node:child_process';
import type { Page } from '@playwright/test';
import { startIssuer } from '#server/testing/issuer.ts';
import { freePort } from '#server/testing/ports.ts';
import { PRODUCTION } from '#providers/cloudfleet/sandbox/seed.ts';
import { pasteInto, typeInto } from './support/controls.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { executable, startGateway } from './support/gateway.ts';
import { cpuLimit, definition, saveHarmless, title, valueOf } from './support/pages.ts';

const connections = [{ id: 'cloudfleet', provider: 'cloudfleet', sandbox: true }];
const FLEET = `resources/cloudfleet/fleet/${PRODUCTION}/general`;

/** Under a prefix, so that every link and redirect is shown to keep it. */
const oidc = test.extend({
  gateway: async ({}, use) => {
    const port = await freePort();
    const publicUrl = `http://127.0.0.1:${port}/tools/fleets`;
    const issuer = await startIssuer(`${publicUrl}/auth/callback`);
    const gateway = await startGateway({
      port,
      config: { connections, publicUrl, auth: issuer.auth('cloudfleet') },
    });
    await use({ ...gateway, url: `${publicUrl}/` });
    await gateway.stop();
    await issuer.stop();
  },
});

async function signInAs(page: Page, account: string) {
  await page.getByRole('link', { name: 'Sign in' }).click();
  await typeInto(page.getByLabel('Account'), account);
  await page.getByRole('button', { name: 'Continue' }).click();
}

oidc(
  'an editor signs in, lands on the page they asked for, saves and signs out',
  async ({ page, gateway }) => {
    await page.goto(`${FLEET}/edit`);
    await expect(title(page, 'Sign in')).toBeVisible();
    await expectAccessible(page);
    await signInAs(page, 'editor');
    await typeInto(cpuLimit(page), '160');
    await saveHarmless(page);
    await expect(page).toHaveURL(gateway.url + FLEET);
    await page.getByRole('link', { name: 'History' }).click();
    await expect(page.getByRole('list', { name: 'History' })).toContainText('by editor@example.com');

    await page.getByRole('link', { name: 'Overview' }).click();
    await page.reload();
    await page.getByRole('button', { name: 'Sign out' }).click();
    await expect(title(page, 'Sign in')).toBeVisible();
  },
);

oidc('a viewer reads, and a write that they make by hand is refused', async ({ page }) => {
  await page.goto(FLEET);
  await signInAs(page, 'viewer');
  await expect(page.getByRole('button', { name: 'Edit', exact: true })).toBeDisabled();
  const status = await page.evaluate(async (path) => {
    const { document: base } = await (await fetch(path)).json();
    const body = JSON.stringify({ base, draft: { ...base, limits: { cpu: 1 } } });
    return (await fetch(path, { method: 'PUT', headers: { 'Content-Type': 'application/json' }, body }))
      .status;
  }, `api/v1/${FLEET}`);
  expect(status).toBe(403);
  await page.reload();
  await expect(valueOf(definition(page), 'CPU limit')).toHaveText('128 vCPU');
});

oidc(
  'a sign-in that ends in mid-edit is renewed in another tab, and the edit is saved',
  async ({ page, context }) => {
    await page.goto(`${FLEET}/edit`);
    await signInAs(page, 'editor');
    await typeInto(cpuLimit(page), '160');
    await context.clearCookies({ name: /fleetform/ });
    // Whichever request comes next finds out, at the latest the editor's own refresh.
    await expect(page.getByRole('alert')).toContainText('Your sign-in has ended', { timeout: 45_000 });
    await expect(cpuLimit(page)).toHaveCount(0);

    const opened = context.waitForEvent('page');
    await page.getByRole('link', { name: 'Sign in again' }).click();
    await expect(title(await opened, 'You are signed in')).toBeVisible();
    await (await opened).close();
    await expect(page.getByText('Your sign-in has ended')).toBeHidden();
    await expect(cpuLimit(page)).toHaveValue('160');
    await saveHarmless(page);
    await expect(valueOf(definition(page), 'CPU limit')).toHaveText('160 vCPU');
  },
);

const tokens = test.extend({
  gateway: async ({}, use) => {
    const gateway = await startGateway({
      config: { connections, auth: { mode: 'token', secret: 'a-signing-secret-for-tests-of-32-or-more' } },
    });
    await use(gateway);
    await gateway.stop();
  },
});

tokens('a wrong token is explained, and a right one lasts beyond a reload', async ({ page, gateway }) => {
  await page.goto(FLEET);
  await typeInto(page.getByLabel('Token'), 'not-a-token');
  await page.getByRole('button', { name: 'Sign in' }).click();
  await expect(page.getByLabel('Token')).toHaveAttribute('aria-invalid', 'true');

  const flags = ['token', '--config', gateway.configFile, '--role', 'viewer'];
  await pasteInto(
    page.getByLabel('Token'),
    execFileSync(process.execPath, [executable, ...flags], { encoding: 'utf8' }).trim(),
  );
  await page.getByRole('button', { name: 'Sign in' }).click();
  await expect(title(page, 'general')).toBeVisible();
  await page.reload();
  await expect(page.getByRole('banner')).toContainText('Read-only');
});
