import type { RequestHandler } from 'msw';
import type { JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import { strings } from '../../kit/facts.ts';
import { beanstalkSchema } from '../schemas/beanstalk/index.ts';
import { numberAt, textAt } from '../wire.ts';
import { bodyUnder, invalid, newId, refusal, refuse, type Call, type Route } from './api.ts';
import { ENVIRONMENTS, importOf, REGION } from './estate/beanstalk.ts';
import { successorOf } from './progress.ts';
import { percentOf, rollItem, rollsOf, startRoll, stopRoll } from './rolls.ts';
import type { Group, Roll } from './state.ts';
import type { Vault } from './vault.ts';
import { writerFor } from './writes.ts';

const KIND = 'beanstalk-group';
const BASE = '/aws/ec2/group';
/** So that a mistyped target cannot fill the saved state. */
const MOST_INSTANCES = 200;

function groupOf({ state, parameter }: Call): Group {
  const group = state.groups.find(({ kind, item }) => kind === KIND && item.id === parameter('id'));
  if (!group) throw refuse('GROUP_DOESNT_EXIST', `Group ${parameter('id')} does not exist`);
  return group;
}

function scaleToTarget(group: Group): void {
  const [type = 'm5.large'] = strings(getAt(group.item, '/compute/instanceTypes/spot'));
  const length = Math.min(numberAt(group.item, '/capacity/target') ?? 0, MOST_INSTANCES);
  const createdAt = new Date().toISOString();
  group.machines = Array.from(
    { length },
    (_, at) =>
      group.machines[at] ?? {
        id: successorOf('i-0b57a1c0de0000000'),
        type,
        zone: `${REGION}a`,
        spot: true,
        createdAt,
      },
  );
}

function demand(sent: JsonObject, prefix: string, keys: string[]): void {
  const missing = keys.filter((key) => sent[key] === undefined);
  if (missing.length > 0) throw refusal(missing.map((key) => invalid(prefix + key, `"${key}" is required`)));
}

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

    route('get', BASE, ({ state }) =>
      state.groups.filter(({ kind }) => kind === KIND).map((group) => writer.view(group)),
    ),
    route('post', BASE, ({ state, body }) => {
      const sent = bodyUnder('group', body);
      demand(sent, 'group.', ['capacity', 'strategy', 'compute']);
      const group: Group = { kind: KIND, item: { id: newId('sig') }, machines: [] };
      const created = writer.create(state.groups, group, sent);
      scaleToTarget(group);
      return [created];
    }),
    route('get', `${BASE}/:id`, (call) => [writer.view(groupOf(call))]),
    route('put', `${BASE}/:id`, (call) => {
      const updated = writer.update(groupOf(call), bodyUnder('group', call.body));
      scaleToTarget(groupOf(call));
      return [updated];
    }),
    route('delete', `${BASE}/:id`, (call) => {
      call.state.groups.splice(call.state.groups.indexOf(groupOf(call)), 1);
    }),

    route('get', `${BASE}/:id/status`, (call) =>
      groupOf(call).machines.map(({ id, type, zone, spot, createdAt }) => ({
        instanceId: id,
        spotInstanceRequestId: spot ? `sir-${id.slice(-8)}` : null,
        instanceType: type,
        availabilityZone: zone,
        status: spot ? 'fulfilled' : 'running',
        createdAt,
      })),
    ),

    route('get', `${BASE}/:id/roll`, ({ state, parameter }) =>
      rollsOf(state, parameter('id')).map(deployment),
    ),
    route('put', `${BASE}/:id/roll`, (call) => {
      demand(call.body, '', ['batchSizePercentage', 'gracePeriod']);
      return [deployment(startRoll(call.state, call.parameter('id'), [groupOf(call)], call.body))];
    }),
    route('put', `${BASE}/:id/roll/:rollId`, (call) => {
      if (textAt(call.body, '/roll/status') !== 'STOPPED')
        throw refusal([invalid('roll.status', '"status" must be STOPPED')]);
      return [deployment(stopRoll(call, call.parameter('id')))];
    }),

    route('put', `${BASE}/:id/beanstalk/reimport`, (call) => {
      const group = groupOf(call);
      group.item.updatedAt = new Date().toISOString();
      return [writer.view(group)];
    }),
    route('get', `${BASE}/:id/beanstalk/maintenance/status`, (call) => [
      { status: groupOf(call).maintenance ?? 'ACTIVE' },
    ]),
    route('put', `${BASE}/:id/beanstalk/maintenance/start`, (call) =>
      moveMaintenance(groupOf(call), 'ACTIVE', 'AWAIT_USER_UPDATE'),
    ),
    route('put', `${BASE}/:id/beanstalk/maintenance/finish`, (call) => {
      const group = groupOf(call);
      if (group.maintenance === 'AWAIT_USER_UPDATE' && group.machines.length > 0) {
        startRoll(call.state, call.parameter('id'), [group], { batchSizePercentage: 100 });
      }
      moveMaintenance(group, 'AWAIT_USER_UPDATE', 'ACTIVE');
    }),
  ];
}
