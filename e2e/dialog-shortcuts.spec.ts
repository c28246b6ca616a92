import { apply, button, review } from './support/editor.ts';
import { editPath, expect, test } from './support/fixtures.ts';
import { cpuLimit, title } from './support/pages.ts';

const UNDO_AND_REDO = ['ControlOrMeta+z', 'ControlOrMeta+Shift+z', 'ControlOrMeta+y'];

test('no undo, the form’s or the browser’s own, reaches the form behind a dialog', async ({ page, api }) => {
  const fleet = await api.find('fleet', 'general');
  await page.goto(editPath(fleet));
  await cpuLimit(page).click();
  await page.keyboard.press('End');
  await page.keyboard.type('0');
  const dialog = page.getByRole('dialog');
  async function expectNoUndo() {
    for (const keys of UNDO_AND_REDO) {
      await page.keyboard.press(keys);
      await expect(cpuLimit(page)).toHaveValue('1280');
      await expect(dialog.locator(':focus')).toHaveCount(1);
    }
  }

  for (const opener of [button(page, 'Export'), page.getByRole('link', { name: 'Cancel' })]) {
    await opener.click();
    await expect(dialog).toBeVisible();
    await expectNoUndo();
    await page.keyboard.press('Escape');
    await expect(dialog).toBeHidden();
  }

  await review(page);
  await expectNoUndo();
  const note = dialog.getByRole('textbox', { name: /note/i });
  await note.click();
  await page.keyboard.type('x');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(note).toHaveValue('');
  await expectNoUndo();
  await apply(page);
  await expect(title(page, 'general')).toBeVisible();
  expect((await api.read(fleet)).document.limits).toEqual({ cpu: 1280 });
});

test('the palette does not open over a dialog', async ({ page, api }) => {
  await page.goto(editPath(await api.find('fleet', 'general')));
  const palette = page.getByRole('dialog', { name: 'Command palette' });
  await cpuLimit(page).click();
  await page.keyboard.press('ControlOrMeta+k');
  await expect(palette).toBeVisible();
  await page.keyboard.press('Escape');

  const dialog = await review(page);
  await page.keyboard.press('ControlOrMeta+k');
  await button(dialog, 'Keep editing').click({ timeout: 5000 });
  await expect(page.getByRole('dialog')).toHaveCount(0);
});
