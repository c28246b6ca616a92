import { addressPath } from '#core/address.ts';
import { setAt } from '#core/pointer.ts';
import { typeInto } from './support/controls.ts';
import { button, field, goToField, review, save } from './support/editor.ts';
import { createPath, detailPath, editPath, expect, expectAccessible, test } from './support/fixtures.ts';
import { cpuLimit } from './support/pages.ts';

const FAMILIES = '/constraints/cfke.io~1instance-family';
const ARCHITECTURES = '/constraints/kubernetes.io~1arch';
const REGIONS = '/constraints/topology.kubernetes.io~1region';

const panel = (page) => page.getByRole('region', { name: 'Machines', exact: true });
const total = (page) => panel(page).getByRole('status').filter({ hasText: 'match' });
const option = (page, name: string) => page.getByRole('option', { name: new RegExp(`^${name}\\b`) });

async function clear(page, pointer: string) {
  await (await goToField(page, pointer)).getByRole('button', { name: 'Clear', exact: true }).click();
}

async function column(table, title: string): Promise<string[]> {
  const titles = await table.getByRole('columnheader').allTextContents();
  return table.locator(`td:nth-child(${titles.indexOf(title) + 1})`).allTextContents();
}

const dollars = (amount: number) => `$${Math.round(amount).toLocaleString('en')}`;

test('a clash is explained at its fields, fixed in one click, and compared in the review', async ({
  page,
  api,
}) => {
  const fleet = await api.find('fleet', 'databases');
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto(editPath(fleet));
  await expect(total(page)).toHaveText('6 types match');
  await expect(total(page)).toBeInViewport();

  await clear(page, FAMILIES);
  await expect(total(page)).toHaveText('16 types match');
  await expect(panel(page)).toContainText(/Cheapest vCPU≈€0\.\d+\/hcx53/);
  await page.keyboard.type('Hetzner');
  await expect(option(page, 'cx')).toContainText('4 types');
  await expect(option(page, 'cax')).toContainText(/Ruled out by architecture amd64.*no machines/);
  await option(page, 'cax').click();
  await page.keyboard.press('Escape');

  const reason = 'No machine fits instance family cax with architecture amd64';
  await expect(total(page)).toHaveText('No type matches');
  await expect(field(page, FAMILIES)).toContainText(reason);
  await expect(field(page, ARCHITECTURES)).toContainText(reason);
  await expect(field(page, REGIONS)).not.toContainText(reason);
  await expectAccessible(page);

  await panel(page).getByRole('button', { name: 'Allow arm64: 4 types' }).click();
  await expect(total(page)).toHaveText('4 types match');
  await expect(field(page, FAMILIES)).not.toContainText(reason);

  const comparison = (await review(page)).getByRole('region', { name: 'Machines and cost' });
  const cells = (name: string) => comparison.getByRole('row', { name }).getByRole('cell');
  await expect(cells('Matching types')).toHaveText(['6', '4']);
  await expect(cells('Lowest price')).toHaveText([/€.*ccx13/, /€.*cax11/]);
  await expect(cells('A month at the limit')).toHaveText([
    /^€5\d\d – €\d{3} at 32 vCPU/,
    /^€8\d – €\d\d at 32 vCPU/,
  ]);
  await expect(comparison).toContainText('4 types gained cax11, cax21, cax31, cax41');
  await expect(comparison).toContainText('6 types lost');
  await expectAccessible(page);
});

test('a region of a cloud that is off matches nothing, which warns and does not block', async ({
  page,
  api,
}) => {
  const fleet = await api.find('fleet', 'apps');
  await page.goto(editPath(fleet));
  await clear(page, REGIONS);
  await page.keyboard.type('eu-west-1');
  const dublin = page.getByRole('option', { name: /eu-west-1/ });
  await expect(dublin).toContainText(/AWS is off.*no machines/);
  await dublin.click();
  await page.keyboard.press('Escape');
  await expect(total(page)).toHaveText('No type matches');

  await expect(await review(page)).toContainText('No machine type will match');
  await page.getByRole('button', { name: 'Keep editing' }).click();
  await save(page);
  expect((await api.read(fleet)).document.constraints['topology.kubernetes.io/region']).toEqual([
    'eu-west-1',
  ]);
  await expect(total(page)).toHaveText('No type matches');
  await expect(panel(page).getByRole('button')).toHaveCount(0);
});

test('the table sorts and searches, and euros and dollars each get a plot', async ({ page, api }) => {
  await page.goto(editPath(await api.find('fleet', 'general')));
  await panel(page).getByRole('button', { name: 'Browse types' }).click();
  const drawer = page.getByRole('dialog', { name: /matching types/ });
  const table = drawer.getByRole('table', { name: 'Machine types' });
  await expect(
    drawer.getByRole('img', { name: /^On-demand price an hour, EUR, against vCPU/ }),
  ).toBeVisible();
  await expect(
    drawer.getByRole('img', { name: /^On-demand price an hour, USD, against vCPU/ }),
  ).toBeVisible();
  await expect(table.getByRole('row', { name: /^cax11/ }).getByRole('cell')).toHaveText([
    'cax11',
    'Hetzner',
    '2',
    '4 GiB',
    'arm64',
    '–',
    'fsn1, nbg1',
    /^≈€0\.\d{4}$/,
    'Not offered',
  ]);
  await drawer.getByText(/^Estimated list prices, as of \d{4}/).click();
  await expect(drawer.getByText(/^Estimated from AWS spot prices, [\d-]+, in USD$/)).toBeVisible();
  await expectAccessible(page);

  await typeInto(drawer.getByRole('searchbox'), 'aws arm64');
  await expect.poll(async () => new Set(await column(table, 'Cloud'))).toEqual(new Set(['AWS']));
  await table.getByRole('button', { name: 'vCPU' }).dblclick();
  await expect.poll(() => column(table, 'vCPU')).toEqual(['64', '64', '48', '32', '16', '8', '4', '2', '1']);
  await drawer.getByRole('radio', { name: 'Spot' }).check();
  await drawer.getByRole('radio', { name: 'Memory' }).check();
  await expect(drawer.getByRole('img', { name: /price an hour/ })).toHaveAccessibleName(
    /^Spot price an hour, USD, against GiB, for 9 types/,
  );

  await page.keyboard.press('Escape');
  await expect(panel(page).getByRole('button', { name: 'Browse types' })).toBeFocused();
});

test('a saving gives its figure and its catch, and changes only its own field', async ({ page, api }) => {
  const fleet = await api.find('fleet', 'us-preview');
  await page.goto(editPath(fleet));
  const saving = panel(page).getByRole('listitem').filter({ hasText: 'Allow arm64' });
  await expect(saving).toContainText(/an hour, against .*needs an arm64 build/);

  // It was worked out for the draft as it was, so it waits for the next answer.
  await page.route('**/api/v1/machines/**', () => {});
  const asked = page.waitForRequest('**/api/v1/machines/**');
  await typeInto(cpuLimit(page), '77');
  await asked;
  await expect(saving.getByRole('button')).toBeDisabled();
  await saving.getByRole('button').click({ force: true });
  await expect(page.getByText('1 unsaved change')).toBeVisible();
  await page.unrouteAll();
  await button(page, 'Undo').click();

  await saving.getByRole('button').click();
  await expect(saving).toBeHidden();
  await save(page);
  expect((await api.read(fleet)).document).toEqual(setAt(fleet.document, ARCHITECTURES, ['amd64', 'arm64']));
});

test('typing and saving do not wait for the panel', async ({ page, api }) => {
  const fleet = await api.find('fleet', 'databases');
  await page.goto(editPath(fleet));
  await expect(panel(page)).toContainText('at the limit of 32 vCPU');
  await page.route('**/api/v1/machines/**', () => {});
  await typeInto(cpuLimit(page), '');
  await cpuLimit(page).pressSequentially('640');
  await save(page);
  expect((await api.read(fleet)).document.limits).toEqual({ cpu: 640 });
});

test('where the panel is out of sight, the action bar has its count and leads to it', async ({
  page,
  api,
}) => {
  await page.goto(editPath(await api.find('fleet', 'databases')));
  await expect(total(page)).toHaveText('6 types match');
  await expect(button(page, '6 machine types')).toBeHidden();
  await button(page, 'YAML').click();
  await button(page, '6 machine types').click();
  await expect(panel(page)).toBeFocused();

  await page.setViewportSize({ width: 400, height: 800 });
  await clear(page, FAMILIES);
  await page.keyboard.press('Escape');
  await expect(total(page)).not.toBeInViewport();
  await button(page, '16 machine types').click();
  await expect(total(page)).toBeInViewport();
});

test('the panel says whose answer it is, and where it applies', async ({ page, api }) => {
  await page.goto(editPath(await api.find('node-template', 'spot-workers')));
  await expect(panel(page)).toContainText('Matched by CAST AI itself.');
  await page.goto(editPath(await api.find('aws-vng', 'spark-workers')));
  await expect(panel(page)).toContainText('Matched by Spot itself.');
  await page.goto(editPath(await api.find('aks-vng', 'search')));
  await expect(panel(page)).toContainText('In westeurope, the region of the cluster.');

  await page.goto(createPath(await api.find('nodepools.karpenter.sh', 'general')));
  await panel(page).getByRole('combobox', { name: 'Show for region' }).selectOption('eu-central-2');
  await expect(
    panel(page)
      .getByTitle(/^In eu-central-2/)
      .first(),
  ).toBeVisible();
  await expect(panel(page).getByTitle(/^In (?!eu-central-2)/)).toHaveCount(0);
});

test("a resource's page prices its nodes, and the overview sums them by cluster", async ({ page, api }) => {
  const costOf = (resource) => api.call('GET', `resources/${addressPath(resource)}/cost`);
  await page.goto(detailPath(await api.find('fleet', 'general')));
  const running = page.getByRole('region', { name: 'Running cost' });
  await expect(running).toContainText(/€\d+ and \$\d+ a month for 12 nodes/);
  await expect(running.getByRole('listitem').first()).toHaveText(/^3 × ccx33 fsn1€\d+$/);

  const { cluster } = await api.find('node-template', 'spot-workers');
  const { items: templates } = await api.call('GET', `resources?kind=node-template&cluster=${cluster}`);
  const amounts = (await Promise.all(templates.map(costOf))).flatMap(({ monthly }) => monthly);
  await page.goto('/');
  const estate = page.getByRole('region', { name: 'Cost a month' });
  await expect(estate.getByRole('group', { name: 'USD' })).toContainText(
    `${cluster}${dollars(amounts.reduce((sum, { amount }) => sum + amount, 0))}`,
  );
  await expect(estate.getByRole('group', { name: 'EUR' })).toContainText(/^€[\d,]+ in 3 clusters/);
});
