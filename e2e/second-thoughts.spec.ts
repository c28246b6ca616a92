import { pasteInto, typeInto } from './support/controls.ts';
import { apply, button, field, review, save } from './support/editor.ts';
import { detailPath, editPath, expect, expectAccessible, test } from './support/fixtures.ts';
import { cpuLimit } from './support/pages.ts';

test('taking back a save that landed without an answer is not called "no changes"', async ({ page, api }) => {
  const fleet = await api.find('fleet', 'lost-reply');
  await page.goto(editPath(fleet));
  await typeInto(cpuLimit(page), '88');
  const dialog = await review(page);
  await apply(page);
  await expect(dialog).toContainText('The outcome is unknown');
  await button(dialog, 'Keep editing').click();

  await typeInto(cpuLimit(page), '16');
  await review(page);
  await expect(dialog).toContainText('The provider holds something else for CPU limit');
  await expect(dialog).not.toContainText('exactly this');
  await expectAccessible(page);
  await button(dialog, 'Bring in the newer version').click();
  await expect(cpuLimit(page)).toHaveValue('88');
});

test("a duplicate's draft resumes with the user data of its source", async ({ page, api }) => {
  const source = await api.read(await api.find('aws-vng', 'spark-workers'));
  await page.goto(detailPath(source));
  await page.getByRole('button', { name: /^More for/ }).click();
  await page.getByRole('menuitem', { name: 'Duplicate' }).click();
  await page.getByRole('navigation', { name: 'Sections' }).getByText('Image and start-up').click();
  await expect(
    page.getByRole('radiogroup', { name: 'Machine image' }).getByRole('radio', { name: 'Not set' }),
  ).toBeChecked();
  await page.getByRole('navigation', { name: 'Sections' }).getByRole('button').first().click();
  await typeInto(field(page, '/name').getByRole('textbox'), 'spark-two');
  await page.reload();

  await button(page, 'Draft waiting').click();
  const offer = page.getByRole('status').filter({ hasText: 'Unsaved edits from' });
  await expect(offer).toBeInViewport();
  await expect(offer).toContainText(': Name.');
  await expect(offer).not.toContainText('not kept');
  await button(offer, 'Resume draft').click();
  await save(page);
  const copy = await api.read(await api.find('aws-vng', 'spark-two'));
  expect(copy.document).toEqual({ ...source.document, name: 'spark-two' });

  await page.goBack();
  await expect(page).toHaveURL(detailPath(source));
});

test("an import's draft names all that it changes, and still warns of what was not read", async ({
  page,
  api,
}) => {
  const group = await api.find('aws-vng', 'kafka');
  await page.goto(`/import?over=${encodeURIComponent(detailPath(group).replace('/resources/', ''))}`);
  await pasteInto(
    page.getByRole('textbox').first(),
    'resource "spotinst_ocean_aws_launch_spec" "kafka" {\nname = "kafka"\nrestrict_scale_down = false\nroot_volume_size = var.disk\n}\n',
  );
  await page.getByRole('button', { name: /^Open/ }).click();
  await expect(button(page, 'Review changes')).toBeVisible();
  await page.reload();

  const offer = page.getByRole('status').filter({ hasText: 'Unsaved edits from' });
  await expect(offer).toContainText('Remove only empty nodes');
  await button(offer, 'Resume draft').click();
  await expect(await review(page)).toContainText(/Not carried over as it was.*Root volume size/);
});
