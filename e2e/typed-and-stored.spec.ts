import type { Page } from '@playwright/test';
import { cloudfleet } from '#providers/cloudfleet/index.ts';
import type { Provider } from '#providers/provider.ts';
import { spot } from '#providers/spot/index.ts';
import { serveSandbox } from '#server/testing/served-sandbox.ts';
import { shownRequest, typeInto } from './support/controls.ts';
import { apply, button, field, review, save } from './support/editor.ts';
import { createPath, editPath, expect, test as base } from './support/fixtures.ts';
import { startGateway } from './support/gateway.ts';
import { cpuLimit, title } from './support/pages.ts';

const KEY = 'Hc10ud'.repeat(10) + 'K3y1';
const NEXT_KEY = 'n3Xt'.repeat(16);
const ROLE = 'arn:aws:iam::123456789012:role/cfke';

/** The gateway reaches the providers' imitations over HTTP, and `written` holds each body as it arrived there. */
const test = base.extend<{ written: unknown[] }>({
  written: ({}, use) => use([]),
  gateway: async ({ written }, use) => {
    const around = async (request: Request, imitate: () => Promise<Response>) => {
      if (request.method !== 'GET' && request.headers.get('Content-Type')?.includes('json'))
        written.push(await request.clone().json());
      return imitate();
    };
    const served = await Promise.all(
      ([cloudfleet, spot] as Provider[]).map((provider) => serveSandbox(provider, { around })),
    );
    const gateway = await startGateway({ config: { connections: served.map((each) => each.connection) } });
    await use(gateway);
    await gateway.stop();
    await Promise.all(served.map((each) => each.stop()));
  },
});

const textbox = (page: Page, pointer: string) => field(page, pointer).locator('input').first();
const turn = (page: Page, name: string) => page.getByRole('switch', { name }).click();

async function search(page: Page, name: string, ...texts: string[]) {
  await page.getByRole('combobox', { name, exact: true }).click();
  for (const text of texts) await page.keyboard.type(`${text}\n`);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('listbox')).toBeHidden();
}

async function addTaint(page: Page, key: string, value: string, effect: string) {
  await button(page, 'Add taint').click();
  await page.keyboard.type(key);
  const taints = field(page, '/taints');
  await typeInto(taints.getByRole('textbox', { name: 'Value' }).last(), value);
  await taints.getByRole('combobox', { name: 'Effect' }).last().click();
  await page.keyboard.type(`${effect}\n`);
}

async function edit(page: Page, name: string) {
  await expect(title(page, name)).toBeVisible();
  await page.getByRole('link', { name: 'Edit', exact: true }).click();
}

test('a fleet is created and edited by hand, and Cloudfleet gets exactly that', async ({
  page,
  api,
  written,
}) => {
  test.slow();
  await page.goto(createPath(await api.find('fleet', 'general')));
  await typeInto(textbox(page, '/id'), 'web');
  await search(page, 'Regions', 'hel');
  await typeInto(cpuLimit(page), '48');
  await turn(page, 'Hetzner');
  await typeInto(textbox(page, '/hetzner/apiKey'), '   ');
  await expect(field(page, '/hetzner/apiKey')).toContainText('Must not be only white space.');
  await typeInto(textbox(page, '/hetzner/apiKey'), KEY);
  await search(page, 'Instance families', 'cpx', 'ccx');
  await page.getByRole('radio', { name: 'Cost' }).click();
  await addTaint(page, 'example.com/team', 'web', 'NoSchedule');
  await addTaint(page, 'example.com/tier', 'edge', 'NoExecute');
  await save(page);

  const team = { key: 'example.com/team', value: 'web', effect: 'NoSchedule' };
  const tier = { key: 'example.com/tier', value: 'edge', effect: 'NoExecute' };
  const typed = {
    limits: { cpu: 48 },
    hetzner: { enabled: true, apiKey: KEY },
    constraints: { 'topology.kubernetes.io/region': ['hel1'], 'cfke.io/instance-family': ['cpx', 'ccx'] },
    scalingProfile: 'aggressive',
    taints: [team, tier],
  };
  expect(written).toEqual([{ id: 'web', ...typed }]);

  // Cloudfleet has filled in its defaults, and would reset what an update left out.
  const { id: _, ...stored } = (await api.find('fleet', 'web')).document;
  await edit(page, 'web');
  await button(page, 'Replace').click();
  await page.keyboard.type(NEXT_KEY);
  await search(page, 'Regions', 'fsn');
  await typeInto(cpuLimit(page), '96');
  await button(page, 'Move taint 2 up').click();
  await save(page);

  const changes = {
    limits: { cpu: 96 },
    constraints: { ...(stored.constraints as object), 'topology.kubernetes.io/region': ['hel1', 'fsn1'] },
    taints: [tier, team],
  };
  expect(written.slice(1)).toEqual([{ ...stored, ...changes, hetzner: { enabled: true, apiKey: NEXT_KEY } }]);
  expect((await api.read(await api.find('fleet', 'web'))).document).toEqual({
    id: 'web',
    ...stored,
    ...changes,
  });
});

test('what was typed for a cloud is not sent once it is off, and returns with it', async ({
  page,
  api,
  written,
}) => {
  const fleet = await api.find('fleet', 'databases');
  await page.goto(editPath(fleet));
  const key = textbox(page, '/hetzner/apiKey');
  await button(page, 'Replace').click();
  await page.keyboard.type(KEY);
  await turn(page, 'Hetzner');
  await expect(field(page, '/hetzner/apiKey')).toBeHidden();
  await expect(field(page, '/hetzner')).toContainText('not sent while this is off');
  await turn(page, 'Hetzner');
  await expect(key).toHaveValue(KEY);
  await turn(page, 'Hetzner');

  await turn(page, 'GCP');
  await typeInto(textbox(page, '/gcp/project'), 'second-thoughts');
  await turn(page, 'GCP');
  await turn(page, 'AWS');
  await typeInto(textbox(page, '/aws/controllerRoleArn'), ROLE);

  const dialog = await review(page);
  await expect(dialog.getByRole('list', { name: 'Changes' })).not.toContainText(/API key|Project/);
  const shown = await shownRequest(dialog);
  const sent = page.waitForRequest((request) => request.method() === 'PUT');
  await apply(page);
  await expect(dialog).toBeHidden();

  expect((await sent).postData()).not.toContain(KEY);
  const { id: _, ...stored } = fleet.document;
  const expected = {
    ...stored,
    hetzner: { enabled: false },
    aws: { enabled: true, controllerRoleArn: ROLE },
  };
  expect([shown.body, ...written]).toEqual([expected, expected]);
});

test('a virtual node group is created and edited by hand, and Spot gets exactly that', async ({
  page,
  api,
  written,
}) => {
  test.slow();
  const sibling = await api.find('aks-vng', 'storefront');
  const goTo = (name: string) => page.getByRole('navigation').getByText(name, { exact: true }).click();
  await page.goto(createPath(sibling));
  await typeInto(textbox(page, '/name'), 'batch');
  await search(page, 'Zones', 'Zone 2', 'Zone 3');
  await typeInto(textbox(page, '/nodeCountLimits/maxCount'), '12');
  await goTo('Cost and stability');
  await page.getByRole('radio', { name: 'Stability' }).click();
  await goTo('VM sizes');
  await typeInto(textbox(page, '/vmSizes/filters/minVCpu'), '4');
  await search(page, 'Architectures', 'Ampere');
  await goTo('Labels, taints and tags');
  await button(page, 'Add label').click();
  await page.keyboard.type('example.com/team');
  await page.keyboard.press('Tab');
  await page.keyboard.type('007');
  await addTaint(page, 'dedicated', 'batch', 'NoSchedule');
  await addTaint(page, 'example.com/spot', 'true', 'PreferNoSchedule');
  await save(page);

  const dedicated = { key: 'dedicated', value: 'batch', effect: 'NoSchedule' };
  const onSpot = { key: 'example.com/spot', value: 'true', effect: 'PreferNoSchedule' };
  const typed = {
    name: 'batch',
    availabilityZones: ['2', '3'],
    nodeCountLimits: { maxCount: 12 },
    strategy: { orientation: 'availability' },
    vmSizes: { filters: { minVCpu: 4, architectures: ['ARM64'] } },
    labels: { 'example.com/team': '007' },
    taints: [dedicated, onSpot],
  };
  expect(written).toEqual([{ virtualNodeGroup: { ...typed, oceanId: sibling.parent } }]);
  const group = await api.find('aks-vng', 'batch');
  expect(group.document).toEqual(typed);

  await edit(page, 'batch');
  await typeInto(textbox(page, '/nodeCountLimits/maxCount'), '20');
  await search(page, 'Zones', 'Zone 1');
  await goTo('Labels, taints and tags');
  await button(page, 'Move taint 1 down').click();
  await save(page);

  const changes = {
    nodeCountLimits: { maxCount: 20 },
    availabilityZones: ['2', '3', '1'],
    taints: [onSpot, dedicated],
  };
  expect(written.slice(1)).toEqual([{ virtualNodeGroup: changes }]);
  expect((await api.read(group)).document).toEqual({ ...typed, ...changes });
});
