import { openDelete, typeAt } from './support/controls.ts';
import { button, review, save } from './support/editor.ts';
import { detailPath, editPath, expect, test } from './support/fixtures.ts';

test("a review names the connection and cluster, and repeats the owner's notice", async ({ page, api }) => {
  const pool = await api.find('nodepools.karpenter.sh', 'checkout');
  const [owner] = pool.notices;
  expect(owner!.title).toContain('Argo CD');
  await page.goto(editPath(pool));
  await typeAt(page, '/spec/weight', '17');
  await expect(await review(page)).toContainText(owner!.message);

  const fleet = await api.find('fleet', 'general');
  await page.goto(detailPath(fleet));
  const dialog = await openDelete(page);
  await expect(dialog.getByRole('definition')).toHaveText([fleet.cluster, fleet.connection]);
});

test('a group that is restored under a new id is linked from its old page, and is restored once', async ({
  page,
  context,
  api,
}) => {
  const group = await api.find('aws-vng', 'kafka');
  await api.remove(group);
  const other = await context.newPage();
  for (const tab of [other, page]) {
    await tab.goto(detailPath(group));
    await tab.getByRole('link', { name: 'Restore', exact: true }).click();
  }
  await save(page);
  const restored = await api.find('aws-vng', 'kafka');
  expect(restored.id).not.toBe(group.id);

  const refused = await review(other);
  await expect(refused).toContainText('has restored it already');
  await expect(button(refused, 'Apply')).toBeDisabled();

  await page.goto(detailPath(group));
  await expect(page.getByRole('link', { name: 'Go to kafka' })).toHaveAttribute('href', detailPath(restored));
  await expect(page.getByRole('link', { name: /^Restore/ })).toHaveCount(0);
});
