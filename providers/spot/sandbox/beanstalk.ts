import type { RequestHandler } from 'msw';
import type { JsonObject } from '#core/json.ts';
import { beanstalkSchema } from '../schemas/beanstalk/index.ts';
import { textAt } from '../wire.ts';
import { invalid, refusal, refuse, type Route } from './api.ts';
import { awsGroupOf, demand } from './elastigroups.ts';
import { ENVIRONMENTS, importOf, REGION } from './estate/beanstalk.ts';
import { percentOf, rollItem, rollsOf, startRoll, stopRoll } from './rolls.ts';
import type { Group, Roll } from './state.ts';
import type { Vault } from './vault.ts';
import { writerFor } from './writes.ts';

const BASE = '/aws/ec2/group';

function moveMaintenance(group: Group, from: string, to: string): void {
  if ((group.maintenance ?? 'ACTIVE') !== from)
    throw refuse('WRONG_MAINTENANCE_STATUS', `The status must be ${from}`);
  group.maintenance = to;
}

const deployment = (roll: Roll): JsonObject => ({
  ...rollItem(roll),
  status: roll.status === 'COMPLETED' ? 'finished' : roll.status.toLowerCase(),
  progress: { unit: 'percent', value: percentOf(roll) },
});

export function beanstalkHandlers(route: Route, vault: Vault): RequestHandler[] {
  const writer = writerFor(beanstalkSchema, 'group', vault);
  return [
    route('get', `${BASE}/beanstalk/import`, ({ parameter }) => {
      const found = ENVIRONMENTS.find(
        ({ id, name }) => id === parameter('environmentId') || name === parameter('environmentName'),
      );
      if (found && parameter('region') === REGION) return [vault.withdraw(beanstalkSchema, importOf(found))];
      const names = ENVIRONMENTS.map(({ name }) => name).join(', ');
      throw refuse('ENVIRONMENT_NOT_FOUND', `No such environment. This account has, in ${REGION}: ${names}`);
    }),

    route('get', `${BASE}/:id/roll`, ({ state, parameter }) =>
      rollsOf(state, parameter('id')).map(deployment),
    ),
    route('put', `${BASE}/:id/roll`, (call) => {
      demand(call.body, '', ['batchSizePercentage', 'gracePeriod']);
      return [deployment(startRoll(call.state, call.parameter('id'), [awsGroupOf(call)], call.body))];
    }),
    route('put', `${BASE}/:id/roll/:rollId`, (call) => {
      if (textAt(call.body, '/roll/status') !== 'STOPPED')
        throw refusal([invalid('roll.status', '"status" must be STOPPED')]);
      return [deployment(stopRoll(call, call.parameter('id')))];
    }),

    route('put', `${BASE}/:id/beanstalk/reimport`, (call) => {
      const group = awsGroupOf(call);
      group.item.updatedAt = new Date().toISOString();
      return [writer.view(group)];
    }),
    route('get', `${BASE}/:id/beanstalk/maintenance/status`, (call) => [
      { status: awsGroupOf(call).maintenance ?? 'ACTIVE' },
    ]),
    route('put', `${BASE}/:id/beanstalk/maintenance/start`, (call) =>
      moveMaintenance(awsGroupOf(call), 'ACTIVE', 'AWAIT_USER_UPDATE'),
    ),
    route('put', `${BASE}/:id/beanstalk/maintenance/finish`, (call) => {
      const group = awsGroupOf(call);
      if (group.maintenance === 'AWAIT_USER_UPDATE' && group.machines.length > 0) {
        startRoll(call.state, call.parameter('id'), [group], { batchSizePercentage: 100 });
      }
      moveMaintenance(group, 'AWAIT_USER_UPDATE', 'ACTIVE');
    }),
  ];
}
