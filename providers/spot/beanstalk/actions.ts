import type { Action } from '#core/api/kinds.ts';
import type { JsonObject } from '#core/json.ts';
import { ProviderError } from '../../kit/errors.ts';
import { block, choice } from '../../kit/schema.ts';
import type { Kind, Stored } from '../../provider.ts';
import type { SpotClient } from '../client.ts';
import {
  BATCH_SIZE,
  batchSizePercentage,
  isRunning,
  latest,
  operationOf,
  prepareRoll,
  prepareStop,
  STOP_ROLL,
  STOPPED,
  whyBusy,
} from '../rolls.ts';
import { HEALTH_CHECKS } from '../schemas/beanstalk/compute.ts';
import { seconds } from '../schemas/common.ts';
import { declaredPart, textAt } from '../wire.ts';
import { GROUPS } from './paths.ts';

const GRACE_SECONDS = 300;

const rollParameters = block('Roll', '', {
  batchSizePercentage,
  gracePeriod: seconds('Grace period', 'How long a new instance has to become healthy.', {
    default: GRACE_SECONDS,
  }),
  healthCheckType: choice('Health check', '', { ...HEALTH_CHECKS, NONE: 'None: wait out the grace period' }),
  drainingTimeout: seconds('Draining timeout', 'How long an old instance gets to finish its requests.'),
});

const ROLL: Action = {
  name: 'roll',
  title: 'Roll instances',
  effect: 'Replaces every instance of this group, batch by batch, with one that has the saved settings.',
  impact: 'replaces-nodes',
  appliesChanges: true,
  parameters: rollParameters,
};

/** An action that is one PUT without a body, allowed in one maintenance status. */
interface Step {
  action: Action;
  route: string[];
  from: 'ACTIVE' | 'AWAIT_USER_UPDATE';
  done: string;
}

const STEPS: Step[] = [
  {
    action: {
      name: 'start-maintenance',
      title: 'Start maintenance',
      effect:
        'Lets you change the image, key pair, security groups, volumes or VPC in Beanstalk. Starting replaces no instances; finishing replaces all of them.',
      impact: 'none',
    },
    route: ['maintenance', 'start'],
    from: 'ACTIVE',
    done: 'Maintenance has started.',
  },
  {
    action: {
      name: 'finish-maintenance',
      title: 'Finish maintenance',
      effect: "Spot takes on the environment's new settings and replaces every instance, blue/green.",
      impact: 'replaces-nodes',
    },
    route: ['maintenance', 'finish'],
    from: 'AWAIT_USER_UPDATE',
    done: 'Maintenance is finishing. Spot is replacing the instances.',
  },
  {
    action: {
      name: 'reimport',
      title: 'Re-import',
      effect:
        "Reads the environment's settings again, which can overwrite the group's own. Spot does not say whether it then replaces the instances, so expect that it does.",
      impact: 'unknown',
    },
    route: ['reimport'],
    from: 'ACTIVE',
    done: "Spot has read the environment's settings again.",
  },
];

/** Spot has the last word where the status could not be read. */
function whyNot({ from }: Step, group: Stored): string | undefined {
  const status = textAt(group.status.details, '/maintenance');
  if (status === undefined || status === from) return undefined;
  if (status === 'ACTIVE') return 'The group is not in maintenance.';
  return status === 'AWAIT_USER_UPDATE'
    ? 'The group is in maintenance.'
    : `The group is busy (${group.status.label}).`;
}

export const ACTIONS = [ROLL, ...STEPS.map(({ action }) => action)];

export function beanstalkActions(client: SpotClient): Required<Pick<Kind, 'activity' | 'prepareAction'>> {
  const rollsOf = ({ id }: Stored): Promise<JsonObject[]> =>
    client.list([...GROUPS, id, 'roll'], { limit: '5', sort: 'createdAt:DESC' });

  return {
    async activity(group) {
      const rolls = await rollsOf(group);
      return {
        actions: [
          { ...ROLL, denied: whyBusy(rolls, 'group') },
          ...STEPS.map((step) => ({ ...step.action, denied: whyNot(step, group) })),
          ...(rolls.some(isRunning) ? [STOP_ROLL] : []),
        ],
        operations: latest(rolls).map(operationOf),
      };
    },

    async prepareAction(group, name, parameters) {
      const path = [...GROUPS, group.id];
      if (name === STOP_ROLL.name) {
        return prepareStop(client, await rollsOf(group), parameters, (id) =>
          client.request('PUT', [...path, 'roll', id], { body: STOPPED }),
        );
      }
      if (name === ROLL.name) {
        const given = declaredPart(rollParameters, parameters);
        const body = { batchSizePercentage: BATCH_SIZE, gracePeriod: GRACE_SECONDS, ...given };
        const request = client.request('PUT', [...path, 'roll'], { body });
        return prepareRoll(
          request,
          () => client.send(request),
          async () => whyBusy(await rollsOf(group), 'group'),
        );
      }
      const step = STEPS.find(({ action }) => action.name === name);
      if (!step) throw new ProviderError('not-found', `There is no action "${name}".`);
      const denial = whyNot(step, group);
      if (denial) throw new ProviderError('conflict', denial);
      const request = client.request('PUT', [...path, 'beanstalk', ...step.route]);
      return { request, send: () => client.send(request).then(() => ({ message: step.done })) };
    },
  };
}
