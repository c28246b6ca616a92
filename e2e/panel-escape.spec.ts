import { addressPath } from '#core/address.ts';
import { signToken } from '#server/base/sign-in/tokens.ts';
import { startPortal } from '../examples/portal/portal.ts';
import { expect, test as base } from './support/fixtures.ts';
import { startGateway } from './support/gateway.ts';

const secret = 'a-signing-secret-for-this-test-0123456789';

const test = base.extend<{ portal: Awaited<ReturnType<typeof startPortal>> }>({
  portal: async ({}, use) => {
    const portal = await startPortal(0);
    await use(portal);
    portal.close();
  },
  gateway: async ({ portal }, use) => {
    const connections = [{ id: 'spot', provider: 'spot', sandbox: true }];
    const gateway = await startGateway({
      config: { ...portal.gatewayConfig, connections, auth: { secret } },
    });
    portal.connect(gateway.url);
    await use(gateway);
    await gateway.stop();
  },
});

test("in a panel's dialog, Escape closes an open list first and the dialog only then", async ({
  page,
  api,
  portal,
}) => {
  const group = await api.find('beanstalk-group', 'billing-portal');
  const token = await signToken(secret, {
    subject: 'ada',
    role: 'editor',
    scopes: ['spot'],
    ttlSeconds: 600,
  });
  await page.goto(portal.origin);
  const panel = page.locator('#element');
  await panel.evaluate(
    (element, given) => {
      Object.assign(element, { getToken: async () => given.token });
      element.setAttribute('resource', given.resource);
      element.setAttribute('view', 'detail');
    },
    { token, resource: addressPath(group) },
  );

  await panel.getByRole('button', { name: 'Actions' }).click();
  await panel.getByRole('menuitem', { name: 'Roll instances' }).click();
  await panel.getByRole('combobox', { name: 'Health check' }).click();
  await expect(panel.getByRole('listbox')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(panel.getByRole('listbox')).toBeHidden();
  await expect(panel.getByRole('dialog')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(panel.getByRole('dialog')).toBeHidden();
});
