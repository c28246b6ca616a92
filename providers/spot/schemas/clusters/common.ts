// What every Ocean cluster has beyond the settings that its groups inherit.
import type { Section } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import { block, choice, flag, impact, integer, list, set, text, type Options } from '../../../kit/schema.ts';
import { awsSchema } from '../aws/index.ts';
import {
  autoHeadroom,
  headrooms,
  inline,
  NEW_NODES,
  NO_IMPACT,
  nodeLimits,
  percent,
  seconds,
  shutdownHours,
} from '../common.ts';
import { cron } from '../cron.ts';
import { mayEvict, mayReplace, orWhen } from '../effects.ts';
import { maxScaleDownPercentage } from '../launch-spec.ts';
import { borrowed, fieldOf, restated, withFields } from '../reuse.ts';
import { ordered } from '../rules.ts';

export const LAUNCH = '/compute/launchSpecification';

export const fixedText = (title: string, description = ''): Schema =>
  text(title, description, { minLength: 1, 'x-immutable': 'Spot fixes this at creation.' });

export const controllerClusterId = fixedText(
  'Cluster identifier',
  'What the Ocean controller in the cluster reports as.',
);

const limits = nodeLimits('minimum', 'maximum', { high: { default: 1000 } });

export const capacity: Schema = {
  ...withFields(limits, {
    target: integer('Target nodes', 'How many run now. The autoscaler moves it.', {
      minimum: 0,
      ...impact('running-nodes', {
        when: 'lowered',
        note: 'Ocean drains and terminates the nodes above the new target.',
        isNodeCount: true,
        also: [{ impact: 'new-nodes', when: 'raised', isNodeCount: true, likely: true }],
        likely: true,
        evicts: true,
        partial: true,
      }),
    }),
  }),
  'x-kubernetes-validations': [ordered('minimum', 'maximum'), ordered('target', 'maximum')],
};

const OVER_THE_LIMIT = mayEvict('Ocean may drain the nodes that are over the new limit.', {
  when: 'lowered',
  otherwise: 'none',
});
const LESS_HEADROOM = mayEvict('With less headroom, Ocean may drain the nodes that it no longer needs.');

/** Unset, it is a wait of Spot's that we do not know. */
const SOONER = orWhen(
  mayEvict('Ocean may drain underused nodes sooner.', { when: 'reduced', otherwise: 'none' }),
  { from: [null] },
);

/** The part of the autoscaler that every cloud has. */
export const basicAutoScaler = inline('Autoscaler', {
  isEnabled: flag('Autoscaling', 'Ocean adds nodes for waiting workloads, and drains underused ones.', {
    default: true,
    ...mayEvict('Ocean starts to drain underused nodes.', { to: [true] }),
  }),
  resourceLimits: inline('Resource limits', {
    maxVCpu: integer('Maximum CPU', '', { minimum: 0, ui: { unit: 'vCPU' }, ...OVER_THE_LIMIT }),
    maxMemoryGib: integer('Maximum memory', '', { minimum: 0, ui: { unit: 'GiB' }, ...OVER_THE_LIMIT }),
  }),
  down: inline('Scale-down', {
    maxScaleDownPercentage: {
      ...restated(maxScaleDownPercentage, 'The share of nodes that may go at once.'),
      'x-advice': { minimum: 1 },
    },
  }),
  enableAutomaticAndManualHeadroom: flag('Add manual headroom to automatic', '', LESS_HEADROOM),
});

export const autoScaler = (platform: 'aws' | 'gke' | 'ecs'): Schema =>
  withFields(basicAutoScaler, {
    cooldown: seconds('Cooldown', 'The wait between two scaling actions.', {
      minimum: platform === 'gke' ? 180 : 0,
      ...SOONER,
    }),
    down: withFields(fieldOf(basicAutoScaler, '/down'), {
      evaluationPeriods: integer('Evaluation periods', 'How long a node is underused before it goes.', {
        minimum: platform === 'gke' ? 3 : 1,
        ...SOONER,
      }),
      ...(platform !== 'ecs' && borrowed(awsSchema, '/autoScale/down', 'aggressiveScaleDown')),
    }),
    isAutoConfig: flag('Size the headroom automatically', '', LESS_HEADROOM),
    autoHeadroomPercentage: autoHeadroom,
    headroom: {
      ...headrooms({ gpu: platform !== 'ecs' }).items,
      title: 'Manual headroom',
      ...NEW_NODES,
    },
  });

export const useAsTemplateOnly = flag(
  'Only a template for groups',
  'Ocean then starts nodes only in virtual node groups.',
  {
    default: false,
    ...mayReplace('Ocean may replace the nodes that are in no group.', { to: [true] }),
  },
);

const TYPE_CHOICE = { title: 'Types limited by', among: ['whitelist', 'blacklist', 'filters'] };

export const allowedTypes = (type: Schema, filters: Schema, more: Record<string, Schema> = {}): Schema =>
  inline(
    'Instance types',
    {
      whitelist: set('Allowed types', 'A group chooses among these.', type, {
        ui: { whenUnset: 'any type' },
      }),
      blacklist: set('Excluded types', '', type, { ui: { whenUnset: 'none excluded' } }),
      filters: restated(filters, 'Ocean uses the types that pass every filter.'),
      ...more,
    },
    { ui: { choices: [TYPE_CHOICE] } },
  );

export const rollSettings = (title: string, more: Record<string, Schema> = {}): Schema =>
  block(title, '', {
    batchSizePercentage: percent('Batch size', 'The share of nodes replaced at a time.'),
    batchMinHealthyPercentage: percent(
      'Healthy share',
      'The roll fails when less of a batch comes up healthy.',
      { minimum: 1 },
    ),
    comment: text('Comment'),
    ...more,
  });

export const respectPdb = flag('Respect pod disruption budgets');

export function scheduling(
  types: Options,
  parameters: Record<string, Schema>,
  more: Record<string, Schema> = {},
): Schema {
  const task = {
    taskType: choice('Task', '', types),
    isEnabled: flag('Enabled'),
    cronExpression: cron('When'),
    parameters: inline('Settings', parameters),
  };
  return inline('Schedule', {
    shutdownHours: shutdownHours({}, 'cluster'),
    tasks: list(
      'Scheduled tasks',
      'Times are in UTC.',
      block('Task', '', task, { required: ['taskType', 'isEnabled'] }),
      {
        ui: { itemName: 'task' },
        ...impact('replaces-nodes', {
          when: 'extended',
          otherwise: 'none',
          note: 'Not now: when it runs, a task can replace every node of the cluster.',
          partial: true,
        }),
      },
    ),
    ...more,
  });
}

export const ROLL_TASK = { clusterRoll: 'Roll the cluster' };

export const logExport = (store: string): Schema =>
  inline(
    'Log export',
    {
      export: inline('Export', {
        [store]: inline('Store', {
          id: text('Export logs to', "The id of one of Spot's data integrations."),
        }),
      }),
    },
    NO_IMPACT,
  );

export const security = inline('Security', {
  containerImage: inline('Container images', {
    approvedImages: set(
      'Approved container images',
      'Ocean scales up only for pods that use these.',
      text('Image'),
      {
        ui: { itemName: 'image', whenUnset: 'any image' },
        ...impact('new-nodes', { likely: true }),
      },
    ),
  }),
});

export const INHERITED = 'A virtual node group inherits each of these unless it sets its own.';

export const SCALING_SECTIONS: Section[] = [
  { title: 'Autoscaler', fields: ['/autoScaler'] },
  { title: 'Schedule', fields: ['/scheduling'] },
];
