import { addressPath } from '#core/address.ts';
import { expect } from './support/fixtures.ts';
import { test, tokenOf } from './support/portal.ts';

test("in a panel's dialog, Escape closes an open list first and the dialog only then", async ({
  page,
  api,
}) => {
  const group = await api.find('beanstalk-group', 'billing-portal');
  const token = await tokenOf('ada', { scopes: ['spot'] });
  await page.goto('/');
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
