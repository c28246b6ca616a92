import { typeInto } from './support/controls.ts';
import { detailPath, editPath, expect, expectAccessible, test } from './support/fixtures.ts';
import { definition, title, valueOf, withCpuLimit } from './support/pages.ts';

test('the overview says what is not ready and why, and leads to it', async ({ page }) => {
  await page.goto('/');
  await expect(page.getByRole('banner')).toContainText('Sandbox');
  await expect(page.getByRole('link', { name: '4 of 4 connections healthy' })).toBeVisible();
  const item = page
    .getByRole('region', { name: 'Failing' })
    .getByRole('listitem')
    .filter({ hasText: 'us-preview' });
  await expect(item).toContainText('does not trust this cluster');
  await item.getByRole('link', { name: 'us-preview' }).click();
  await expect(title(page, 'us-preview')).toBeVisible();
  await expect(page).toHaveTitle('us-preview · Fleets · staging · Fleetform');
  await expect(page.getByRole('main')).toBeFocused();
});

test('the keyboard skips to the content, and the palette finds resources and knows the page', async ({
  page,
  api,
}) => {
  const fleet = await api.find('fleet', 'databases');
  await page.goto('/resources');
  await expect(title(page, 'Resources')).toBeVisible();
  await page.keyboard.press('Tab');
  await expect(page.getByRole('link', { name: 'Skip to content' })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('main')).toBeFocused();

  const palette = page.getByRole('dialog', { name: 'Command palette' });
  await page.keyboard.press('ControlOrMeta+k');
  await typeInto(palette.getByLabel('Find a resource'), 'databases');
  await expect(palette.getByRole('option', { selected: true })).toContainText('Fleet · production');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(title(page, 'databases')).toBeVisible();

  await page.keyboard.press('ControlOrMeta+k');
  await expect(palette.getByRole('option', { selected: true })).toHaveText(/^Edit databases\s*production$/);
  await page.keyboard.press('ArrowDown');
  const second = palette.getByRole('option', { name: 'Duplicate databases', selected: true });
  await expect(palette.getByRole('combobox')).toHaveAttribute(
    'aria-activedescendant',
    (await second.getAttribute('id'))!,
  );
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(editPath(fleet));
});

test('while timers are held up, a menu or a dialog has the focus at once, and does not take it again', async ({
  page,
  api,
}) => {
  await page.clock.install();
  await page.goto(detailPath(await api.find('fleet', 'general')));
  await expect(title(page, 'general')).toBeVisible();
  await page.clock.pauseAt(Date.now() + 3_600_000);

  await page.getByRole('button', { name: 'More for general' }).press('Enter');
  await expect(page.getByRole('menuitem').first()).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('button', { name: 'More for general' })).toBeFocused();

  await page.getByRole('button', { name: 'Reset sandbox' }).press('Enter');
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('button', { name: 'Close' })).toBeFocused();
  await page.keyboard.press('Tab');
  await page.clock.runFor(1000);
  await expect(dialog.getByRole('button', { name: 'Cancel' })).toBeFocused();
});

test('the palette does not open a result of the search before', async ({ page, api }) => {
  await api.indexed();
  await page.goto('/');
  await expect(page.getByRole('region', { name: 'Failing' })).toBeVisible();
  await page.keyboard.press('ControlOrMeta+k');
  const palette = page.getByRole('dialog', { name: 'Command palette' });
  await typeInto(palette.getByLabel('Find a resource'), 'databases');
  await expect(palette.getByRole('option', { selected: true })).toContainText('databases');

  await page.route('**/api/v1/resources?*', () => {});
  await typeInto(palette.getByLabel('Find a resource'), 'activity');
  await page.keyboard.press('Enter');
  await expect(title(page, 'Activity')).toBeVisible();

  await page.keyboard.press('ControlOrMeta+k');
  await typeInto(palette.getByLabel('Find a resource'), 'ami-0e45');
  await palette.getByRole('option', { name: /^Search every definition/ }).click();
  await expect(page.getByRole('searchbox')).toHaveValue('ami-0e45');
});

test('the theme follows the system until one is chosen, and the choice is kept', async ({ page }) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto('/');
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
  await page.getByRole('radio', { name: 'Light' }).check();
  await page.reload();
  await expect(page.getByRole('radio', { name: 'Light' })).toBeChecked();
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'light');
});

test('resetting the sandbox undoes an edit', async ({ page, api }) => {
  const fleet = await api.update(await api.find('fleet', 'general'), withCpuLimit(200));
  await page.goto(detailPath(fleet));
  await expect(valueOf(definition(page), 'CPU limit')).toHaveText('200 vCPU');
  await page.getByRole('button', { name: 'Reset sandbox' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Reset sandbox' }).click();
  await expect(valueOf(definition(page), 'CPU limit')).toHaveText('128 vCPU');
});

test('a gateway that stops leaves the page as it was, marked as old, and a wrong link is explained', async ({
  page,
  api,
  gateway,
}) => {
  const fleet = await api.find('fleet', 'general');
  await page.goto('/nowhere');
  await expect(title(page, 'No such page')).toBeVisible();
  await page.goto(detailPath({ ...fleet, id: 'never-was' }));
  await expect(title(page, 'No such resource')).toBeVisible();

  await page.goto(detailPath(fleet), { waitUntil: 'networkidle' });
  await gateway.halt();
  await page.getByRole('button', { name: 'Refresh' }).click();
  await expect(page.getByText('Cannot refresh')).toBeVisible();
  await expect(definition(page)).toBeVisible();
  await gateway.resume();
  await page.getByRole('button', { name: 'Refresh' }).click();
  await expect(page.getByText('Cannot refresh')).toBeHidden();
});

for (const [colorScheme, width] of [
  ['light', 400],
  ['dark', 1440],
] as const) {
  test(`every reading page is accessible and fits, ${colorScheme} at ${width} px`, async ({ page, api }) => {
    test.slow();
    const fleet = await api.update(await api.find('fleet', 'general'), withCpuLimit(200));
    const nodeClass = await api.find('ec2nodeclasses.karpenter.k8s.aws', 'standard-al2');
    const [left, right] = [fleet, await api.find('fleet', 'batch')].map((each) =>
      detailPath(each).replace('/resources/', ''),
    );
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    const paths = [
      '/',
      '/resources',
      '/new',
      '/activity',
      `/compare?left=${left}&right=${right}`,
      detailPath(nodeClass),
      ...['', '?tab=nodes', '?tab=history'].map((tab) => detailPath(fleet) + tab),
    ];
    for (const path of paths) {
      await test.step(path, async () => {
        await page.goto(path, { waitUntil: 'networkidle' });
        await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
        await expectAccessible(page);
      });
    }
  });
}

test('on a narrow screen the sidebar opens over the page and closes on the way out', async ({ page }) => {
  await page.setViewportSize({ width: 400, height: 800 });
  await page.goto('/');
  await page.getByRole('button', { name: 'Navigation' }).click();
  await page.getByRole('link', { name: 'Activity' }).click();
  await expect(title(page, 'Activity')).toBeVisible();
  await expect(page.getByRole('navigation', { name: 'Main' })).toBeHidden();
});

test('a page that is loaded afresh opens at its top, wherever the last one was scrolled to', async ({
  page,
  api,
}) => {
  const editor = editPath(await api.find('fleet', 'general'));
  await page.setViewportSize({ width: 1280, height: 300 });
  await page.goto('/');
  await page.getByRole('heading', { name: 'Failing' }).evaluate((heading) => heading.scrollIntoView());
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(0);
  await page.goto(editor);
  await expect(page.getByRole('button', { name: 'Browse types' })).toBeVisible();
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test('a page that arrives late does not take the focus from a dialog', async ({ page }) => {
  let arrive = () => {};
  const held = new Promise<void>((resolve) => (arrive = resolve));
  await page.route('**/ListPage-*.js', (route) => held.then(() => route.continue()));
  await page.goto('/');
  await page.getByRole('link', { name: 'Resources', exact: true }).click();
  await page.getByRole('button', { name: 'Jump to' }).click();
  const search = page.getByRole('dialog').getByRole('combobox');
  await expect(search).toBeFocused();
  arrive();
  await expect(page).toHaveTitle(/^Resources/);
  await page.keyboard.type('costs');
  await expect(search).toHaveValue('costs');
});
