import type { Rule } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import { block, choice, flag, impact, integer, list, text } from '../../../kit/schema.ts';
import { cron, percent, seconds } from '../common.ts';
import { is, neededWhen, ordered } from '../rules.ts';

const forTypes = (types: string[], field: Schema): Schema => ({
  ...field,
  'x-ui': { ...field['x-ui'], showWhen: { field: 'taskType', is: types } },
});

const count = (type: string, title: string): Schema => forTypes([type], integer(title, '', { minimum: 0 }));

const needs = (types: string[], field: string): ReturnType<typeof neededWhen> =>
  neededWhen(types.map((type) => `(${is('taskType', type)})`).join(' || '), field, 'This task needs it.');

const BY_COUNT = ['scaleUp', 'scaleDown'];
const BY_SHARE = ['percentageScaleUp', 'percentageScaleDown'];

// Names and types follow spotinst-sdk-go; the OpenAPI file misspells two of these fields and lacks three.
const settings = {
  scaleMinCapacity: count('scale', 'New minimum'),
  scaleTargetCapacity: count('scale', 'New target'),
  scaleMaxCapacity: count('scale', 'New maximum'),
  adjustment: forTypes(BY_COUNT, integer('Instances', '', { minimum: 1 })),
  adjustmentPercentage: forTypes(BY_SHARE, integer('Percentage', '', { minimum: 1, ui: { unit: '%' } })),
  batchSizePercentage: forTypes(['roll'], percent('Batch size', '', { minimum: 1 })),
  gracePeriod: forTypes(['roll'], seconds('Grace period', 'How long a new instance has to become healthy.')),
  minCapacity: count('statefulUpdateCapacity', 'New minimum'),
  targetCapacity: count('statefulUpdateCapacity', 'New target'),
  maxCapacity: count('statefulUpdateCapacity', 'New maximum'),
};

/** A setting that a change of type left behind stays in view, and says why it should go. */
const leftOvers = Object.entries(settings).map(([name, field]): Rule => ({
  rule: `!has(self.${name}) || !has(self.taskType) || self.taskType in ${JSON.stringify(field['x-ui']?.showWhen?.is)}`,
  message: 'This type of task does not use it. Clear it.',
  fieldPath: `.${name}`,
  severity: 'warning',
}));

const task = block(
  'Task',
  '',
  {
    taskType: choice('Task', '', [
      { value: 'scale', label: 'Set the capacity' },
      { value: 'scaleUp', label: 'Add instances' },
      { value: 'scaleDown', label: 'Remove instances' },
      { value: 'percentageScaleUp', label: 'Grow by a percentage' },
      { value: 'percentageScaleDown', label: 'Shrink by a percentage' },
      { value: 'roll', label: 'Roll', description: 'Replaces every instance.' },
      { value: 'backup_ami', label: 'Back up to an AMI' },
      { value: 'statefulUpdateCapacity', label: 'Set the capacity of a stateful group' },
      {
        value: 'statefulRecycle',
        label: 'Recycle a stateful group',
        description: 'Replaces every instance.',
      },
    ]),
    isEnabled: flag('Enabled'),
    ...settings,
    cronExpression: cron('Cron schedule'),
    frequency: choice('Frequency', '', { hourly: 'Hourly', daily: 'Daily', weekly: 'Weekly' }),
    startTime: text('Start time', 'In UTC. With no schedule, the task runs once and is then removed.', {
      'x-advice': { format: 'date-time' },
      ui: { placeholder: 'YYYY-MM-DDThh:mm:ssZ' },
    }),
  },
  {
    ui: { choices: [{ title: 'Repeats by', among: ['cronExpression', 'frequency'] }] },
    required: ['taskType'],
    'x-kubernetes-validations': [
      {
        rule: 'has(self.cronExpression) || has(self.frequency) || has(self.startTime)',
        message: 'Give a schedule, a frequency or a start time.',
        fieldPath: '.cronExpression',
      },
      needs(['roll'], 'batchSizePercentage'),
      needs(BY_COUNT, 'adjustment'),
      needs(BY_SHARE, 'adjustmentPercentage'),
      ...leftOvers,
      ordered('scaleMinCapacity', 'scaleMaxCapacity'),
      ordered('minCapacity', 'maxCapacity'),
    ],
  },
);

export const scheduledTasks = list('Scheduled tasks', 'Times are in UTC.', task, {
  ui: { itemName: 'task' },
  ...impact('running-nodes', {
    when: 'extended',
    otherwise: 'none',
    note: 'Nothing happens now. When it runs, a task can add, remove or replace instances.',
    partial: true,
  }),
});
