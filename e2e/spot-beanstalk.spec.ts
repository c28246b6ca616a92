import {
  chooseSide,
  confirmAction,
  edited,
  openAction,
  openDelete,
  pick,
  press,
  shownRequest,
  toggleOption,
  typeAt,
  typeInto,
  typeParts,
} from './support/controls.ts';
import { apply, confirmDelete, field, goToField, review, save } from './support/editor.ts';
import { createPath, detailPath, editPath, expect, expectAccessible, test } from './support/fixtures.ts';
import { definition } from './support/pages.ts';

const KIND = 'beanstalk-group';
const UPDATES = '/thirdPartiesIntegration/elasticBeanstalk/managedActions/platformUpdate';
const TASKS = '/scheduling/tasks';

test("a group is an environment's import with the user's fields laid over it", async ({ page, api }) => {
  await page.goto(createPath(await api.find(KIND, 'billing-portal')));
  await toggleOption(page.getByRole('combobox', { name: 'Region' }), 'Ireland', /eu-west-1/);
  await typeInto(page.getByRole('textbox', { name: 'Environment name' }), 'partner-api');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Load draft' }).click();

  await typeAt(page, '/capacity/maximum', '6');
  await pick(page, '/compute/instanceTypes/spot', 'm7i.large', /^m7i\.large/);
  const dialog = await review(page);
  await expect(dialog).toContainText('Spot takes over the live environment');
  await expect(dialog.getByRole('button', { name: 'Apply' })).toBeDisabled();
  await apply(page);
  await expect(dialog).toBeHidden();

  const created = await api.read(await api.find(KIND, 'partner-api'));
  expect(created.document).toMatchObject({
    capacity: { minimum: 1, target: 2, maximum: 6 },
    compute: { instanceTypes: { spot: ['m5.large', 'm5a.large', 'm6i.large', 'm7i.large'] } },
  });
  // The import's Jenkins token never reached the browser, and is in the group all the same.
  expect(created.secrets).toMatchObject({
    '/thirdPartiesIntegration/jenkins/connectionMethod/jnlp/token': true,
  });
});

test("a task shows only its type's fields, and its schedule in words", async ({ page, api }) => {
  const group = await api.read(await api.find(KIND, 'billing-portal'));
  await page.clock.setFixedTime('2030-01-04T12:00:00Z');
  await page.goto(editPath(group));
  const first = await goToField(page, `${TASKS}/0`);
  await expect(first).toContainText('At 06:00, Monday through Friday (UTC)');
  await expect(first).toContainText(/Next: Mon,? 7 Jan,? 06:00/);

  await press(page, TASKS, 'Add task');
  await pick(page, `${TASKS}/2/taskType`, 'Roll', /^Roll/);
  const task = field(page, `${TASKS}/2`);
  await expect(task.getByLabel('New target')).toHaveCount(0);
  await chooseSide(task, 'Repeats by', 'Cron schedule');
  await typeAt(page, `${TASKS}/2/cronExpression`, '30 3 * * 0');
  await typeAt(page, `${TASKS}/2/batchSizePercentage`, '50');
  await goToField(page, `${UPDATES}/timeWindow`);
  await page.getByLabel('From day').selectOption('Saturday');
  await typeParts(page.getByLabel('From time'), '1150PM');
  await expectAccessible(page);
  await save(page);

  expect((await api.read(group)).document).toEqual(
    edited(group, {
      [`${TASKS}/2`]: { taskType: 'roll', cronExpression: '30 3 * * 0', batchSizePercentage: 50 },
      [`${UPDATES}/timeWindow`]: 'Sat:23:50-Sun:04:00',
    }),
  );
  await expect(definition(page)).toContainText('At 03:30, only on Sunday (UTC)');
});

test('maintenance is started and finished, and says which step replaces instances', async ({ page, api }) => {
  await page.goto(detailPath(await api.find(KIND, 'billing-portal')));
  await page.getByRole('button', { name: 'Actions' }).click();
  await expect(page.getByRole('menuitem', { name: 'Finish maintenance' })).toContainText(
    'not in maintenance',
  );
  await page.keyboard.press('Escape');

  const start = await openAction(page, 'Start maintenance');
  await expect(start).toContainText('Starting replaces no instances');
  await confirmAction(start, 'Start maintenance');
  await expect(page.getByText('then finish maintenance')).toBeVisible();

  const finish = await openAction(page, 'Finish maintenance');
  await expect(finish).toContainText('Replaces 4 of 4 nodes');
  await expect(finish.getByRole('button', { name: 'Finish maintenance' })).toBeDisabled();
  await confirmAction(finish, 'Finish maintenance');
  await expect(page.getByText('then finish maintenance')).toBeHidden();
});

test('a re-import needs an acknowledgement, since its effect is unknown', async ({ page, api }) => {
  await page.goto(detailPath(await api.find(KIND, 'billing-portal')));
  const dialog = await openAction(page, 'Re-import');
  await expect(dialog.getByRole('checkbox', { name: /is unknown/ })).toBeVisible();
  await confirmAction(dialog, 'Re-import');
  await expect(page.getByText("Spot has read the environment's settings again.")).toBeVisible();
});

test('a delete hands back to the Auto Scaling group unless that is turned off', async ({ page, api }) => {
  const group = await api.find(KIND, 'billing-portal');
  await page.goto(detailPath(group));
  const dialog = await openDelete(page);
  await expect(dialog).toContainText("The environment's Auto Scaling group takes over again.");
  await dialog.getByRole('checkbox', { name: 'Hand back to the Auto Scaling group' }).uncheck();
  await expect(dialog).toContainText('Nothing takes their place.');
  expect((await shownRequest(dialog)).body).toEqual({ beanstalk: { rollbackToAsg: false } });
  await confirmDelete(page, group.name);
  await expect(api.read(group)).rejects.toThrow('404');
});
