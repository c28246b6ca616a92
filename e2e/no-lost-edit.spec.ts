import { setAt } from '#core/pointer.ts';
import { typeInto } from './support/controls.ts';
import { button, field, save } from './support/editor.ts';
import { editPath, expect, expectAccessible, test } from './support/fixtures.ts';
import { cpuLimit, withCpuLimit } from './support/pages.ts';

async function choose(page, title: RegExp, side: RegExp) {
  const dialog = page.getByRole('dialog', { name: title });
  await dialog.getByRole('radio', { name: side }).click();
  await expectAccessible(page);
  await button(dialog, 'Use these values').click();
  await expect(dialog).toBeHidden();
}

const yamlOf = (page) => page.getByRole('textbox', { name: 'YAML' });
const storage = (page) => page.evaluate(() => Object.values(localStorage).join());

async function typeAtEndOf(page, line: RegExp, text: string) {
  await yamlOf(page).locator('.cm-line').filter({ hasText: line }).first().click();
  await page.keyboard.press('End');
  await page.keyboard.type(text);
}

test('a draft that clashes with a colleague and with new edits asks about each, and can be undone', async ({
  page,
  api,
}) => {
  const fleet = await api.find('fleet', 'general');
  await page.goto(editPath(fleet));
  await typeInto(cpuLimit(page), '200');
  await page.getByRole('radio', { name: 'Cost' }).click();
  await api.update(fleet, withCpuLimit(300));
  await page.reload();

  await typeInto(cpuLimit(page), '400');
  await page.reload();
  const offers = page.getByRole('status').filter({ hasText: 'Unsaved edits from' });
  await expect(offers).toHaveText([/: CPU limit\./, /Scaling profile/]);
  await expectAccessible(page);
  await button(offers.first(), 'Resume draft').click();
  await expect(cpuLimit(page)).toHaveValue('400');

  await button(offers, 'Resume draft').click();
  await button(page.getByRole('dialog'), 'Keep editing').click();
  await button(offers, 'Resume draft').click();
  await choose(page, /since your draft/, /My draft\s*200/);
  await choose(page, /Your earlier draft/, /Earlier draft\s*200/);
  await expect(cpuLimit(page)).toHaveValue('200');
  await expect(offers).toBeHidden();

  for (const [direction, cpu] of [
    ['Undo', '400'],
    ['Undo', '300'],
    ['Redo', '400'],
    ['Redo', '200'],
  ]) {
    await button(page, direction).click();
    await expect(cpuLimit(page)).toHaveValue(cpu);
  }
  await save(page);
  expect((await api.read(fleet)).document).toEqual({
    ...fleet.document,
    limits: { cpu: 200 },
    scalingProfile: 'aggressive',
  });
  expect(await storage(page)).not.toContain('"draft"');
});

test('undo outlives a clash, and leaves the colleague’s changes in place', async ({ page, api }) => {
  const fleet = await api.find('fleet', 'general');
  const role = field(page, '/aws/controllerRoleArn').getByRole('textbox');
  const theirs = 'arn:aws:iam::123456789012:role/theirs';
  await page.goto(editPath(fleet));
  await typeInto(cpuLimit(page), '200');
  await page.getByRole('radio', { name: 'Cost' }).click();
  await api.update(fleet, (document) => withCpuLimit(300)(setAt(document, '/aws/controllerRoleArn', theirs)));
  await button(page, 'Review changes').click();
  await choose(page, /Someone else/, /Mine/);

  await expect(button(page, 'Undo')).toBeEnabled();
  await button(page, 'Undo').click();
  await expect(page.getByRole('radio', { name: 'Stability' })).toBeChecked();
  await expect(cpuLimit(page)).toHaveValue('200');
  await button(page, 'Undo').click();
  await expect(cpuLimit(page)).toHaveValue('300');
  await expect(role).toHaveValue(theirs);
  await expect(page.getByText('Nothing edited yet')).toBeVisible();
});

test('mended YAML asks about a value that the form changed too, and is not rewritten under the caret', async ({
  page,
  api,
}) => {
  const fleet = await api.find('fleet', 'general');
  await page.goto(editPath(fleet));
  await button(page, 'YAML').click();
  await typeAtEndOf(page, /^scalingProfile/, ': # mine');
  await expect(page.getByRole('status').filter({ hasText: /^Line \d+/ })).toBeVisible();
  await typeInto(cpuLimit(page), '300');
  await typeAtEndOf(page, /^scalingProfile/, '');
  for (const _ of ' # mine') await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Backspace');
  await expect(page.getByText('The form has newer changes')).toBeVisible();
  await expect(yamlOf(page)).toContainText('# mine');
  await expect(cpuLimit(page)).toHaveValue('300');

  await typeAtEndOf(page, /cpu: 128/, '00');
  await button(page.getByRole('dialog', { name: /Your YAML/ }), 'Keep editing').click();
  await expect(cpuLimit(page)).toHaveValue('300');
  await button(page, 'Review changes').click();
  await expect(page.getByText('1 problem to fix before the review')).toBeVisible();
  await button(page, 'Choose values').click();
  await choose(page, /Your YAML/, /In the YAML\s*12800/);
  await save(page);
  expect((await api.read(fleet)).document).toEqual({ ...fleet.document, limits: { cpu: 12800 } });
});

test('unreadable YAML that could hold a secret is not stored: the browser asks, and the next visit says so', async ({
  page,
  api,
}) => {
  await page.goto(editPath(await api.find('fleet', 'general')));
  await button(page, 'YAML').click();
  await typeAtEndOf(page, /^hetzner:/, '\n  apiKey: "typed-secret');
  await expect(page.getByText('This text would not survive a reload.')).toBeVisible();
  const asked: string[] = [];
  page.on('dialog', (dialog) => {
    asked.push(dialog.type());
    void dialog.accept();
  });
  await page.reload();
  expect(asked).toEqual(['beforeunload']);
  await expect(page.getByText('Unfinished YAML was not kept')).toBeVisible();
  expect(await storage(page)).not.toContain('typed-secret');
});

test('unreadable YAML of a kind without hidden values comes back with its draft', async ({ page, api }) => {
  await api.indexed();
  const [pool] = (await api.call('GET', 'resources?kind=nodepools.karpenter.sh')).items;
  const before = (await api.read(pool)).document;
  await page.goto(editPath(pool));
  await button(page, 'YAML').click();
  await typeAtEndOf(page, /^ {2}annotations:/, '');
  await page.keyboard.insertText('\n    owner: "web');
  await page.reload();
  await button(page, 'Resume draft').click();
  await typeAtEndOf(page, /owner: "web/, '"');
  await save(page);
  expect((await api.read(pool)).document).toEqual(setAt(before, '/metadata/annotations/owner', 'web'));
});

test('two tabs keep a draft each, and one cannot discard the other’s', async ({ page, context, api }) => {
  const path = editPath(await api.find('fleet', 'general'));
  await page.goto(path);
  await typeInto(cpuLimit(page), '200');
  await expect.poll(() => storage(page)).toContain('"cpu":200');
  const other = await context.newPage();
  await other.goto(path);
  await button(other, 'Discard draft').click();
  await typeInto(cpuLimit(other), '300');
  await expect.poll(() => storage(other)).toContain('"cpu":300');
  expect(await storage(other)).toContain('"cpu":200');
  await other.goto('about:blank');
  await page.reload();
  await expect(button(page, 'Resume draft')).toHaveCount(2);
});

test('of two people who replace one secret the later is asked, on saving and on bringing in changes', async ({
  page,
  api,
}) => {
  const fleet = await api.find('fleet', 'general');
  const key = field(page, '/hetzner/apiKey');
  const replaceTheirs = (letter: string) =>
    api.update(fleet, (document) => setAt(document, '/hetzner/apiKey', letter.repeat(64)));
  const writes = async () => (await api.call('GET', 'history?action=update')).items.length;
  const earlier = await writes();
  await page.clock.install();
  await page.goto(editPath(fleet));
  await button(key, 'Replace').click();
  await typeInto(key.locator('input'), 'm'.repeat(64));
  await replaceTheirs('a');
  await button(page, 'Review changes').click();
  await choose(page, /Someone else changed/, /Keep theirs.*Changed by local/);
  await expect(page.getByText('Nothing edited yet')).toBeVisible();
  await expect(button(page, 'Undo')).toBeDisabled();

  await typeInto(key.locator('input'), 'n'.repeat(64));
  await replaceTheirs('b');
  await page.clock.fastForward(20_000);
  await expect(page.getByRole('status').filter({ hasText: 'has changed since' })).toContainText(
    /key\s*Replaced/i,
  );
  await button(page, 'Bring in their changes').click();
  await choose(page, /Someone else changed the/, /Use mine/);
  await save(page);
  expect(await writes()).toBe(earlier + 3);
});
