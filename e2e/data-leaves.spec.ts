import type { Page } from '@playwright/test';
import { addressPath } from '#core/address.ts';
import { signToken, type TokenRequest } from '#server/base/sign-in/tokens.ts';
import { goToField, review, save } from './support/editor.ts';
import { detailPath, editPath, expect, expectAccessible, test as base } from './support/fixtures.ts';
import { startGateway } from './support/gateway.ts';
import { title } from './support/pages.ts';
import { pasteInto, typeInto } from './support/typing.ts';

const secret = 'a-signing-secret-for-tests-of-32-or-more';
const connections = ['castai', 'cloudfleet'].map((id) => ({ id, provider: id, sandbox: true }));

const test = base.extend({
  gateway: async ({}, use) => {
    const gateway = await startGateway({ config: { connections, auth: { mode: 'token', secret } } });
    await use(gateway);
    await gateway.stop();
  },
});

const tokenOf = (subject: string, more: Partial<TokenRequest> = {}) =>
  signToken(secret, { subject, role: 'editor', scopes: ['*'], ttlSeconds: 900, ...more });

/** Changes the cookie without a word to any tab. */
const setCookie = async (page: Page, token: string) =>
  expect(await page.request.post('/auth/token', { data: { token } })).toBeOK();

const read = async (page: Page, path: string) =>
  (
    await page.request.get(`/api/v1/${path}`, {
      headers: { Authorization: `Bearer ${await tokenOf('auditor')}` },
    })
  ).json();

async function signIn(page: Page, token: string) {
  await pasteInto(page.getByLabel('Token'), token);
  await page.getByRole('button', { name: 'Sign in' }).click();
}

const script = async (page: Page) => (await goToField(page, '/initScript')).getByRole('textbox');

/** Ada types into an init script, which no stored draft keeps. */
async function editAsAda(page: Page) {
  const find = async () => (await read(page, 'resources?kind=node-configuration&q=large-disks')).items[0];
  await expect.poll(find).toBeDefined();
  const configuration = await find();
  await setCookie(page, await tokenOf('ada'));
  await page.goto(detailPath(configuration));
  await page.getByRole('link', { name: 'Edit', exact: true }).click();
  await typeInto(await script(page), 'echo typed-by-ada');
  return configuration;
}

const ADAS = /large-disks|typed-by-ada|max_map_count/;

test('a sign-out empties the other tab, and only the same person gets the edit back', async ({
  page,
  context,
}) => {
  const configuration = await editAsAda(page);
  const other = await context.newPage();
  await other.goto('/');
  await other.getByRole('button', { name: 'Sign out' }).click();
  await expect(page.getByRole('alert')).toContainText('Your sign-in has ended');
  expect(await page.content()).not.toMatch(ADAS);
  await expectAccessible(page);
  const asksBeforeLeaving = () => !dispatchEvent(new Event('beforeunload', { cancelable: true }));
  expect(await page.evaluate(asksBeforeLeaving)).toBe(true);

  await signIn(page, await tokenOf('ada'));
  await expect(await script(page)).toHaveText('echo typed-by-ada');
  await expect(page.getByText('You have a draft')).toBeHidden();
  await save(page);
  const { document } = await read(page, `resources/${addressPath(configuration)}`);
  expect(atob(document.initScript)).toBe('echo typed-by-ada');

  await other.getByRole('button', { name: 'Sign out' }).click();
  await expect(page.getByRole('alert')).toContainText('Your sign-in has ended');
  await signIn(other, await tokenOf('ben', { role: 'viewer', scopes: ['cloudfleet'] }));
  await expect(title(page, 'Overview')).toBeVisible();
  await expect(page.getByRole('complementary', { name: 'Sidebar' })).toContainText('ben');
  expect(await page.content()).not.toMatch(/large-disks|typed-by-ada|castai/);
  await expect(page.getByText('View as')).toBeHidden();
  await expect(page.getByRole('button', { name: 'Reset sandbox' })).toBeHidden();
});

test('text to import comes back to the same person, and a reload asks first', async ({ page, context }) => {
  await setCookie(page, await tokenOf('ada'));
  await page.goto('/import');
  await pasteInto(page.getByRole('textbox').first(), 'name: typed-by-ada');
  expect(await page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })))).toBe(
    true,
  );
  const other = await context.newPage();
  await other.goto('/');
  await other.getByRole('button', { name: 'Sign out' }).click();
  await expect(page.getByRole('alert')).toContainText('Your sign-in has ended');
  expect(await page.content()).not.toMatch(ADAS);
  await signIn(page, await tokenOf('ada'));
  await expect(page.getByText('typed-by-ada').first()).toBeVisible();
});

test("an edit under review is neither saved as the next person's nor shown to them", async ({ page }) => {
  const configuration = await editAsAda(page);
  const dialog = await review(page);
  await expect(dialog.getByText('The exact request')).toBeVisible();
  // The cookie changes as the write leaves, so nothing else can notice first.
  await page.route(
    (url) => url.pathname.endsWith(configuration.id) && url.search === '',
    async (route) => {
      if (route.request().method() !== 'PUT') return route.fallback();
      await setCookie(page, await tokenOf('ben'));
      const { cookie: _adas, ...headers } = route.request().headers();
      return route.fulfill({ response: await route.fetch({ headers }) });
    },
  );
  await dialog.getByRole('button', { name: 'Apply' }).click();
  await expect(title(page, 'Overview')).toBeVisible();
  expect((await read(page, 'history')).items).toEqual([]);

  // Ada's jump to the field left the editor in the tab's history.
  await page.goBack();
  await expect(await script(page)).toContainText('max_map_count');
  await expect(page.getByText('You have a draft')).toBeHidden();
});

test('narrower grants for the same person take away what they no longer cover', async ({ page }) => {
  const configuration = await editAsAda(page);
  await setCookie(page, await tokenOf('ada', { role: 'viewer' }));
  await page.getByRole('button', { name: 'Jump to' }).click();
  await page.keyboard.type('a');
  await expect(page.getByText('large-disks in shop-eks cannot be edited')).toBeVisible();
  await expect(page).toHaveURL(new RegExp(editPath(configuration)));
  expect(await page.content()).not.toMatch(/typed-by-ada|max_map_count/);
});

test('the "Who" filter offers someone who is not on the page', async ({ page }) => {
  const find = async () => (await read(page, 'resources?kind=fleet&q=general')).items[0];
  await expect.poll(find).toBeDefined();
  const fleet = await find();
  await setCookie(page, await tokenOf('ada'));
  const data = { base: fleet.document, draft: { ...fleet.document, limits: { cpu: 160 } } };
  await expect(await page.request.put(`/api/v1/resources/${addressPath(fleet)}`, { data })).toBeOK();

  await page.goto('/activity?connection=castai');
  await expect(page.getByText('No activity matches')).toBeVisible();
  await expect(page.getByLabel('Who').locator('option')).toHaveText(['Anyone', 'ada']);
});
