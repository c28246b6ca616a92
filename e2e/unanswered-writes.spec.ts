import { cloudfleet } from '#providers/cloudfleet/index.ts';
import { proxyError } from '#providers/kit/imitation.ts';
import { serveSandbox } from '#server/testing/served-sandbox.ts';
import { typeAt } from './support/controls.ts';
import { apply, button, review } from './support/editor.ts';
import { editPath, expect, expectAccessible, test as base } from './support/fixtures.ts';
import { startGateway } from './support/gateway.ts';
import { withCpuLimit } from './support/pages.ts';

/** A Cloudfleet whose next write can be answered with a time-out, and carried out later. */
const test = base.extend<{ provider }>({
  provider: async ({}, use) => {
    const provider = { writes: 0, holdsNext: false, land: async (): Promise<unknown> => undefined };
    const served = await serveSandbox(cloudfleet, {
      async around(request, imitate) {
        if (request.method !== 'PUT') return imitate();
        provider.writes++;
        if (!provider.holdsNext) return imitate();
        provider.holdsNext = false;
        const { url, method, headers } = request;
        const body = await request.text();
        provider.land = () => fetch(url, { method, headers, body });
        return proxyError(504, 'Gateway Timeout');
      },
    });
    await use(Object.assign(provider, served));
    await served.stop();
  },
  gateway: async ({ provider }, use) => {
    const gateway = await startGateway({ config: { connections: [provider.connection] } });
    await use(gateway);
    await gateway.stop();
  },
});

test('a save made while another is unanswered is acknowledged, and its author hears when it is undone', async ({
  page,
  api,
  provider,
}) => {
  const fleet = await api.find('fleet', 'general');
  await page.goto(editPath(fleet));
  await typeAt(page, '/limits/cpu', '300');
  provider.holdsNext = true;
  await expect(api.update(fleet, withCpuLimit(200))).rejects.toThrow('outcome-unknown');

  const dialog = await review(page);
  await expect(dialog.getByText('An earlier write has no known outcome')).toBeVisible();
  await expect(button(dialog, 'Apply')).toBeDisabled();
  await expect(dialog.getByRole('checkbox', { name: /the earlier write may still land/ })).toBeVisible();
  await expectAccessible(page);
  await apply(page);
  await expect(dialog).toBeHidden();
  await page.getByRole('link', { name: 'Overview' }).click();

  await provider.land();
  expect((await api.read(fleet)).document).toMatchObject({ limits: { cpu: 200 } });
  const told = page.getByRole('alert').filter({ hasText: 'Your save of general was overwritten' });
  await told.getByRole('link', { name: 'See what changed' }).click({ timeout: 60_000 });
  await expect(page.getByText('A save was overwritten')).toBeVisible();
  const history = page.getByRole('list', { name: 'History' });
  await expect(history).toContainText(/CPU limit.*300.*200.*Overwritten/);
  await expect(history).not.toContainText('outside Fleetform');

  await page.getByRole('link', { name: 'Overview' }).click();
  await button(told, 'Dismiss').click();
  await expect(told).toBeHidden();
});

test('a double click on Apply sends one write', async ({ page, api, provider }) => {
  const fleet = await api.find('fleet', 'general');
  await page.goto(editPath(fleet));
  await typeAt(page, '/limits/cpu', '300');
  const dialog = await review(page);
  await expect(button(dialog, 'Apply')).toBeEnabled();
  const sent: string[] = [];
  page.on('request', (request) => request.method() === 'PUT' && sent.push(request.url()));
  // Both clicks before the page can be drawn again, as on a busy machine.
  await button(dialog, 'Apply').evaluate((apply: HTMLElement) => [apply.click(), apply.click()]);
  await expect(dialog).toBeHidden();
  expect([sent.length, provider.writes]).toEqual([1, 1]);
});
