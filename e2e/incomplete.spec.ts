import { addressPath } from '#core/address.ts';
import { freePort } from '#server/testing/ports.ts';
import { detailPath, expect, expectAccessible, test } from './support/fixtures.ts';
import { startGateway } from './support/gateway.ts';

const withOneDown = test.extend({
  gateway: async ({}, use) => {
    const url = `http://127.0.0.1:${await freePort()}`;
    const connections = [
      { id: 'staging', provider: 'cloudfleet', sandbox: true },
      { id: 'prod', provider: 'cloudfleet', sandbox: true },
      { id: 'cast', provider: 'castai', url, credentials: { apiKey: 'a-key-for-nothing' } },
    ];
    const gateway = await startGateway({ config: { connections } });
    await use(gateway);
    await gateway.stop();
  },
});

withOneDown('every count and cost says that a connection is down', async ({ page, api }) => {
  await api.indexed();
  expect((await api.call('GET', 'costs')).incomplete).toContain('cast');
  await page.goto('/');
  await expect(page.getByRole('list', { name: 'not healthy' })).toContainText('Downcast');
  for (const name of ['Failing', 'Near a limit', 'Changing', 'Cost a month'])
    await expect(page.getByRole('region', { name })).toContainText('Leaves out cast.');
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Connections 1 down' }).click();
  await expect(page.getByRole('row').nth(1)).toHaveText(/^castCAST AIDown.+Unknown$/);
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Resources', exact: true }).click();
  await expect(page.getByText(/^\d+ resources\. Not read in full: .*cast/)).toBeVisible();
  await page.getByRole('button', { name: 'Jump to' }).click();
  await expect(page.getByRole('dialog').getByRole('combobox')).toBeFocused();
  await page.keyboard.type('workers');
  await expect(page.getByRole('dialog')).toContainText(/Not read in full: .*cast/);
});

withOneDown(
  'a comparison names each connection, and counts what it could not compare',
  async ({ page, api }) => {
    const fleet = await api.find('fleet', 'general');
    const [left, right] = ['staging', 'prod'].map((connection) => addressPath({ ...fleet, connection }));
    await page.goto(`/compare?left=${left}&right=${right}`);
    await expect(page.getByRole('heading', { name: '0 differences, 1 field not compared' })).toBeVisible();
    await expect(page.getByRole('columnheader')).toHaveText(['Field', /· staging$/, /· prod$/]);
  },
);

test('the nodes are read again as soon as the roll card moves', async ({ page, api }) => {
  const group = await api.find('aks-vng', 'storefront');
  const path = `resources/${addressPath(group)}`;
  await api.call('POST', `${path}/actions/roll`, { parameters: { batchSizePercentage: 10 } });
  // The page's clock stands still, so no refresh happens but the one that the test lets through.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  const shown = async () => {
    await page.clock.runFor(50);
    return page.getByRole('table', { name: 'Nodes' }).getByRole('rowheader').allTextContents();
  };
  await page.goto(`${detailPath(group)}?tab=nodes`);
  await expect.poll(shown, { intervals: [250] }).toHaveLength(10);
  const card = page.getByRole('group', { name: 'Roll', exact: true });
  await expect.poll(() => shown().then(() => card.count())).toBe(1);
  const before = await shown();

  const running = async () => (await api.call('GET', `${path}/nodes`)).items.map(({ name }) => name);
  await expect.poll(running).not.toEqual(before);
  await page.clock.runFor(5000);
  await expect.poll(shown).not.toEqual(before);
});
