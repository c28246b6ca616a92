import { choose, edited, pick, typeInto } from './support/controls.ts';
import { apply, confirmDelete, field, goToField, review, save } from './support/editor.ts';
import { createPath, detailPath, editPath, expect, expectAccessible, test } from './support/fixtures.ts';

async function retype(editor, text: string) {
  await editor.press('ControlOrMeta+a');
  await editor.press('Backspace');
  await editor.page().keyboard.insertText(text);
}

const openMenu = (page) => page.getByRole('button', { name: /^More for/ }).click();

test('a template changes only in what was edited, and keeps three states apart', async ({ page, api }) => {
  const template = await api.find('node-template', 'spot-workers');
  const largeDisks = await api.find('node-configuration', 'large-disks');
  await page.goto(editPath(template));

  await pick(page, '/configurationId', 'large', /large-disks/);
  await pick(page, '/constraints/instanceFamilies/include', 'c8g', /^c8g\b/);
  await pick(page, '/constraints/azs', '1b', /eu-central-1b/);
  await choose(page, '/constraints/storageOptimized', 'Not set');
  await choose(page, '/constraints/bareMetal', 'None of these');
  await expectAccessible(page);

  const dialog = await review(page);
  await expect(dialog).toContainText('new nodes only');
  await expect(dialog).toContainText('large-disks');
  await apply(page);
  await expect(page).toHaveURL(detailPath(template));

  const { storageOptimized, ...kept } = template.document.constraints;
  expect(storageOptimized).toBe(false);
  expect((await api.read(template)).document).toEqual({
    ...template.document,
    configurationId: largeDisks.id,
    constraints: {
      ...kept,
      instanceFamilies: { include: ['c6a', 'c7g', 'm6a', 'm7g', 'c8g'], exclude: [] },
      azs: ['eu-central-1b'],
      bareMetal: false,
    },
  });
});

test('a template is created under a free name, and deleted', async ({ page, api }) => {
  await page.goto(createPath(await api.find('node-template', 'spot-workers')));
  const name = field(page, '/name').getByRole('textbox');
  await typeInto(name, 'spot-workers');
  await choose(page, '/constraints/spot', 'On');
  await page.getByRole('button', { name: 'Review changes' }).click();
  await expect(page.getByText('already has a node template named').first()).toBeVisible();

  await page.keyboard.press('Escape');
  await typeInto(name, 'team a/ci');
  await save(page);
  await expect(page.getByRole('heading', { name: 'team a/ci' })).toBeVisible();
  const created = await api.find('node-template', 'team a/ci');
  expect(created.document.constraints).toMatchObject({ spot: true });

  await openMenu(page);
  await page.getByRole('menuitem', { name: /^Delete/ }).click();
  await confirmDelete(page, 'team a/ci');
  await expect(api.read(created)).rejects.toThrow('404');
});

test("a configuration is edited with its cluster's block, suggestions and editors", async ({ page, api }) => {
  const configuration = await api.read(await api.find('node-configuration', 'large-disks'));
  await page.goto(editPath(configuration));
  await expect(field(page, '/eks/instanceProfileArn')).toBeVisible();
  await expect(page.getByText(/\b(GKE|AKS)\b/)).toHaveCount(0);

  await pick(page, '/eks/securityGroups', 'databases', /shop-databases/);
  const script = (await goToField(page, '/initScript')).getByRole('textbox');
  await expect(script).toContainText('vm.max_map_count');
  await retype(script, 'echo "grüß dich"');
  await retype((await goToField(page, '/kubeletConfig')).getByRole('textbox'), '{"maxPods": 80}');
  await typeInto((await goToField(page, '/drainTimeoutSec')).getByRole('textbox'), '0');
  await expectAccessible(page);
  await save(page);

  expect((await api.read(configuration)).document).toEqual(
    edited(configuration, {
      '/initScript': Buffer.from('echo "grüß dich"').toString('base64'),
      '/kubeletConfig': { maxPods: 80 },
      '/drainTimeoutSec': 0,
      '/eks/securityGroups': [...configuration.document.eks.securityGroups, 'sg-07d2b95e1c34f8a61'],
    }),
  );
});

test('a configuration is made the default, and then says why it cannot be deleted', async ({ page, api }) => {
  await page.goto(detailPath(await api.find('node-configuration', 'bottlerocket')));
  await page.getByRole('button', { name: 'Actions' }).click();
  await page.getByRole('menuitem', { name: 'Make default' }).click();
  const dialog = page.getByRole('dialog', { name: /Make default/ });
  await expect(dialog).toContainText('will use this one');
  await dialog.getByRole('button', { name: 'Make default' }).click();
  await expect(page.getByText('bottlerocket is now the default')).toBeVisible();

  await openMenu(page);
  const remove = page.getByRole('menuitem', { name: /^Delete/ });
  await expect(remove).toBeDisabled();
  await expect(remove).toContainText('Make another configuration the default first');
});
