import type { RequestHandler } from 'msw';
import { omit, type JsonObject } from '#core/json.ts';
import { getAt, setAt } from '#core/pointer.ts';
import type { Flavour } from '../ocean/flavour.ts';
import { textAt } from '../wire.ts';
import { bodyUnder, newId, refuse, type Call, type Route } from './api.ts';
import { aksClusters } from './estate/aks.ts';
import { gkeClusters } from './estate/gke.ts';
import { findCluster, groupsIn } from './ocean.ts';
import type { Cluster } from './state.ts';
import type { Vault } from './vault.ts';
import { writerFor } from './writes.ts';

/** A cluster in the cloud that Ocean does not run yet, so that there is something to import. */
const UNMANAGED = 'reporting';

/** What ties a cluster to its cloud follows from its name, since seeds and older state files leave it out. */
function identified(cluster: Cluster): Cluster {
  const name = textAt(cluster.item, '/name') ?? '';
  const identity = {
    [cluster.kind === 'ecs-vng' ? '/clusterName' : '/controllerClusterId']: name,
    ...(cluster.kind === 'aks-vng' && {
      '/aks/resourceGroupName': name,
      '/aks/infrastructureResourceGroupName': `MC_${name}`,
    }),
  };
  for (const [path, value] of Object.entries(identity)) {
    if (getAt(cluster.item, path) === undefined) cluster.item = setAt(cluster.item, path, value);
  }
  return cluster;
}

function draftOf(kind: string, name: string): JsonObject {
  const [model] = kind === 'aks-vng' ? aksClusters() : gkeClusters();
  if (!model || name !== UNMANAGED)
    throw refuse('CLUSTER_NOT_FOUND', `No such cluster. This account has: ${UNMANAGED}`);
  const item = setAt(
    { ...omit(model.item, ['id']), name },
    kind === 'aks-vng' ? '/aks/clusterName' : '/gke/clusterName',
    name,
  );
  return { cluster: identified({ ...model, item }).item };
}

export function clusterHandlers(route: Route, vault: Vault, flavour: Flavour): RequestHandler[] {
  const { schema, importer } = flavour.cluster;
  const kind = flavour.summary.id;
  const base = `/${flavour.base.join('/')}/cluster`;
  const writer = writerFor(schema, 'cluster', vault);
  const clusterOf = ({ state, parameter }: Call): Cluster =>
    identified(findCluster(state, kind, parameter('oceanId')));

  return [
    route('get', base, ({ state }) =>
      state.clusters
        .filter((cluster) => cluster.kind === kind)
        .map((cluster) => writer.view(identified(cluster))),
    ),
    route('post', base, ({ state, body }) => [
      writer.create(
        state.clusters,
        { kind, item: { id: newId('o') }, nodePools: {} },
        bodyUnder('cluster', body),
      ),
    ]),
    route('get', `${base}/:oceanId`, (call) => [writer.view(clusterOf(call))]),
    route('put', `${base}/:oceanId`, (call) => [
      writer.update(clusterOf(call), bodyUnder('cluster', call.body)),
    ]),
    route('delete', `${base}/:oceanId`, (call) => {
      const [{ state }, cluster] = [call, clusterOf(call)];
      const lost = groupsIn(state, cluster);
      state.groups = state.groups.filter((group) => !lost.includes(group));
      state.clusters = state.clusters.filter((other) => other !== cluster);
    }),
    ...(importer
      ? [
          route('post', `${base}/${importer.route}/import`, ({ parameter }) => [
            draftOf(kind, parameter('clusterName') || parameter('aksClusterName')),
          ]),
        ]
      : []),
  ];
}
