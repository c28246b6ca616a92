import { POOLS } from '#providers/kubernetes/testing/adapter.ts';
import { edited, pick, press, typeAt, typeInto } from './support/controls.ts';
import { apply, field, goToField, review } from './support/editor.ts';
import { editPath, expect, test } from './support/fixtures.ts';

const SCHEDULE = '/spec/disruption/budgets/1/schedule';

test('a schedule that Karpenter cannot read is flagged, and moving a freeze is acknowledged', async ({
  page,
  api,
}) => {
  const pool = await api.read(await api.find(POOLS, 'inference'));
  await page.goto(editPath(pool));
  await typeAt(page, '/spec/template/spec/nodeClassRef/name', 'gup');
  await page.keyboard.press('Tab');
  await expect(page.getByText('The cluster has no EC2NodeClass of this name')).toBeVisible();
  await typeAt(page, '/spec/template/spec/nodeClassRef/name', 'gpu');
  await page.keyboard.press('Tab');

  await typeAt(page, SCHEDULE, '0 7 * * 7');
  await expect(field(page, SCHEDULE)).toContainText('The weekday must be from 0 to 6');
  await expect(field(page, SCHEDULE)).toContainText('Not a valid schedule.');
  await expect(field(page, SCHEDULE)).not.toContainText('Next:');

  await typeAt(page, SCHEDULE, '0 7 * * 0');
  await expect(field(page, SCHEDULE)).toContainText('only on Sunday');
  const dialog = await review(page);
  await expect(dialog).toContainText('Can evict pods from up to 2 nodes');
  await expect(dialog.getByRole('button', { name: 'Apply' })).toBeDisabled();
  await apply(page);
  await expect(dialog).toBeHidden();
  expect((await api.read(pool)).document).toEqual(edited(pool, { [SCHEDULE]: '0 7 * * 0' }));
});

test('a repeated taint and a memory limit in bytes are flagged while typing', async ({ page, api }) => {
  const TAINTS = '/spec/template/spec/startupTaints';
  await page.goto(editPath(await api.find(POOLS, 'inference')));
  await press(page, TAINTS, 'Add taint');
  await typeAt(page, `${TAINTS}/0/key`, 'example.com/workload');
  await pick(page, `${TAINTS}/0/effect`, 'NoSchedule', /^NoSchedule/);
  await expect(field(page, `${TAINTS}/0`)).toContainText('Another taint or startup taint has this key');

  await page.goto(editPath(await api.find(POOLS, 'general')));
  const memory = await goToField(page, '/spec/limits/memory');
  await typeInto(memory.getByRole('textbox').last(), '800');
  await expect(memory).toContainText('No node fits in so little memory');
  await expect(await review(page)).toContainText('No node fits in so little memory');
});
