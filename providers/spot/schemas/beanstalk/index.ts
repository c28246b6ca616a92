import type { Condition, Effect, Rule, Section } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import { block, choice, flag, impact, integer, text } from '../../../kit/schema.ts';
import { awsRegion } from '../aws/ec2.ts';
import {
  asYaml,
  groupName,
  inline,
  NEW_NODES,
  NO_IMPACT,
  percent,
  seconds,
  spotShare,
  within,
} from '../common.ts';
import { COMMITMENTS, mayEvict, mayReplace, paceLimit } from '../effects.ts';
import { ordered } from '../rules.ts';
import { compute } from './compute.ts';
import { thirdPartiesIntegration } from './integrations.ts';
import { scheduledTasks, TASKS_WITHIN_CAPACITY } from './tasks.ts';

const size = (title: string, description: string, more: Schema): Schema =>
  integer(title, description, { minimum: 0, ...more, ui: { required: true } });

/** A create may leave these to the import, but a group that exists cannot do without them. */
const stays = (key: string): Rule => ({
  rule: `has(self.${key}) || !has(oldSelf.${key})`,
  message: 'A group cannot be without this.',
  fieldPath: `.${key}`,
});

const SHRINKS: Effect = {
  when: 'lowered',
  note: 'Spot drains and terminates the instances above the new target.',
  evicts: true,
  partial: true,
};
const IN_INSTANCES: Condition[] = [{ field: '/capacity/unit', is: ['instance', null] }];
const BY_WEIGHT: Condition[] = [{ field: '/capacity/unit', isNot: ['instance', null] }];

const capacity = inline(
  'Capacity',
  {
    minimum: size(
      'Minimum',
      '',
      mayEvict('A scaling policy may now remove the instances that the old minimum kept.', {
        when: 'reduced',
        otherwise: 'none',
      }),
    ),
    target: size(
      'Target',
      'How many run now. Scaling moves it between the minimum and the maximum.',
      impact('running-nodes', {
        ...SHRINKS,
        isNodeCount: true,
        while: IN_INSTANCES,
        also: [
          { ...SHRINKS, impact: 'running-nodes', while: BY_WEIGHT },
          { impact: 'new-nodes', when: 'raised', isNodeCount: true, while: IN_INSTANCES },
          {
            impact: 'new-nodes',
            when: 'raised',
            note: 'Spot starts instances to reach the new target.',
            while: BY_WEIGHT,
          },
        ],
      }),
    ),
    maximum: size(
      'Maximum',
      '',
      mayEvict('Spot may terminate the instances that are over the new maximum.', {
        when: 'lowered',
        otherwise: 'none',
      }),
    ),
    unit: choice(
      'Counted in',
      '',
      { instance: 'Instances', weight: 'Weight' },
      {
        'x-immutable': 'Spot fixes the unit when the group is created.',
      },
    ),
  },
  {
    ...NEW_NODES,
    ui: { order: ['minimum', 'maximum'] },
    'x-kubernetes-validations': [
      ...['minimum', 'target', 'maximum'].map(stays),
      // spotinst/terraform-provider-spotinst#240 logs this refusal.
      {
        ...ordered('minimum', 'target'),
        message: 'The minimum cannot be above the target.',
        severity: 'error',
      },
      ordered('target', 'maximum'),
    ],
  },
);

const strategy = inline(
  'Strategy',
  {
    availabilityVsCost: choice(
      'Scaling priority',
      '',
      {
        cheapest: 'Cheapest',
        costOriented: 'Lean to cost',
        balanced: 'Balanced',
        availabilityOriented: 'Lean to stability',
        equalAzDistribution: 'Spread evenly over zones',
      },
      { default: 'balanced' },
    ),
    risk: spotShare('The share of instances that run on spot.'),
    onDemandCount: integer('On-demand instances', 'A fixed number, in place of a spot share.', {
      minimum: 0,
      ...impact('replaces-nodes', {
        note: 'Spot may swap instances to reach this number.',
        likely: true,
        partial: true,
      }),
    }),
    fallbackToOd: flag('Fall back to on-demand', 'Start on-demand instances while no spot can be had.', {
      default: true,
    }),
    utilizeReservedInstances: flag('Use reserved instances', '', COMMITMENTS),
    utilizeCommitments: flag('Use savings plans', '', COMMITMENTS),
    drainingTimeout: seconds(
      'Draining timeout',
      'How long an instance gets to finish its requests.',
      NO_IMPACT,
    ),
    considerODPricing: flag('Compare with on-demand prices', '', { default: false }),
    restrictSingleAz: flag(
      'Keep to one zone',
      '',
      mayReplace('Spot may replace the instances in other zones.', { to: [true] }),
    ),
    maxReplacementsPercentage: percent(
      'Replaced at a time',
      '',
      paceLimit('Spot may replace more instances at once.'),
    ),
    revertToSpot: {
      ...asYaml('Return to spot'),
      ...mayReplace('Spot may now replace on-demand instances with spot ones.'),
    },
    scalingStrategy: asYaml('Termination policy'),
    signals: asYaml('Signals'),
    persistence: { ...asYaml('Persistence'), ...impact('unknown') },
  },
  NEW_NODES,
);

const BEANSTALK = '/thirdPartiesIntegration/elasticBeanstalk';
const LAUNCH = '/compute/launchSpecification';

const sections: Section[] = [
  {
    title: 'General',
    fields: ['/name', '/description', `${BEANSTALK}/environmentId`, '/region', '/compute/product'],
  },
  { title: 'Capacity', fields: ['/capacity'] },
  { title: 'Instance types', fields: ['/compute/instanceTypes'] },
  {
    title: 'Cost and stability',
    fields: within(
      '/strategy',
      'availabilityVsCost',
      'risk',
      'onDemandCount',
      'fallbackToOd',
      'utilizeReservedInstances',
      'utilizeCommitments',
      'drainingTimeout',
    ),
  },
  { title: 'Deployments', fields: [`${BEANSTALK}/deploymentPreferences`] },
  {
    title: 'Platform updates',
    description: 'An update replaces the instances.',
    fields: [`${BEANSTALK}/managedActions`],
  },
  { title: 'Schedule', fields: ['/scheduling'] },
  {
    title: 'Launch settings',
    description:
      'These came from the environment. Change them in Beanstalk, during maintenance or before a re-import.',
    fields: [LAUNCH],
    folded: true,
  },
  { title: 'Placement', fields: ['/compute'], folded: true },
  { title: 'Advanced', fields: ['/strategy', '/scaling', '/logging'], folded: true },
];

export const beanstalkSchema: Schema = block(
  'Beanstalk group',
  '',
  {
    name: groupName,
    description: text('Description', '', { ...NO_IMPACT, ui: { wide: true } }),
    region: { ...awsRegion, 'x-immutable': 'A group stays in the region of its environment.' },
    capacity,
    compute,
    strategy,
    thirdPartiesIntegration,
    scheduling: inline('Schedule', { tasks: scheduledTasks() }),
    scaling: {
      ...asYaml('Scaling policies'),
      ...impact('running-nodes', {
        note: 'A policy can add or remove instances.',
        likely: true,
        evicts: true,
        partial: true,
      }),
    },
    logging: { ...asYaml('Log export'), ...NO_IMPACT },
  },
  {
    required: ['name', 'region', 'thirdPartiesIntegration'],
    ui: { sections },
    'x-kubernetes-validations': TASKS_WITHIN_CAPACITY,
  },
);
