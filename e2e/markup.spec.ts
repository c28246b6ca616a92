import { addressPath } from '#core/address.ts';
import { typeInto } from './support/controls.ts';
import { field, review } from './support/editor.ts';
import { detailPath, editPath, expect, test } from './support/fixtures.ts';
import { definition, title } from './support/pages.ts';

const marked = (what) => `<b data-planted>../${what}</b>`;

test('markup and path separators in a name, a value, a note and a message stay text', async ({
  page,
  api,
}) => {
  const { connection, kind, parent, document } = await api.find('node-configuration', 'default');
  const place = `resources/${addressPath({ connection, kind, parent })}`;
  const [name, value, note] = ['name', 'value', 'note'].map(marked);
  const created = await api.call('POST', place, {
    draft: { ...document, name, tags: { team: value } },
    note,
  });
  async function expectAsText(within, text) {
    await expect(within).toContainText(text);
    await expect(page.locator('[data-planted]')).toHaveCount(0);
  }
  const main = page.getByRole('main');

  await page.goto('/resources?q=planted');
  await expectAsText(main, name);
  await main.getByRole('link', { name }).click();
  await expect(title(page, name)).toBeVisible();
  await expectAsText(definition(page), value);

  await page.goto(`${detailPath(created)}?tab=history`);
  await expectAsText(page.getByRole('list', { name: 'History' }), note);

  await page.goto(`${editPath(created)}#/tags/team`);
  await typeInto(field(page, '/tags/team').getByRole('textbox'), 'web');
  await expectAsText(await review(page), value);

  const reader = await page.context().newPage();
  await reader.goto(detailPath({ ...created, kind: 'node-template', id: marked('absent') }));
  await expect(reader.getByRole('main')).toContainText(marked('absent'));
  await expect(reader.locator('[data-planted]')).toHaveCount(0);
});
