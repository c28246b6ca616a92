import { createServer } from 'node:http';
import type { Page } from '@playwright/test';
import { listenOnLoopback, stopServer } from '#server/testing/ports.ts';
import { typeInto } from './support/controls.ts';
import { confirmDelete } from './support/editor.ts';
import { createPath, expect, expectAccessible, test } from './support/fixtures.ts';
import { startGateway } from './support/gateway.ts';
import { title } from './support/pages.ts';

const names = (page: Page) => page.getByRole('rowheader').getByRole('link');

test('filters, search and order are kept in the address', async ({ page }) => {
  await page.goto('/resources');
  await page.getByLabel('Connection', { exact: true }).selectOption('cloudfleet');
  await page.getByLabel('Kind').selectOption('Fleet');
  await page.getByLabel('Cluster').selectOption('staging');
  await expect(names(page)).toHaveText(['apps', 'load-tests', 'us-preview']);
  await expect(page.getByRole('columnheader', { name: 'CPU limit' })).toBeVisible();
  await page.getByRole('button', { name: 'Name', exact: true }).click();
  await expect(names(page)).toHaveText(['us-preview', 'load-tests', 'apps']);
  await page.reload();
  await expect(names(page)).toHaveText(['us-preview', 'load-tests', 'apps']);

  await page.getByLabel('Status').selectOption('Failing');
  await expect(names(page)).toHaveText(['us-preview']);
  await page.getByRole('searchbox').pressSequentially('no such thing', { delay: 60 });
  await expect(page).toHaveURL(/q=no\+such\+thing/);
  await expect(page.getByText('No resources match')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await expect(page.getByRole('searchbox')).toHaveValue('');
  await expect(title(page, 'Resources')).toBeVisible();
});

test('a row’s menu deletes it, and says why another cannot be', async ({ page }) => {
  await page.goto('/resources?connection=castai&kind=node-configuration');
  await page.getByRole('button', { name: 'More for default' }).first().click();
  await expect(page.getByRole('menuitem', { name: /^Delete.+default/ })).toBeDisabled();
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'More for bottlerocket' }).click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await confirmDelete(page, 'bottlerocket');
  await expect(page.getByRole('link', { name: 'bottlerocket' })).toBeHidden();
});

test('a new resource starts with its kind and its cluster', async ({ page, api }) => {
  const inStaging = await api.find('fleet', 'apps');
  await page.goto('/resources');
  await page.getByRole('link', { name: 'New resource' }).click();
  await page.getByRole('link', { name: 'Fleet', exact: true }).click();
  await page.getByRole('link', { name: 'staging' }).click();
  await expect(page).toHaveURL(createPath(inStaging));
});

/** Just enough of Cloudfleet: 10,000 fleets under /large, and an outage under /down. */
const fleets = Array.from({ length: 10_000 }, (_, index) => ({
  id: `fleet-${String(index).padStart(5, '0')}`,
  ready: true,
}));
const ANSWERS = {
  '/token': { access_token: 'access-for-tests', expires_in: 600 },
  '/large/clusters': [{ id: 'one', name: 'one', status: 'deployed' }],
  '/large/clusters/one/fleets': fleets,
};

test('10,000 rows are paged and only those in view are drawn, beside a connection that is down', async ({
  page,
}) => {
  const provider = createServer(({ url }, response) => {
    response.writeHead(ANSWERS[url!] ? 200 : 503, { 'Content-Type': 'application/json' });
    response.end(JSON.stringify(ANSWERS[url!] ?? {}));
  });
  const origin = `http://127.0.0.1:${await listenOnLoopback(provider)}`;
  const credentials = { organizationId: 'organisation', tokenId: 'token-id', tokenSecret: 'token-secret' };
  const connections = ['large', 'down'].map((id) => ({
    id,
    provider: 'cloudfleet',
    url: `${origin}/${id}`,
    tokenUrl: `${origin}/token`,
    credentials,
  }));
  const gateway = await startGateway({ config: { connections } });
  try {
    await page.goto(`${gateway.url}/resources`);
    await expect(page.getByText('10,000 resources')).toBeVisible();
    await expect(page.getByText('down could not be read')).toBeVisible();
    await expect(page.getByRole('link', { name: 'Connections 1 down' })).toBeVisible();
    await expect(page.getByRole('banner')).not.toContainText('Sandbox');

    await page.getByRole('table').hover({ position: { x: 400, y: 100 } });
    await expect(async () => {
      await page.mouse.wheel(0, 20_000);
      expect((await names(page).last().textContent())! > 'fleet-00600').toBe(true);
    }).toPass();
    expect(await names(page).count()).toBeLessThan(60);

    await typeInto(page.getByRole('searchbox'), 'fleet-09999');
    await expect(names(page)).toHaveText(['fleet-09999']);
  } finally {
    await gateway.stop();
    await stopServer(provider);
  }
});
