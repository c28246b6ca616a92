// What an Elastigroup has on every cloud.
import type { Effect, Section } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import {
  block,
  choice,
  decimal,
  flag,
  impact,
  integer,
  list,
  suggesting,
  text,
  type Options,
} from '../../../kit/schema.ts';
import { beanstalkSchema } from '../beanstalk/index.ts';
import { inline, NEW_NODES, pair, seconds, spotShare, timeWindow } from '../common.ts';
import { cron } from '../cron.ts';
import { mayEvict, mayReplace, orWhen } from '../effects.ts';
import { borrowed, fieldOf, needing } from '../reuse.ts';

export const naming = borrowed(beanstalkSchema, '', 'name', 'description');

const SIZES = ['minimum', 'target', 'maximum'];
const beanstalkCapacity = fieldOf(beanstalkSchema, '/capacity');

export const capacity = (more: Record<string, Schema> = {}): Schema =>
  needing(
    {
      ...beanstalkCapacity,
      properties: { ...borrowed(beanstalkCapacity, '', ...SIZES), ...more },
      // The others keep a size from being cleared, which `needing` does too.
      'x-kubernetes-validations': beanstalkCapacity['x-kubernetes-validations']?.filter(
        ({ rule }) => !rule.includes('oldSelf'),
      ),
    },
    ...SIZES,
  );

export const share: Schema = {
  ...spotShare('The share of instances that run on spot.'),
  ...mayReplace(
    'Spot keeps to this share, so over time it may swap running instances between spot and on-demand.',
  ),
};

export const strategy = (fields: Record<string, Schema>): Schema =>
  inline(
    'Strategy',
    {
      ...borrowed(beanstalkSchema, '/strategy', 'onDemandCount', 'fallbackToOd', 'drainingTimeout'),
      ...fields,
    },
    NEW_NODES,
  );

const RETURNS = mayReplace('Spot may now replace on-demand instances with spot ones.');

export const windows = list('Windows', 'Weekly, in UTC.', timeWindow('Window'), {
  ui: { itemName: 'window' },
  ...RETURNS,
});

export const returnToSpot = (more: Record<string, Schema> = {}): Schema =>
  inline(
    'Return to spot',
    {
      performAt: choice(
        'Return to spot',
        'After a fallback to on-demand.',
        { always: 'At any time', timeWindow: 'In weekly windows', never: 'Never' },
        {
          ...RETURNS,
          'x-effect': { ...RETURNS['x-effect'], to: ['always', 'timeWindow', null], otherwise: 'none' },
        },
      ),
      ...more,
    },
    RETURNS,
  );

/** `path` is where the block stands in its document. */
export function health(path: string, checks: Record<string, Schema>): Schema {
  const heals = [{ field: `${path}/autoHealing`, isNot: [false] }];
  const healing = (change: Effect = {}): Schema =>
    mayReplace('Spot replaces the running instances that now fail the health check.', {
      ...change,
      otherwise: 'none',
      while: heals,
    });
  const sooner = orWhen(healing({ when: 'reduced' }), { from: [null], while: heals });
  return inline(
    'Health',
    {
      autoHealing: flag('Replace unhealthy instances'),
      ...checks,
      gracePeriod: seconds('First check after', '', sooner),
      unhealthyDuration: seconds('Replace when unhealthy for', '', sooner),
    },
    healing(),
  );
}

export const suggested = (title: string, ...values: string[]): Schema => ({
  ...suggesting(values.map((value) => ({ value }))),
  title,
});

export const entries = (
  title: string,
  itemName: string,
  fields: Record<string, Schema>,
  required: string[] = [],
): Schema => list(title, '', block(title, '', fields, { required }), { ui: { itemName } });

export const names = (title: string, itemName: string): Schema =>
  list(title, '', { type: 'string' }, { ui: { itemName } });

/** Spot's SDK has these as text, since one may be an expression. Its OpenAPI file has numbers. */
export const amount = (title: string): Schema => ({ title, 'x-kubernetes-int-or-string': true });

export const metric = {
  policyName: text('Name'),
  source: text('Source'),
  namespace: text('Namespace'),
  metricName: text('Metric'),
  statistic: suggested('Statistic', 'average', 'sum', 'sampleCount', 'maximum', 'minimum'),
  unit: suggested('Unit', 'percent', 'count', 'seconds', 'bytes', 'none'),
  dimensions: list('Dimensions', '', pair('Dimension', { name: text('Name'), value: text('Value') }, []), {
    ui: { itemName: 'dimension' },
  }),
  period: seconds('Period', ''),
  evaluationPeriods: integer('Periods in a row'),
  cooldown: seconds('Cooldown', ''),
};

/** Policies that act when a metric passes a threshold. */
export function scaling(policy: Record<string, Schema>, more: Record<string, Schema> = {}): Schema {
  const fields = {
    ...metric,
    operator: choice('When it is', '', { gt: 'Above', gte: 'At or above', lt: 'Below', lte: 'At or below' }),
    threshold: decimal('Threshold'),
    ...policy,
  };
  return inline(
    'Scaling policies',
    { up: entries('Scale up', 'policy', fields), down: entries('Scale down', 'policy', fields), ...more },
    mayEvict('A policy can add or remove instances.'),
  );
}

export const count = (title: string): Schema => integer(title, '', { minimum: 0 });

export function scheduling(typeKey: string, types: Options, settings: Record<string, Schema>): Schema {
  const task = {
    [typeKey]: { ...suggesting(types), title: 'Task' },
    isEnabled: flag('Enabled'),
    cronExpression: cron('When'),
    ...settings,
  };
  const { 'x-impact': level = 'unknown', 'x-effect': effect } = fieldOf(beanstalkSchema, '/scheduling/tasks');
  return inline('Schedule', {
    tasks: {
      ...entries('Scheduled tasks', 'task', task, [typeKey, 'cronExpression']),
      ...impact(level, effect),
    },
  });
}

export const CAPACITY_SECTION: Section = { title: 'Capacity', fields: ['/capacity'] };

export const SCALING_SECTIONS: Section[] = [
  { title: 'Scaling policies', fields: ['/scaling'] },
  { title: 'Schedule', fields: ['/scheduling'] },
];
