import { edited, pick, typeAt } from './support/controls.ts';
import { apply, field, review, save } from './support/editor.ts';
import { editPath, expect, expectAccessible, test } from './support/fixtures.ts';

const TASKS = '/scheduling/tasks';

test('a Beanstalk task is checked as it is typed, and loses its old settings with its type', async ({
  page,
  api,
}) => {
  const group = await api.read(await api.find('beanstalk-group', 'billing-portal'));
  await page.goto(editPath(group));
  await typeAt(page, `${TASKS}/0/cronExpression`, '99 99 * * *');
  await typeAt(page, `${TASKS}/0/scaleTargetCapacity`, '12');
  await page.keyboard.press('Tab');
  await expect(field(page, `${TASKS}/0/cronExpression`)).toContainText('The minute must be from 0 to 59.');
  await expect(field(page, TASKS)).toContainText("A task sets a target above the group's maximum.");

  await typeAt(page, `${TASKS}/0/cronExpression`, '0 7 * * *');
  await pick(page, `${TASKS}/0/taskType`, 'Back up', /^Back up/);
  await page.getByRole('button', { name: 'Review changes' }).click();
  await expect(field(page, TASKS)).toContainText('A task still has settings of its old type.');
  await expect(page.getByRole('dialog', { name: /^Review/ })).toBeHidden();
  for (const name of ['scaleMinCapacity', 'scaleTargetCapacity'])
    await typeAt(page, `${TASKS}/0/${name}`, '');
  await save(page);
  expect((await api.read(group)).document).toEqual(
    edited(group, {
      [`${TASKS}/0`]: { taskType: 'backup_ami', isEnabled: true, cronExpression: '0 7 * * *' },
    }),
  );
});

test('after a mixed save, the page names the changes that wait for a roll', async ({ page, api }) => {
  await page.goto(editPath(await api.find('aks-vng', 'storefront')));
  await typeAt(page, '/nodeCountLimits/minCount', '1');
  await typeAt(page, '/strategy/spotPercentage', '40');
  await typeAt(page, '/nodePoolProperties/osDiskSizeGB', '256');
  await typeAt(page, '/nodePoolProperties/maxPodsPerNode', '60');
  await expect(await review(page)).toContainText('Ocean may drain the nodes that only the old minimum kept.');
  await apply(page);

  await expect(page.getByText('Running nodes do not have these changes yet')).toBeVisible();
  const waiting = page.getByText('Waiting for a roll:');
  await expect(waiting).toContainText(/disk size/i);
  await expect(waiting).toContainText(/pods/i);
  await expect(waiting).not.toContainText(/Minimum nodes|Spot share/);
  await expect(page.getByRole('button', { name: 'Roll nodes' })).toBeVisible();
  await expectAccessible(page);
});
