import type { RequestHandler } from 'msw';
import type { JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import { strings } from '../../kit/facts.ts';
import { PROCESSES } from '../elastigroup/aws-kind.ts';
import { awsGroup, azureGroup, gcpGroup, isBeanstalk } from '../elastigroup/clouds.ts';
import type { Elastigroup } from '../elastigroup/kind.ts';
import { beanstalkSchema } from '../schemas/beanstalk/index.ts';
import { numberAt, objectsAt, textAt } from '../wire.ts';
import { bodyUnder, invalid, newId, refusal, refuse, type Call, type Route } from './api.ts';
import { successorOf } from './progress.ts';
import type { Group, Machine } from './state.ts';
import type { Vault } from './vault.ts';
import { writerFor, type Writer } from './writes.ts';

/** So that a mistyped target cannot fill the saved state. */
const MOST_INSTANCES = 200;

interface Cloud {
  group: Elastigroup;
  /** The kinds in the state that its routes serve. */
  kinds: string[];
  firstZone: string;
  status(machines: Machine[]): JsonObject[];
}

const AWS: Cloud = {
  group: awsGroup,
  kinds: ['aws-group', 'beanstalk-group'],
  firstZone: '/compute/availabilityZones/0/name',
  status: (machines) =>
    machines.map(({ id, type, zone, spot, createdAt }) => ({
      instanceId: id,
      spotInstanceRequestId: spot ? `sir-${id.slice(-8)}` : null,
      instanceType: type,
      availabilityZone: zone,
      status: spot ? 'fulfilled' : 'running',
      createdAt,
    })),
};

const GCP: Cloud = {
  group: gcpGroup,
  kinds: ['gcp-group'],
  firstZone: '/compute/availabilityZones/0',
  status: (machines) =>
    machines.map(({ id, type, zone, spot, createdAt }) => ({
      instanceName: id,
      machineType: type,
      zone,
      lifeCycle: spot ? 'PREEMPTIBLE' : 'ON_DEMAND',
      statusName: 'RUNNING',
      createdAt,
    })),
};

const AZURE: Cloud = {
  group: azureGroup,
  kinds: ['azure-group'],
  firstZone: '/compute/zones/0',
  status: (machines) => [
    {
      status: 'ready',
      vms: machines.map(({ id, type, spot, createdAt }) => ({
        vmName: id,
        vmSize: type,
        lifeCycle: spot ? 'SPOT' : 'OD',
        powerState: 'running',
        createdAt,
      })),
    },
  ],
};

function groupIn({ kinds }: Cloud, { state, parameter }: Call): Group {
  const group = state.groups.find(({ kind, item }) => kinds.includes(kind) && item.id === parameter('id'));
  if (!group) throw refuse('GROUP_DOESNT_EXIST', `Group ${parameter('id')} does not exist`);
  return group;
}

export const awsGroupOf = (call: Call): Group => groupIn(AWS, call);

export function demand(sent: JsonObject, prefix: string, keys: string[]): void {
  const missing = keys.filter((key) => sent[key] === undefined);
  if (missing.length > 0) throw refusal(missing.map((key) => invalid(prefix + key, `"${key}" is required`)));
}

function scaleToTarget(cloud: Cloud, group: Group): void {
  const [type = 'm5.large'] = strings(getAt(group.item, cloud.group.spotTypes));
  const length = Math.min(numberAt(group.item, '/capacity/target') ?? 0, MOST_INSTANCES);
  const zone = textAt(group.item, cloud.firstZone) ?? '';
  const model = group.machines[0]?.id ?? (cloud === AWS ? 'i-0b57a1c0de0000000' : 'vm-00000000');
  const createdAt = new Date().toISOString();
  group.machines = Array.from(
    { length },
    (_, at) => group.machines[at] ?? { id: successorOf(model), type, zone, spot: true, createdAt },
  );
}

function groupHandlers(route: Route, vault: Vault, cloud: Cloud): RequestHandler[] {
  const base = `/${cloud.group.path.join('/')}`;
  const [plain, beanstalk] = [
    writerFor(cloud.group.schema, 'group', vault),
    writerFor(beanstalkSchema, 'group', vault),
  ];
  const writerOf = (item: JsonObject): Writer => (isBeanstalk(item) ? beanstalk : plain);
  const view = (group: Group): JsonObject => writerOf(group.item).view(group);

  return [
    route('get', base, ({ state }) =>
      state.groups.filter(({ kind }) => cloud.kinds.includes(kind)).map(view),
    ),
    route('post', base, ({ state, body }) => {
      const sent = bodyUnder('group', body);
      demand(sent, 'group.', ['capacity', 'strategy', 'compute']);
      const kind = isBeanstalk(sent) ? 'beanstalk-group' : cloud.group.summary.id;
      const group: Group = { kind, item: { id: newId('sig') }, machines: [] };
      const created = writerOf(sent).create(state.groups, group, sent);
      scaleToTarget(cloud, group);
      return [created];
    }),
    route('get', `${base}/:id`, (call) => [view(groupIn(cloud, call))]),
    route('put', `${base}/:id`, (call) => {
      const group = groupIn(cloud, call);
      const updated = writerOf(group.item).update(group, bodyUnder('group', call.body));
      scaleToTarget(cloud, group);
      return [updated];
    }),
    route('delete', `${base}/:id`, (call) => {
      call.state.groups.splice(call.state.groups.indexOf(groupIn(cloud, call)), 1);
    }),
    route('get', `${base}/:id/status`, (call) => cloud.status(groupIn(cloud, call).machines)),
  ];
}

function suspensionHandlers(route: Route): RequestHandler[] {
  const path = '/aws/ec2/group/:id/suspension';
  const inForce = (call: Call): NonNullable<Group['suspensions']> =>
    (awsGroupOf(call).suspensions ?? []).filter(
      ({ expiresAt }) => expiresAt === null || Date.parse(expiresAt) > Date.now(),
    );

  return [
    route('get', path, (call) => {
      const suspensions = inForce(call);
      const processes = suspensions.map(({ name }) => name);
      return processes.length > 0 ? [{ groupId: call.parameter('id'), processes, suspensions }] : [];
    }),
    route('post', path, (call) => {
      const added = objectsAt(call.body, '/suspensions').map((entry, index) => {
        const [name = '', minutes] = [textAt(entry, '/name'), numberAt(entry, '/ttlInMinutes')];
        if (!Object.hasOwn(PROCESSES, name))
          throw refusal([invalid(`suspensions[${index}].name`, 'No such process')]);
        // Beyond a year, a date may not be one that can be written.
        const lifetime = minutes === undefined ? undefined : Math.min(minutes, 525_600) * 60_000;
        return {
          name,
          expiresAt: lifetime === undefined ? null : new Date(Date.now() + lifetime).toISOString(),
        };
      });
      const others = inForce(call).filter(({ name }) => !added.some((entry) => entry.name === name));
      awsGroupOf(call).suspensions = [...others, ...added];
    }),
    route('delete', path, (call) => {
      awsGroupOf(call).suspensions = inForce(call).filter(
        ({ name }) => !strings(call.body.processes).includes(name),
      );
    }),
  ];
}

export const elastigroupHandlers = (route: Route, vault: Vault): RequestHandler[] => [
  ...[AWS, GCP, AZURE].flatMap((cloud) => groupHandlers(route, vault, cloud)),
  ...suspensionHandlers(route),
];
