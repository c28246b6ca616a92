import { gzipSync } from 'node:zlib';
import { setAt } from '#core/pointer.ts';
import { typeInto } from './support/controls.ts';
import { apply, button, confirmDelete, field, review, save } from './support/editor.ts';
import { createPath, detailPath, editPath, expect, expectAccessible, test } from './support/fixtures.ts';
import { cpuLimit, title } from './support/pages.ts';
import { watchForLeaks } from './support/secrets.ts';

const KEY = 'k3y'.repeat(21) + 'Z';
const REGIONS = '/constraints/topology.kubernetes.io~1region';
const FAMILIES = '/constraints/cfke.io~1instance-family';
const ARCHITECTURES = '/constraints/kubernetes.io~1arch';

async function exactRequest(dialog) {
  await dialog.getByText('The exact request').click();
  const text = await dialog.locator('details pre').innerText();
  return JSON.parse(text.slice(text.indexOf('{')));
}

test('a fleet is created with just what was entered, and deleted by its name', async ({
  page,
  api,
  gateway,
}) => {
  const placesHolding = watchForLeaks(page, gateway);
  await page.goto(createPath(await api.find('fleet', 'general')));
  await expect(field(page, ARCHITECTURES)).toContainText('amd64 only');
  await expect(field(page, '/scalingProfile')).toContainText('Not set');
  await expect(field(page, '/scalingProfile').getByRole('radio', { checked: true })).toHaveCount(0);

  await typeInto(field(page, '/id').getByRole('textbox'), 'edge');
  await button(page, 'Review changes').click();
  await expect(page.getByRole('alert')).toContainText(/cloud/i);

  await page.getByRole('switch', { name: 'Hetzner' }).check();
  await expect(field(page, '/hetzner/apiKey').locator('input')).toHaveAttribute('aria-invalid', 'true');
  await expectAccessible(page);
  await typeInto(field(page, '/hetzner/apiKey').locator('input'), KEY);
  await typeInto(cpuLimit(page), '0');
  await expect(field(page, '/limits/cpu')).toContainText(/no nodes/i);
  await page.getByRole('radio', { name: 'Cost' }).check();
  await page.getByRole('switch', { name: 'AWS' }).check();
  await page.getByRole('switch', { name: 'AWS' }).uncheck();

  const dialog = await review(page);
  expect(await exactRequest(dialog)).toEqual({
    id: 'edge',
    limits: { cpu: 0 },
    hetzner: { enabled: true, apiKey: expect.not.stringContaining(KEY) },
    scalingProfile: 'aggressive',
  });
  await expectAccessible(page);
  await apply(page);
  await expect(title(page, 'edge')).toBeVisible();
  const edge = await api.find('fleet', 'edge');
  expect(edge.secrets['/hetzner/apiKey']).toBe(true);
  expect(await placesHolding(KEY)).toEqual([]);
  expect(await placesHolding('edge')).toEqual(['replies', 'log', 'page', 'browser storage', 'data folder']);

  await page.getByRole('button', { name: /More/ }).first().click();
  await page.getByRole('menuitem', { name: /Delete/ }).click();
  await typeInto(page.getByRole('textbox', { name: /to confirm/ }), 'edg');
  await expect(button(page, 'Delete fleet')).toBeDisabled();
  await expectAccessible(page);
  await confirmDelete(page, 'edge');
  await expect(api.read(edge)).rejects.toThrow('404');
});

test('the multi-selects search by id and by meaning, take a whole group, and work by keyboard', async ({
  page,
  api,
}) => {
  const fleet = await api.find('fleet', 'general');
  await page.goto(editPath(fleet));

  await button(field(page, REGIONS), 'Clear').click();
  await page.keyboard.type('Frankfurt');
  await expect(page.getByRole('option', { name: /^Frankfurt/ })).toHaveText([/eu-central-1/, /europe-west3/]);
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await page.keyboard.type('hel1');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Escape');

  await button(field(page, FAMILIES), 'Clear').click();
  await page.keyboard.press('ArrowDown');
  await expect(page.getByRole('option').filter({ hasNotText: 'Select all' })).toHaveCount(158);
  await page.keyboard.type('Arm GPU');
  await expect(page.getByRole('option')).toHaveText([/AWS.*Select all/, /g5g/]);
  await typeInto(page.getByRole('combobox', { name: 'Instance families' }), 'Hetzner shared');
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Escape');

  await field(page, ARCHITECTURES).getByRole('combobox').focus();
  await page.keyboard.press('Backspace');

  const changes = (await review(page)).getByRole('list', { name: 'Changes' });
  await expect(changes).toContainText(/Regions.*Before:.*Falkenstein.*After:.*Helsinki/s);
  await expect(button(page, 'Apply')).toBeDisabled();
  await apply(page);
  await expect(title(page, 'general')).toBeVisible();

  const { constraints, ...rest } = (await api.read(fleet)).document;
  expect({ ...rest, constraints: fleet.document.constraints }).toEqual(fleet.document);
  expect(constraints['topology.kubernetes.io/region']).toEqual(['eu-central-1', 'hel1']);
  expect(constraints['cfke.io/instance-family'].toSorted()).toEqual(['cax', 'cpx', 'cx']);
  expect(constraints['kubernetes.io/arch']).toEqual(['amd64']);
});

test('a stored key is kept by leaving it out, and replaced only when a new one is typed', async ({
  page,
  api,
  gateway,
}) => {
  const placesHolding = watchForLeaks(page, gateway);
  const fleet = await api.find('fleet', 'general');
  const key = field(page, '/hetzner/apiKey');

  await page.goto(editPath(fleet));
  await expect(key.getByText('Set', { exact: true })).toBeVisible();
  await button(key, 'Replace').click();
  await typeInto(key.locator('input'), KEY);
  await button(key, 'Keep the stored one').click();
  await typeInto(cpuLimit(page), '256');
  expect((await exactRequest(await review(page))).hetzner).toEqual({ enabled: true });
  await apply(page);
  await expect(title(page, 'general')).toBeVisible();
  expect(await api.read(fleet)).toMatchObject({
    document: { limits: { cpu: 256 } },
    secrets: { '/hetzner/apiKey': true },
  });

  await page.goto(editPath(fleet));
  await button(key, 'Replace').click();
  await typeInto(key.locator('input'), KEY);
  await button(page, 'YAML').click();
  await expect(page.getByRole('textbox', { name: 'YAML' })).toContainText('hetzner');
  await expect.poll(() => page.evaluate(() => Object.keys(localStorage).join())).toContain('fleetform.draft');
  expect(await placesHolding(KEY)).toEqual([]);

  const dialog = await review(page);
  await expect(dialog.getByRole('list', { name: 'Changes' })).toContainText('Replaced');
  expect((await exactRequest(dialog)).hetzner).toHaveProperty('apiKey');
  const sent = page.waitForRequest((request) => request.method() === 'PUT');
  await apply(page);
  expect((await sent).postDataJSON().draft.hetzner.apiKey).toBe(KEY);
  await expect(title(page, 'general')).toBeVisible();
  await page.goto(`${detailPath(fleet)}?tab=history`);
  await expect(page.getByText('Replaced').first()).toBeVisible();
  expect(await placesHolding(KEY)).toEqual([]);
});

test('a key that the provider echoes in its refusal appears nowhere, and is not lost', async ({
  page,
  api,
  gateway,
}) => {
  const placesHolding = watchForLeaks(page, gateway);
  await page.goto(editPath(await api.find('fleet', 'echoes-key')));
  await button(page, 'Replace').click();
  await typeInto(field(page, '/hetzner/apiKey').locator('input'), KEY);
  const dialog = await review(page);
  await apply(page);

  await expect(dialog.getByRole('alert')).toBeVisible();
  expect(await placesHolding(KEY)).toEqual([]);
  await button(page, 'Keep editing').click();
  await expect(field(page, '/hetzner/apiKey').locator('input')).toHaveValue(KEY);
});

test('a refusal shows at the field that it names, and goes when that field is mended', async ({
  page,
  api,
}) => {
  await page.goto(editPath(await api.find('fleet', 'refuses-limit')));
  await typeInto(cpuLimit(page), '500');
  const dialog = await review(page);
  await apply(page);
  await dialog.getByRole('alert').getByRole('button', { name: 'CPU limit' }).click();

  await expect(cpuLimit(page)).toBeFocused();
  await expect(cpuLimit(page)).toHaveValue('500');
  await expect(cpuLimit(page)).toHaveAttribute('aria-invalid', 'true');
  await typeInto(cpuLimit(page), '64');
  await expect(cpuLimit(page)).toHaveAttribute('aria-invalid', 'false');
  await save(page);
});

test('fields and values that the form does not know are shown, and survive a save', async ({ page, api }) => {
  const fleet = await api.find('fleet', 'newer-api');
  await page.goto(editPath(fleet));
  await expect(page.getByText('The schema does not know this field').first()).toBeVisible();
  await typeInto(cpuLimit(page), '999');
  await save(page);
  expect((await api.read(fleet)).document).toEqual(setAt(fleet.document, '/limits/cpu', 999));
});

test('an untouched form sends no write, and unsaved edits are not left without a question', async ({
  page,
  api,
}) => {
  const fleet = await api.find('fleet', 'general');
  await page.goto(editPath(fleet));
  await expect(await review(page)).toContainText('No changes');
  await expect(button(page, 'Apply')).toBeDisabled();
  await button(page, 'Keep editing').click();

  await typeInto(cpuLimit(page), '1');
  await page.getByRole('link', { name: 'Cancel' }).click();
  await button(page, 'Keep editing').click();
  await expect(cpuLimit(page)).toHaveValue('1');
  await page.getByRole('link', { name: 'Cancel' }).click();
  await button(page, 'Discard changes').click();
  await expect(title(page, 'general')).toBeVisible();
  expect((await api.read(fleet)).version).toBe(fleet.version);
  expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toContain('fleetform.draft');
});

test('a duplicate starts from the original, and asks for its key again', async ({ page, api }) => {
  const fleet = await api.find('fleet', 'general');
  await page.goto(detailPath(fleet));
  await button(page, 'More for general').click();
  await page.getByRole('menuitem', { name: 'Duplicate' }).click();
  await expect(field(page, '/id').getByRole('textbox')).toHaveValue('general-copy');
  await expect(field(page, '/hetzner/apiKey')).toContainText('not copied');
  await typeInto(field(page, '/hetzner/apiKey').locator('input'), KEY);
  await save(page);
  expect((await api.find('fleet', 'general-copy')).document).toEqual({
    ...fleet.document,
    id: 'general-copy',
  });
});

test('a gateway that is down, and a reply that is lost, lose no edit and repeat no write', async ({
  page,
  api,
  gateway,
}) => {
  const fleet = await api.find('fleet', 'lost-reply');
  await page.goto(editPath(fleet));
  await typeInto(cpuLimit(page), '777');
  await review(page);
  await button(page, 'Keep editing').click();

  await gateway.halt();
  await button(page, 'Review changes').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('did not answer');
  await gateway.resume();
  await button(page, 'Check again').click();
  await expect(button(page, 'Apply')).toBeVisible();
  await apply(page);

  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('The outcome is unknown');
  await expect(button(page, 'Apply')).toBeDisabled();
  await button(page, 'Check again').click();
  await expect(page.getByRole('dialog')).toContainText('The provider already holds exactly this');
});

test('the editor is usable on 250 kB of gzipped JavaScript, before its rules load', async ({ page, api }) => {
  const fleet = await api.find('fleet', 'general');
  await page.addInitScript(() => {
    new MutationObserver(() => {
      if (document.querySelector('[data-field="/limits/cpu"] input')) window.usableAt ??= performance.now();
    }).observe(document, { childList: true, subtree: true });
  });
  await page.goto(editPath(fleet));
  await expect(cpuLimit(page)).toBeEditable();

  const scripts = () =>
    page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .filter(({ name }) => name.endsWith('.js'))
        .map(({ name, startTime }) => ({ name, early: startTime <= window.usableAt })),
    );
  await expect
    .poll(async () => (await scripts()).filter(({ name }) => /\/rules-/.test(name)))
    .toMatchObject([{ early: false }]);
  const early = (await scripts()).filter((script) => script.early);
  const files = await Promise.all(early.map(async ({ name }) => (await fetch(name)).text()));
  // Anywhere but on the first line, Chromium ignores the hint.
  for (const file of files) expect(file.slice(0, 29)).toBe('//# allFunctionsCalledOnLoad\n');
  const sizes = files.map((file) => gzipSync(file, { level: 9 }).length);
  const total = sizes.reduce((sum, size) => sum + size);
  console.log(
    `JavaScript before the fleet editor is usable: ${Math.round(total / 1000)} kB gzipped, in ${sizes.length} files`,
  );
  expect(total).toBeLessThanOrEqual(250_000);
});

test('the editor and its review fit a phone, in the dark', async ({ page, api }) => {
  await page.setViewportSize({ width: 400, height: 800 });
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto(editPath(await api.find('fleet', 'general')));
  await button(page, 'Add taint').click();
  await page.keyboard.type('dedicated');
  await field(page, '/taints/0/effect').getByRole('combobox').click();
  await page.getByRole('option', { name: /NoExecute/ }).click();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(400);
  await button(page, 'YAML').click();
  await expect(page.getByRole('textbox', { name: 'YAML' })).toBeInViewport();
  await expectAccessible(page);
  await review(page);
  await expect(button(page, 'Apply')).toBeInViewport();
  await expectAccessible(page);
});
