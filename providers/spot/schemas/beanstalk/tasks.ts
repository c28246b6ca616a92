import type { Option, Rule } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import { block, choice, flag, impact, integer, list, text } from '../../../kit/schema.ts';
import { percent, seconds } from '../common.ts';
import { cron } from '../cron.ts';
import { has, is, neededWhen, ordered } from '../rules.ts';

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

const OWNERS = Object.entries(settings).map(([name, field]) => ({
  name,
  types: JSON.stringify(field['x-ui']?.showWhen?.is),
}));

/** Another type's setting stays in view, and says why it should go. */
const leftOvers = OWNERS.map(({ name, types }): Rule => ({
  rule: `!has(self.${name}) || !has(self.taskType) || self.taskType in ${types}`,
  message: 'This type of task does not use it. Clear it.',
  fieldPath: `.${name}`,
  severity: 'warning',
}));

/** An edit may not leave one behind. Tasks have no key, so the old task is known by the value that it had. */
const leftBehind = OWNERS.map(({ name, types }): Rule => {
  const had = (type: string): string =>
    `oldSelf.exists(old, has(old.${name}) && old.${name} == task.${name} && has(old.taskType) && old.taskType ${type})`;
  const isStray = `has(task.${name}) && has(task.taskType) && !(task.taskType in ${types})`;
  return {
    rule: `!self.exists(task, ${isStray} && ${had(`in ${types}`)} && !${had('== task.taskType')})`,
    message: 'A task still has settings of its old type. Clear those that are marked.',
  };
});

/** The names of the minimum, target and maximum in each type of task that sets a capacity. */
const CAPACITIES = [
  ['scaleMinCapacity', 'scaleTargetCapacity', 'scaleMaxCapacity'],
  ['minCapacity', 'targetCapacity', 'maxCapacity'],
] as const;

const capacityOrder = CAPACITIES.flatMap(([minimum, target, maximum]): Rule[] => [
  ordered(minimum, maximum),
  ordered(target, maximum),
  { ...ordered(minimum, target), message: 'This is above the new target.' },
]);

/** For the whole group. Another task may have moved the group's bound by then, so these only warn. */
export const TASKS_WITHIN_CAPACITY = CAPACITIES.flatMap(([minimum, target, maximum]) =>
  [
    { own: maximum, bound: 'maximum', within: '<=', beyond: 'above' },
    { own: minimum, bound: 'minimum', within: '>=', beyond: 'below' },
  ].map(({ own, bound, within, beyond }): Rule => ({
    rule: `!${has('scheduling.tasks')} || !${has(`capacity.${bound}`)} || self.scheduling.tasks.all(task, !has(task.${target}) || has(task.${own}) || task.${target} ${within} self.capacity.${bound})`,
    message: `A task sets a target ${beyond} the group's ${bound}. Give that task a new ${bound} too.`,
    fieldPath: '.scheduling.tasks',
    severity: 'warning',
  })),
);

const task = (moreTypes: Option[]): Schema =>
  block(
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
        ...moreTypes,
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
        ...capacityOrder,
      ],
    },
  );

export const scheduledTasks = (moreTypes: Option[] = []): Schema =>
  list('Scheduled tasks', 'Times are in UTC.', task(moreTypes), {
    ui: { itemName: 'task' },
    'x-kubernetes-validations': leftBehind,
    ...impact('running-nodes', {
      when: 'extended',
      otherwise: 'none',
      note: 'Nothing happens now. When it runs, a task can add, remove or replace instances.',
      evicts: true,
      partial: true,
    }),
  });
