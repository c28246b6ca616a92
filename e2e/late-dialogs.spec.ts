import { button, review } from './support/editor.ts';
import { editPath, expect, test } from './support/fixtures.ts';
import { cpuLimit } from './support/pages.ts';

/** Keeps a file from the page until the returned function is called. */
async function holdBack(page, url: string) {
  let arrive;
  const arrived = new Promise((resolve) => (arrive = resolve));
  await page.route(url, (route) => arrived.then(() => route.continue()));
  return arrive;
}

test('a review does not open on a draft that was edited while it loaded', async ({ page, api }) => {
  const arrive = await holdBack(page, '**/ReviewDialog-*.js');
  await page.goto(editPath(await api.find('fleet', 'general')));
  await page.getByRole('radio', { name: 'Cost' }).click();
  await button(page, 'Review changes').click();
  await cpuLimit(page).click();
  await page.keyboard.press('End');
  await page.keyboard.type('0');
  const loaded = page.waitForResponse('**/ReviewDialog-*.js');
  arrive();
  await loaded;
  await expect(await review(page)).toContainText('1280');
});

test('a review does not open on a draft that was edited before a busy browser drew it', async ({
  page,
  api,
}) => {
  await page.goto(editPath(await api.find('fleet', 'general')));
  await page.getByRole('radio', { name: 'Cost' }).click();
  await button(await review(page), 'Keep editing').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await cpuLimit(page).click();
  await page.keyboard.press('End');

  // A busy browser takes the next key before React's own task. Awaiting only promises gives that order each time.
  await button(page, 'Review changes').evaluate(async (opener: HTMLElement) => {
    opener.click();
    for (let turn = 0; turn < 1000; turn++) await Promise.resolve();
    document.execCommand('insertText', false, '0');
  });

  await expect(cpuLimit(page)).toHaveValue('1280');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(await review(page)).toContainText('1280');
});

test('an export holds what was typed while it loaded', async ({ page, api }) => {
  const arrive = await holdBack(page, '**/ExportDialog-*.js');
  await page.goto(editPath(await api.find('fleet', 'general')));
  // The count of machines is the last thing that redraws the editor by itself.
  await page.getByText(/^\d+ machine types$/).waitFor({ state: 'attached' });
  await button(page, 'Export').click();
  await cpuLimit(page).click();
  await page.keyboard.press('End');
  await page.keyboard.type('0');
  const asked = page.waitForRequest('**/export');
  arrive();
  expect((await asked).postDataJSON().draft.limits).toEqual({ cpu: 1280 });
  await expect(page.getByRole('dialog')).toContainText('cpu: 1280');
});
