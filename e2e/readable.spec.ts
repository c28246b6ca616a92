import { cloudfleet } from '#providers/cloudfleet/index.ts';
import { serveSandbox } from '#server/testing/served-sandbox.ts';
import { typeAt } from './support/controls.ts';
import { button, field } from './support/editor.ts';
import { editPath, expect, expectAccessible, test } from './support/fixtures.ts';
import { startGateway } from './support/gateway.ts';
import { cpuLimit } from './support/pages.ts';
import { typeInto } from './support/typing.ts';

const REGIONS = '/constraints/topology.kubernetes.io~1region';

test.use({ sandbox: 'company', viewport: { width: 1280, height: 720 } });

test('a bulk edit names fields by their labels, and says why it cannot go to Git', async ({ page, api }) => {
  await api.indexed();
  await page.goto('/resources?connection=shop-staging&kind=nodepools.karpenter.sh');
  await page.getByRole('checkbox', { name: /^Select all/ }).click();
  await page.getByRole('button', { name: /^Edit \d+ resources/ }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('radio', { name: 'Unset' }).click();
  await typeInto(dialog.getByRole('combobox', { name: 'Field' }), 'node class');
  await dialog
    .getByRole('option', { name: /^Node class/ })
    .first()
    .click();
  await button(dialog, 'Review changes').click();
  await expect(dialog.getByRole('region', { name: 'Skipped' })).toContainText('Node class: Required.');
  await expect(dialog).not.toContainText('/spec/');
  await expect(dialog.getByRole('radio', { name: 'As pull requests' })).toBeDisabled();
  await expect
    .soft(dialog.getByRole('radiogroup', { name: 'Send it' }))
    .toHaveAccessibleDescription(/file in Git/);
  await expectAccessible(page);

  await button(dialog, 'Back').click();
  await dialog.getByRole('radio', { name: 'Set', exact: true }).click();
  await typeInto(dialog.getByRole('combobox', { name: 'Field' }), 'weight');
  await dialog.getByRole('option').first().click();
  await typeInto(dialog.locator('[data-field="/value"] input'), '42');
  await button(dialog, 'Review changes').click();
  await expect(dialog.getByLabel('Title')).toHaveValue(/Weight to 42 in \d+ resources$/);
});

test('a huge limit stays in the machine panel, and a reload shows the offer of the draft', async ({
  page,
  api,
}) => {
  await page.goto(editPath(await api.find('fleet', 'general')));
  await typeAt(page, '/limits/cpu', '99999999999999');
  const panel = page.getByRole('region', { name: 'Machines', exact: true });
  await expect(panel).toContainText('99,999,999,999,999 vCPU');
  expect(await panel.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);

  // Far down the form, first by scrolling and then by a link to a field.
  for (const hash of ['', REGIONS]) {
    await page.evaluate((at) => (location.hash = at), hash);
    await page.getByRole('heading', { level: 2 }).nth(-2).scrollIntoViewIfNeeded();
    await page.reload();
    // The panel comes after the editor's own scrolling.
    await expect(panel).toContainText('types match');
    await expect(button(page, 'Resume draft')).toBeInViewport({ ratio: 1 });
  }
  await button(page, 'Resume draft').click();
  await expect(cpuLimit(page)).toHaveValue('99999999999999');
  await expect(field(page, REGIONS)).toBeInViewport();
});

test('no status is cut off in a table on a phone', async ({ page, api }) => {
  await api.indexed();
  await page.setViewportSize({ width: 400, height: 800 });
  await page.goto(editPath(await api.find('fleet', 'general')).replace(/\/edit$/, ''));
  await page.getByRole('link', { name: /^Nodes/ }).click();
  const states = page.getByRole('table').getByText('Ready', { exact: true });
  await expect(states.first()).toBeVisible();
  await page.evaluate(() => document.fonts.ready);
  const isCut = (label) => [label, label.parentElement].some((box) => box.scrollWidth > box.clientWidth);
  expect(await states.first().evaluate(isCut)).toBe(false);

  await page.goto('/clusters');
  const table = page.getByRole('table', { name: 'Clusters' });
  await expect(table.getByText(/^\d+ of \d+ ready$/).first()).toBeVisible();
  await page.evaluate(() => document.fonts.ready);
  const cutOff = await table.evaluate((root) =>
    [root.parentElement!, ...root.querySelectorAll('td, td *')]
      .filter((box) => box.scrollWidth > box.clientWidth && box.clientWidth > 0)
      .map((box) => box.textContent),
  );
  expect(cutOff).toEqual([]);
});

test('the legend of a year of costs lies between the charts and their footnotes', async ({ page, api }) => {
  await api.indexed();
  await page.goto('/costs');
  await page.getByRole('radio', { name: 'A year' }).click();
  const madeUp = page.getByText('Made up', { exact: true });
  await expect(madeUp).toHaveCount(1);
  const tops: number[] = [];
  for (const text of [page.getByText(/^Sample of/).last(), madeUp, page.getByText(/^\d+ nodes with/)])
    tops.push((await text.boundingBox())!.y);
  expect(tops).toEqual(tops.toSorted((a, b) => a - b));
});

/** A Cloudfleet that can be changed without the gateway's knowledge. */
const withProvider = test.extend<{ provider }>({
  provider: async ({}, use) => {
    const lists: Request[] = [];
    const served = await serveSandbox(cloudfleet, {
      around(request, imitate) {
        if (request.url.endsWith('/fleets')) lists.push(request);
        return imitate();
      },
    });
    const remove = ({ parent, id }) => {
      const { url, headers } = lists.find((list) => list.url.includes(parent))!;
      return fetch(`${url}/${id}`, { method: 'DELETE', headers });
    };
    await use({ ...served, remove });
    await served.stop();
  },
  gateway: async ({ provider }, use) => {
    const gateway = await startGateway({ config: { connections: [provider.connection] } });
    await use(gateway);
    await gateway.stop();
  },
});

withProvider(
  'one click on Refresh shows what was changed at the provider, and a failure is told',
  async ({ page, api, provider }) => {
    const fleet = await api.find('fleet', 'load-tests');
    const { resources } = await api.call('GET', 'overview');
    const refresh = button(page, 'Refresh');
    await page.goto('/');
    await expect(page.getByText(`${resources} resources in`)).toBeVisible();

    await page.route('**/api/v1/refresh?*', (route) => route.fulfill({ status: 502 }), { times: 1 });
    const [read] = await Promise.all([
      page.waitForResponse('**/api/v1/overview?*', { timeout: 5000 }),
      refresh.click(),
    ]);
    expect(read.ok()).toBe(true);
    await expect(page.getByText(/^The refresh failed.*status 502/)).toBeVisible();
    await expect(refresh).toBeEnabled();

    expect((await provider.remove(fleet)).ok).toBe(true);
    let letThrough = () => {};
    const seenBusy = new Promise<void>((resolve) => (letThrough = resolve));
    await page.route('**/api/v1/refresh?*', (route) => seenBusy.then(() => route.continue()));
    await refresh.click();
    await expect(page.getByText('Refreshing…')).toBeVisible();
    await expect(refresh).toBeDisabled();
    letThrough();
    await expect(refresh).toBeEnabled();
    // Read once, so that no periodic refresh can make it true.
    expect(await page.getByText(/\d+ resources in/).textContent()).toContain(`${resources - 1} resources in`);
  },
);
