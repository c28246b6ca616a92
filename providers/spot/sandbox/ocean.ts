import type { RequestHandler } from 'msw';
import { isObject, omit, own, type JsonObject } from '#core/json.ts';
import type { Flavour } from '../ocean/flavour.ts';
import { clashesWithCluster } from '../ocean/hints.ts';
import { textAt } from '../wire.ts';
import { bodyUnder, invalid, newId, refusal, refuse, type Call, type Route } from './api.ts';
import type { Cluster, Group, Machine, State } from './state.ts';
import type { Vault } from './vault.ts';
import { writerFor } from './writes.ts';

export function findCluster(state: State, kind: string, id: string | undefined): Cluster {
  const cluster = state.clusters.find((candidate) => candidate.kind === kind && candidate.item.id === id);
  if (cluster) return cluster;
  throw refuse(
    kind === 'ecs-vng' ? 'CANT_GET_OCEAN_CLUSTER' : 'CLUSTER_DOESNT_EXIST',
    `Cluster ${id} does not exist`,
  );
}

export const groupsIn = (state: State, cluster: Cluster): Group[] =>
  state.groups.filter(({ item }) => item.oceanId === cluster.item.id);

function nodeItem(
  cluster: Cluster,
  { item }: Group,
  { id, type, zone, spot, createdAt }: Machine,
): JsonObject {
  const common = { availabilityZone: zone, registrationStatus: 'Registered', createdAt };
  if (cluster.kind !== 'aks-vng') {
    const name = { [cluster.kind === 'gke-vng' ? 'instanceName' : 'instanceId']: id };
    return {
      ...name,
      instanceType: type,
      launchSpecId: item.id ?? null,
      lifeCycle: spot ? 'Spot' : 'OD',
      ...common,
    };
  }
  const region = textAt(cluster.item, '/aks/region') ?? '';
  return {
    nodeName: id,
    vmSize: type,
    virtualNodeGroupId: item.id ?? null,
    lifeCycle: spot ? 'Spot' : 'OnDemand',
    labels: { 'topology.kubernetes.io/region': region, ...(isObject(item.labels) && item.labels) },
    ...common,
  };
}

export function oceanHandlers(route: Route, vault: Vault, flavour: Flavour): RequestHandler[] {
  const { collection, nodes } = flavour;
  const kind = flavour.summary.id;
  const base = `/${flavour.base.join('/')}`;
  const writer = writerFor(flavour.schema, collection, vault);
  const clusterOf = ({ state, parameter }: Call): Cluster => findCluster(state, kind, parameter('oceanId'));

  function groupOf({ state, parameter }: Call): Group {
    const group = state.groups.find(
      (candidate) => candidate.kind === kind && candidate.item.id === parameter('id'),
    );
    if (group) return group;
    const code = kind === 'ecs-vng' ? 'CANT_GET_OCEAN_ECS_LAUNCH_SPEC' : 'CANT_GET_OCEAN_LAUNCH_SPEC';
    throw refuse(code, `Virtual node group ${parameter('id')} does not exist`);
  }

  function admitted(state: State, oceanId: string | undefined, sent: JsonObject): JsonObject {
    const clashes = clashesWithCluster(flavour, findCluster(state, kind, oceanId).item, sent);
    if (clashes.length === 0) return sent;
    throw refusal(
      clashes.map(({ path }) =>
        invalid(collection + path.replaceAll('/', '.'), 'The cluster already sets this'),
      ),
    );
  }

  return [
    route('get', `${base}/cluster/:oceanId/${nodes.route}`, (call) => {
      const [cluster, only] = [clusterOf(call), call.parameter(nodes.filter)];
      return groupsIn(call.state, cluster)
        .filter(({ item }) => only === '' || item.id === only)
        .flatMap((group) => group.machines.map((machine) => nodeItem(cluster, group, machine)));
    }),

    route('get', `${base}/${collection}`, (call) =>
      groupsIn(call.state, clusterOf(call)).map((group) => writer.view(group)),
    ),
    route('post', `${base}/${collection}/import`, (call) => {
      const { nodePools } = clusterOf(call);
      const pool = own(nodePools, call.parameter('nodePoolName'));
      const known = Object.keys(nodePools).join(', ');
      if (!pool) throw refuse('NODE_POOL_NOT_FOUND', `No such node pool. This cluster has: ${known}`);
      const draft = { ...pool, oceanId: call.parameter('oceanId') };
      return [kind === 'aks-vng' ? { virtualNodeGroup: draft } : draft];
    }),
    route('post', `${base}/${collection}`, ({ state, body }) => {
      const sent = bodyUnder(collection, body);
      const oceanId = textAt(sent, '/oceanId') ?? '';
      const group = { kind, item: { id: newId(kind === 'aks-vng' ? 'vng' : 'ols'), oceanId }, machines: [] };
      return [writer.create(state.groups, group, admitted(state, oceanId, omit(sent, ['oceanId'])))];
    }),
    route('get', `${base}/${collection}/:id`, (call) => [writer.view(groupOf(call))]),
    route('put', `${base}/${collection}/:id`, (call) => {
      const [group, sent] = [groupOf(call), bodyUnder(collection, call.body)];
      return [writer.update(group, admitted(call.state, textAt(group.item, '/oceanId'), sent))];
    }),
    route('delete', `${base}/${collection}/:id`, (call) => {
      call.state.groups.splice(call.state.groups.indexOf(groupOf(call)), 1);
    }),
  ];
}
