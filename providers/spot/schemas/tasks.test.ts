import { expect, it } from 'vitest';
import { setAt } from '#core/pointer.ts';
import { celRules } from '#core/validation/cel/rules.ts';
import { createValidator } from '#core/validation/validate.ts';
import { BILLING, edited, open, SPARK } from '../testing/harness.ts';

const TASKS = '/scheduling/tasks';
const TASK = `${TASKS}/0`;

/** `isFile`: with no earlier version, as `fleetform validate` sees it. */
async function issuesAfter(edits, { group = BILLING, isFile = false } = {}) {
  const { kind, read } = await open(group);
  const [{ schema }, { document }] = [await kind.describe(), await read()];
  const issues = createValidator(schema, celRules)(edited(document, edits), isFile ? {} : { base: document });
  return issues.map(({ severity, path }) => `${severity} ${path}`);
}

it.each([
  ['99 99 * * *', 'error'],
  ['0 24 * * *', 'error'],
  ['0 6 * *', 'error'],
  ['every day', 'error'],
  ['0 6 L * *', 'warning'],
  ['0 0 12 1/1 * ? *', 'warning'],
  ['0 6 * * sat-sun', 'warning'],
  ['*/15 6-18 * jan,JUL 7', undefined],
])('the schedule %s gives: %s', async (expression, severity) => {
  const path = `${TASK}/cronExpression`;
  for (const how of [{}, { isFile: true }, { group: SPARK }])
    expect(await issuesAfter({ [path]: expression }, how)).toEqual(severity ? [`${severity} ${path}`] : []);
});

it.each([
  [{ scaleTargetCapacity: 6, scaleMaxCapacity: 5 }, [`warning ${TASK}/scaleTargetCapacity`]],
  [{ scaleTargetCapacity: 3, scaleMinCapacity: 4 }, [`warning ${TASK}/scaleMinCapacity`]],
  [{ scaleTargetCapacity: 9 }, [`warning ${TASKS}`]],
  [{ scaleTargetCapacity: 1 }, [`warning ${TASKS}`]],
  [{ scaleTargetCapacity: 9, scaleMaxCapacity: 9 }, []],
  [{ scaleTargetCapacity: 0, scaleMinCapacity: 0 }, []],
  [
    { taskType: 'statefulUpdateCapacity', targetCapacity: 6, maxCapacity: 5 },
    [`warning ${TASK}/targetCapacity`],
  ],
])('in a group of 2 to 8, a task with %j gives %j', async (settings, expected) => {
  const edits = { [TASK]: { taskType: 'scale', frequency: 'daily', ...settings } };
  expect(await issuesAfter(edits)).toEqual(expected);
  expect(await issuesAfter(edits, { isFile: true })).toEqual(expected);
});

it("a change of type must clear the old type's fields, and a file that has them is warned", async () => {
  const edits = { [`${TASK}/taskType`]: 'backup_ami' };
  const paths = [`${TASK}/scaleMinCapacity`, `${TASK}/scaleTargetCapacity`];
  expect(await issuesAfter(edits)).toEqual([...paths.map((path) => `warning ${path}`), `error ${TASKS}`]);
  expect(await issuesAfter(edits, { isFile: true })).toEqual(paths.map((path) => `warning ${path}`));
  expect(await issuesAfter({ ...edits, [paths[0]]: undefined, [paths[1]]: undefined })).toEqual([]);
});

it('a second group for one environment is warned of, by the name of the first', async () => {
  const { kind, read } = await open(BILLING);
  const { issues } = await kind.prepareCreate('-', setAt((await read()).document, '/name', 'copy'), {});
  expect(issues).toContainEqual({
    path: '/thirdPartiesIntegration/elasticBeanstalk/environmentId',
    message: expect.stringContaining('"billing-portal" (sig-be4a5701) already runs this environment'),
    severity: 'warning',
  });
});
