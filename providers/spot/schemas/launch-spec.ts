// What the AWS, GKE and ECS groups, which Spot's API calls launch specs, have in common.
import type { Schema } from '#core/schema/types.ts';
import { labelKey, labelValue } from '../../kit/kubernetes-syntax.ts';
import { block, choice, decimal, flag, integer, keyedBy, list, set, text } from '../../kit/schema.ts';
import { inline, pair } from './common.ts';
import { cron } from './cron.ts';
import { mayEvict, paceLimit } from './effects.ts';
import { disjoint, ordered } from './rules.ts';

// spotinst/openapi, api/services/ocean/aws/schemas/oceanClusterLaunchSpec.yaml
export const RESERVED_LABELS = [
  'kubernetes.io/hostname',
  'kubernetes.io/os',
  'kubernetes.io/arch',
  'beta.kubernetes.io/os',
  'beta.kubernetes.io/arch',
  'beta.kubernetes.io/instance-type',
  'node.kubernetes.io/instance-type',
  'topology.kubernetes.io/zone',
  'topology.kubernetes.io/region',
  'failure-domain.beta.kubernetes.io/zone',
  'failure-domain.beta.kubernetes.io/region',
  'spotinst.io/node-lifecycle',
];

export const nodeLabels = (reserved: string[], required: string[]): Schema =>
  list(
    'Node labels',
    'Labels that Kubernetes and Spot set themselves are not allowed.',
    pair(
      'Label',
      {
        key: text('Key', '', { not: { enum: reserved }, 'x-advice': labelKey }),
        value: text('Value', '', { 'x-advice': labelValue }),
      },
      required,
    ),
    { ...keyedBy('key'), ui: { itemName: 'label' } },
  );

export const maxScaleDownPercentage = decimal(
  'Largest scale-down step',
  'The share of nodes that may go at once. Only while the cluster sets none.',
  {
    minimum: 0.1,
    maximum: 100,
    ui: { unit: '%' },
    ...paceLimit('Ocean may drain more underused nodes at once.'),
  },
);

export const headroomTasks = (headrooms: Schema): Schema =>
  list(
    'Scheduled headroom',
    'Changes the headroom at set times, such as before the morning peak.',
    block(
      'Task',
      '',
      {
        taskType: choice('Task', '', { manualHeadroomUpdate: 'Set the headroom' }),
        isEnabled: flag('Enabled'),
        cronExpression: cron('When'),
        config: inline('Settings', { headrooms }, { required: ['headrooms'] }),
      },
      { required: ['taskType', 'isEnabled', 'cronExpression'] },
    ),
    {
      ui: { itemName: 'task' },
      ...mayEvict('Not now: when a task lowers the headroom, Ocean may drain nodes.', { when: 'extended' }),
    },
  );

export const sizeFilters = (families: Schema): Record<string, Schema> => ({
  includeFamilies: set('Families', 'A name may end in *, as in c*.', families, {
    ui: { whenUnset: 'any family' },
  }),
  excludeFamilies: set('Excluded families', '', families, { ui: { whenUnset: 'none excluded' } }),
  minVcpu: integer('Minimum vCPUs', '', { minimum: 0, ui: { unit: 'vCPU' } }),
  maxVcpu: integer('Maximum vCPUs', '', { minimum: 1, ui: { unit: 'vCPU' } }),
  minMemoryGiB: decimal('Minimum memory', '', { minimum: 0, ui: { unit: 'GiB' } }),
  maxMemoryGiB: decimal('Maximum memory', '', { minimum: 0, ui: { unit: 'GiB' } }),
});

export const SIZE_FILTER_RULES = [
  ordered('minVcpu', 'maxVcpu'),
  ordered('minMemoryGiB', 'maxMemoryGiB'),
  disjoint('includeFamilies', 'excludeFamilies'),
];
