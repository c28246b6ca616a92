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
import { declaredPart } from '../wire.ts';
import { GROUPS } from '../beanstalk/paths.ts';

const GRACE_SECONDS = 300;

const rollParameters = block('Roll', '', {
  batchSizePercentage,
  gracePeriod: seconds('Grace period', 'How long a new instance has to become healthy.', {
    default: GRACE_SECONDS,
  }),
  healthCheckType: choice('Health check', '', { ...HEALTH_CHECKS, NONE: 'None: wait out the grace period' }),
  drainingTimeout: seconds('Draining timeout', 'How long an old instance gets to finish its requests.'),
});

export const ROLL: Action = {
  name: 'roll',
  title: 'Roll instances',
  effect: 'Replaces every instance of this group, batch by batch, with one that has the saved settings.',
  impact: 'replaces-nodes',
  appliesChanges: true,
  parameters: rollParameters,
};

/** The rolls of an AWS Elastigroup, with or without Beanstalk. */
export function groupRolls(client: SpotClient): Required<Pick<Kind, 'activity' | 'prepareAction'>> {
  const rollsOf = ({ id }: Stored): Promise<JsonObject[]> =>
    client.list([...GROUPS, id, 'roll'], { limit: '5', sort: 'createdAt:DESC' });

  return {
    async activity(group) {
      const rolls = await rollsOf(group);
      return {
        actions: [
          { ...ROLL, denied: whyBusy(rolls, 'group') },
          ...(rolls.some(isRunning) ? [STOP_ROLL] : []),
        ],
        operations: latest(rolls).map(operationOf),
      };
    },

    async prepareAction(group, name, parameters) {
      const path = [...GROUPS, group.id, 'roll'];
      if (name === STOP_ROLL.name) {
        return prepareStop(client, await rollsOf(group), parameters, (id) =>
          client.request('PUT', [...path, id], { body: STOPPED }),
        );
      }
      if (name !== ROLL.name) throw new ProviderError('not-found', `There is no action "${name}".`);
      const given = declaredPart(rollParameters, parameters);
      const body = { batchSizePercentage: BATCH_SIZE, gracePeriod: GRACE_SECONDS, ...given };
      const request = client.request('PUT', path, { body });
      return prepareRoll(
        request,
        () => client.send(request),
        async () => whyBusy(await rollsOf(group), 'group'),
      );
    },
  };
}
