import { addressPath } from '#core/address.ts';
import { setAt } from '#core/pointer.ts';
import { pasteInto, typeInto } from './support/controls.ts';
import { apply, button, field, goToField, review, save } from './support/editor.ts';
import { createPath, editPath, expect, expectAccessible, test } from './support/fixtures.ts';
import { cpuLimit, title, withCpuLimit } from './support/pages.ts';

const withProfile = (profile: string) => (document) => setAt(document, '/scalingProfile', profile);

test('two people change different fields at once, and both changes stay', async ({
  page,
  browser,
  api,
  gateway,
}) => {
  const fleet = await api.find('fleet', 'general');
  await page.goto(editPath(fleet));
  await typeInto(cpuLimit(page), '200');
  await expect(field(page, '/limits/cpu')).toContainText(/No effect on nodes|New nodes only/);

  const colleague = await browser.newPage();
  await colleague.goto(gateway.url + editPath(fleet));
  await colleague.getByRole('radio', { name: 'Cost' }).check();
  await save(colleague);
  await colleague.close();

  const notice = page.getByRole('status').filter({ hasText: 'has changed since you opened it' });
  await expect(notice).toContainText(/Scaling profile.*Stability.*Cost/s, { timeout: 40_000 });
  await expect(page.getByRole('radio', { name: 'Stability' })).toBeChecked();
  await expect(cpuLimit(page)).toHaveValue('200');
  await button(page, 'Add taint').scrollIntoViewIfNeeded();
  await expect(notice).not.toBeInViewport();
  await button(page, 'Newer version').click();
  await expect(notice).toBeInViewport();
  await expectAccessible(page);
  await save(page);
  expect((await api.read(fleet)).document).toMatchObject({
    limits: { cpu: 200 },
    scalingProfile: 'aggressive',
  });
});

test('a clash shows original, theirs and mine, and is settled field by field', async ({ page, api }) => {
  const fleet = await api.find('fleet', 'general');
  await page.goto(editPath(fleet));
  await typeInto(cpuLimit(page), '200');
  await typeInto(
    field(page, '/aws/controllerRoleArn').getByRole('textbox'),
    'arn:aws:iam::123456789012:role/mine',
  );
  const theirs = 'arn:aws:iam::123456789012:role/theirs';
  await api.update(fleet, (document) =>
    withProfile('aggressive')(withCpuLimit(300)(setAt(document, '/aws/controllerRoleArn', theirs))),
  );

  await button(page, 'Review changes').click();
  const limit = page.getByRole('radiogroup', { name: 'CPU limit' });
  await expect(limit).toContainText(/Original128 vCPU\s*Theirs300 vCPU\s*Mine200 vCPU/);
  await expectAccessible(page);
  await limit.getByRole('radio', { name: /Mine/ }).check();
  await expect(button(page, 'Use these values')).toBeDisabled();
  await page
    .getByRole('radiogroup', { name: /role/i })
    .getByRole('radio', { name: /Theirs/ })
    .check();
  await button(page, 'Use these values').click();

  await expect(page.getByRole('radio', { name: 'Cost' })).toBeChecked();
  await save(page);
  expect((await api.read(fleet)).document).toMatchObject({
    limits: { cpu: 200 },
    aws: { controllerRoleArn: theirs },
    scalingProfile: 'aggressive',
  });
});

test('a plan that is no longer the reviewed one is not written, but shown again', async ({ page, api }) => {
  const fleet = await api.find('fleet', 'general');
  await page.goto(editPath(fleet));
  await typeInto(cpuLimit(page), '200');
  await page.getByRole('radio', { name: 'Cost' }).check();
  const dialog = await review(page);
  await api.update(fleet, withProfile('aggressive'));
  await apply(page);

  await expect(dialog.getByRole('alert')).toContainText('no longer what you reviewed');
  await expect(dialog.getByRole('list', { name: 'Changes' })).not.toContainText('Scaling profile');
  expect((await api.read(fleet)).document.limits).toEqual({ cpu: 128 });
  await apply(page);
  await expect(title(page, 'general')).toBeVisible();
});

test('a resource that was deleted meanwhile can be created again, with the edits', async ({ page, api }) => {
  const group = await api.find('aks-vng', 'search');
  await page.goto(`${editPath(group)}#/nodeCountLimits/maxCount`);
  await typeInto(field(page, '/nodeCountLimits/maxCount').getByRole('textbox'), '77');
  await expect.poll(() => page.evaluate(() => Object.values(localStorage).join())).toContain('77');
  await api.remove(group);
  await page.getByRole('heading', { level: 2 }).last().scrollIntoViewIfNeeded();

  await button(page, 'Review changes').click();
  await expect(button(page, 'Create it again')).toBeInViewport();
  await button(page, 'Create it again').click();
  await save(page);
  const again = await api.find('aks-vng', 'search');
  expect(again.id).not.toBe(group.id);
  expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toContain('fleetform.draft');
  expect(again.document).toEqual(setAt(group.document, '/nodeCountLimits/maxCount', 77));
});

test('a draft survives a closed tab, and is merged onto the current version', async ({
  page,
  context,
  api,
}) => {
  const fleet = await api.find('fleet', 'general');
  const earlier = await context.newPage();
  await earlier.goto(editPath(fleet));
  await button(earlier, 'Replace').click();
  await typeInto(field(earlier, '/hetzner/apiKey').locator('input'), 's'.repeat(64));
  await typeInto(cpuLimit(earlier), '200');
  await expect.poll(() => earlier.evaluate(() => Object.values(localStorage).join())).toContain('"cpu":200');
  await earlier.close();
  await api.update(fleet, withProfile('aggressive'));

  await page.goto(editPath(fleet));
  await expect(cpuLimit(page)).toHaveValue('128');
  await button(page, 'Resume draft').click();
  await expect(cpuLimit(page)).toHaveValue('200');
  await expect(page.getByRole('radio', { name: 'Cost' })).toBeChecked();
  await expect(field(page, '/hetzner/apiKey')).toContainText('Drafts do not keep this value');
  await save(page);

  await page.goto(editPath(fleet));
  await expect(cpuLimit(page)).toHaveValue('200');
  await expect(button(page, 'Resume draft')).toBeHidden();
});

test('undo and redo go across fields', async ({ page, api }) => {
  await page.goto(editPath(await api.find('fleet', 'general')));
  await cpuLimit(page).press('End');
  await page.keyboard.type('00');
  await page.getByRole('radio', { name: 'Cost' }).check();

  await page.keyboard.press('ControlOrMeta+z');
  await expect(page.getByRole('radio', { name: 'Stability' })).toBeChecked();
  await button(page, 'Undo').click();
  await expect(cpuLimit(page)).toHaveValue('128');
  await button(page, 'Redo').click();
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await expect(page.getByText('2 unsaved changes')).toBeVisible();
});

test('YAML and the form edit one draft, and half-typed YAML breaks nothing', async ({ page, api }) => {
  const fleet = await api.find('fleet', 'general');
  const loaded: string[] = [];
  page.on('request', (request) => loaded.push(request.url()));
  await page.goto(editPath(fleet));
  await typeInto(cpuLimit(page), '200');
  expect(loaded.join()).not.toContain('YamlPane');

  await button(page, 'YAML').click();
  const yaml = page.getByRole('textbox', { name: 'YAML' });
  await expect(yaml).toContainText('cpu: 200');
  expect(loaded.join()).toContain('YamlPane');
  await yaml.press('ControlOrMeta+End');
  await page.keyboard.insertText('taints:\n  - key: "release');
  await expect(page.getByRole('status').filter({ hasText: /^Line \d+/ })).toBeVisible();

  await typeInto(cpuLimit(page), '300');
  await expect(yaml).toContainText('key: "release');
  await yaml.press('ControlOrMeta+End');
  await page.keyboard.insertText('"\n    value: 1.30\n    ');
  await expect(field(page, '/taints/0/value').getByRole('textbox')).toHaveValue('1.30');
  await expect(cpuLimit(page)).toHaveValue('300');

  await yaml.press('ControlOrMeta+End');
  await page.keyboard.insertText('effect: Never');
  await expect(page.getByRole('list', { name: 'Problems in the YAML' })).toContainText(/Line \d+: Must be/);
  await expectAccessible(page);
  for (const _ of 'ever') await page.keyboard.press('Backspace');
  await page.keyboard.type('oEx');
  await page.getByRole('option', { name: /NoExecute/ }).click();

  await save(page);
  expect((await api.read(fleet)).document).toEqual({
    ...fleet.document,
    limits: { cpu: 300 },
    taints: [{ key: 'release', value: '1.30', effect: 'NoExecute' }],
  });
});

test('a part of the console that cannot be loaded loses no edit, and loads when asked for again', async ({
  page,
  api,
  gateway,
}) => {
  await page.goto(editPath(await api.find('fleet', 'general')));
  await typeInto(cpuLimit(page), '200');
  await gateway.halt();
  await button(page, 'Export').click();
  await expect(page.getByText('Part of the console could not be loaded')).toBeVisible();
  await expect(cpuLimit(page)).toHaveValue('200');

  await gateway.resume();
  await button(page, 'Dismiss').click();
  await button(page, 'Export').click();
  await expect(page.getByRole('dialog')).toContainText('200');
});

test('the action bar neither covers the focused field nor scrolls the form', async ({ page, api }) => {
  await page.goto(editPath(await api.find('fleet', 'general')));
  await cpuLimit(page).focus();
  await button(page, 'Review changes').focus();
  expect(await page.evaluate(() => scrollY)).toBe(0);

  await cpuLimit(page).focus();
  const barTop = (await button(page, 'Review changes').boundingBox())!.y;
  while (!(await button(page, 'Add taint').evaluate((element) => element.matches(':focus')))) {
    await page.keyboard.press('Tab');
    const { y, height } = (await page.locator(':focus').boundingBox())!;
    expect(y + height).toBeLessThan(barTop);
  }
});

test('a create whose reply was lost is not made twice, even from a second review', async ({ page, api }) => {
  const group = await api.find('aks-vng', 'storefront');
  const named = async () => (await api.call('GET', 'resources?kind=aks-vng&q=fault-lost-reply')).total;
  await api.find('aks-vng', 'fault-lost-reply');
  await page.goto(createPath(group));
  await typeInto(field(page, '/name').getByRole('textbox'), 'fault-lost-reply');
  const keys = new Set<string>();
  page.on('request', (request) => {
    const key = request.headers()['idempotency-key'];
    if (key) keys.add(key);
  });
  const dialog = await review(page);
  await apply(page);
  await expect(dialog.getByRole('alert')).toContainText('The outcome is unknown');
  await button(page, 'Keep editing').click();

  await save(page);
  await expect(title(page, 'fault-lost-reply')).toBeVisible();
  expect([await named(), keys.size]).toEqual([2, 1]);
  const { items } = await api.call('GET', 'history?action=create');
  expect(items).toMatchObject([{ outcome: 'succeeded' }]);
});

const storage = (page) => page.evaluate(() => Object.values(localStorage).join());

test('resuming a draft keeps what was edited before the offer was noticed', async ({ page, api }) => {
  await page.goto(editPath(await api.find('fleet', 'general')));
  await typeInto(cpuLimit(page), '200');
  await page.reload();
  await page.getByRole('radio', { name: 'Cost' }).check();
  await button(page, 'Resume draft').click();
  await expect(cpuLimit(page)).toHaveValue('200');
  await expect(page.getByRole('radio', { name: 'Cost' })).toBeChecked();
});

test('a save removes neither another tab’s draft nor one that was left unanswered', async ({
  page,
  context,
  api,
}) => {
  const path = editPath(await api.find('fleet', 'general'));
  await page.goto(path);
  await page.getByRole('radio', { name: 'Cost' }).check();
  await expect.poll(() => storage(page)).toContain('aggressive');
  const other = await context.newPage();
  await other.goto(path);
  await typeInto(cpuLimit(other), '200');
  await review(page);
  await other.goto('about:blank');
  await apply(page);
  await expect(title(page, 'general')).toBeVisible();
  expect(await storage(page)).toContain('"cpu":200');

  await page.goto(path);
  await page.getByRole('radio', { name: 'Stability' }).check();
  await save(page);
  await page.goto(path);
  await button(page, 'Discard draft').click();
  expect(await storage(page)).not.toContain('"cpu":200');
});

test('a secret that is typed into the YAML and erased again is neither replaced nor cleared', async ({
  page,
  api,
}) => {
  await page.goto(editPath(await api.find('fleet', 'general')));
  await button(page, 'YAML').click();
  await page.getByRole('textbox', { name: 'YAML' }).getByText('hetzner:', { exact: true }).click();
  await page.keyboard.press('End');
  const line = '\n  apiKey: abc';
  await page.keyboard.insertText(line);
  await expect(page.getByText('1 unsaved change')).toBeVisible();
  for (const _ of 'apiKey: abc') await page.keyboard.press('Backspace');
  await expect(page.getByText('Nothing edited yet')).toBeVisible();
});

test('leaving with nothing but half-typed YAML asks first, also once its pane is closed', async ({
  page,
  api,
}) => {
  await page.goto(editPath(await api.find('fleet', 'general')));
  await button(page, 'YAML').click();
  await page.getByRole('textbox', { name: 'YAML' }).press('ControlOrMeta+End');
  await page.keyboard.insertText('taints: [{key: "release');
  await expect(page.getByRole('status').filter({ hasText: /^Line \d+/ })).toBeVisible();
  await page.getByRole('link', { name: 'Cancel' }).click();
  await button(page.getByRole('dialog'), 'Keep editing').click();

  await button(page, 'YAML').click();
  await expect(page.getByText('What was typed there is not part of this draft.')).toBeVisible();
  await page.getByRole('link', { name: 'Cancel' }).click();
  await button(page.getByRole('dialog'), 'Keep editing').click();
  await expect(await review(page)).toContainText('No changes');
});

test('keys that erase a search leave the draft alone', async ({ page, api }) => {
  await page.goto(editPath(await api.find('fleet', 'general')));
  await typeInto(cpuLimit(page), '200');
  await page.getByRole('combobox', { name: 'Find a field' }).pressSequentially('taint');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(cpuLimit(page)).toHaveValue('200');

  const picker = page
    .locator('[data-field]')
    .filter({ has: page.getByTitle('Clear') })
    .last();
  await picker.getByRole('combobox').pressSequentially('x');
  for (let held = 0; held < 4; held += 1) await page.keyboard.down('Backspace');
  await page.keyboard.up('Backspace');
  await expect(picker.getByRole('combobox')).toHaveValue('');
  await expect(page.getByText('1 unsaved change')).toBeVisible();
});

test('an imported file is not left in the browser’s history', async ({ page, api }) => {
  const { parent } = await api.find('aks-vng', 'search');
  await page.goto('/import');
  await pasteInto(
    page.getByRole('textbox', { name: 'Code to import' }),
    `resource "spotinst_ocean_aks_np_virtual_node_group" "a" {\n ocean_id = "${parent}"\n name = "from-a-file"\n}`,
  );
  await button(page, 'Open as a draft').click();
  await expect(field(page, '/name').getByRole('textbox')).toHaveValue('from-a-file');
  await expect.poll(() => page.evaluate(() => JSON.stringify(history.state))).not.toContain('from-a-file');
  await page.reload();
  await button(page, 'Resume draft').click();
  await expect(field(page, '/name').getByRole('textbox')).toHaveValue('from-a-file');
});

test('user data that is not text is not encoded a second time in a copy', async ({ page, api }) => {
  const gzip = 'H4sIAAAAAAAA';
  const group = await api.update(await api.find('ecs-vng', 'order-queue'), (document) =>
    setAt(document, '/userData', gzip),
  );
  await page.goto(`${createPath(group)}?from=${encodeURIComponent(addressPath(group))}`);
  await (await goToField(page, '/userData')).getByRole('textbox').press('ControlOrMeta+End');
  await page.keyboard.type('AAAA');
  await save(page);
  expect((await api.read(await api.find('ecs-vng', 'order-queue-copy'))).document.userData).toBe(
    `${gzip}AAAA`,
  );
});

test('a value that was typed into a list of suggestions is added on leaving it', async ({ page, api }) => {
  await page.goto(editPath(await api.find('aks-vng', 'search')));
  const series = await goToField(page, '/vmSizes/filters/series');
  await typeInto(series.getByRole('combobox'), 'Zzz_v9');
  await expect(await review(page)).toContainText('Zzz_v9');
});

test('a clash whose other side cannot be read says that nothing was written', async ({ page, api }) => {
  const fleet = await api.find('fleet', 'general');
  await page.goto(editPath(fleet));
  await typeInto(cpuLimit(page), '200');
  await api.update(fleet, withCpuLimit(300));
  await page.route('**/api/v1/resources/**', (route) =>
    route.request().method() === 'GET' ? route.abort() : route.continue(),
  );
  await button(page, 'Review changes').click();
  await expect(page.getByText('Nothing was written.')).toBeVisible({ timeout: 30_000 });
  await expect(cpuLimit(page)).toHaveValue('200');
});

test('a revert asks for sensitive text that has gone since', async ({ page, api }) => {
  const group = await api.find('ecs-vng', 'order-queue');
  await api.update(group, (document) => setAt(document, '/userData', null));
  const { items } = await api.call('GET', `resources/${addressPath(group)}/history`);
  await page.goto(`${editPath(group)}?version=${items[0].id}/before`);
  await expect(await goToField(page, '/userData')).toContainText('Enter it again');
});
