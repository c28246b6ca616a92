import { Cluster, ClusterList, Relations } from '#core/api/clusters.ts';
import { listClusters, readCluster } from '#server/work/reads/clusters.ts';
import { readRelations } from '#server/work/reads/relations.ts';
import type { UsageReadSources } from '#server/work/read-sources.ts';
import type { PoolSources } from '#server/work/workloads/other-pools.ts';
import { RESOURCE_PATH, route, type Route } from '../route.ts';

export const clusterRoutes = (sources: UsageReadSources & PoolSources): Route[] => [
  route({
    method: 'GET',
    path: '/api/v1/clusters',
    summary: 'List the clusters, with their labels and what runs in them',
    access: 'signed-in',
    responses: { 200: ClusterList },
    handle: ({ caller }) => listClusters(sources, caller),
  }),
  route({
    method: 'GET',
    path: '/api/v1/clusters/:name',
    summary: 'Read a cluster, with its pools and what is not ready',
    access: 'signed-in',
    responses: { 200: Cluster },
    handle: ({ caller, params }) => readCluster(sources, caller, params.name),
  }),
  route({
    method: 'GET',
    path: `${RESOURCE_PATH}/relations`,
    summary: 'List what a resource uses, and what uses it',
    access: 'read',
    responses: { 200: Relations },
    handle: (call) => readRelations(sources, call, call.params),
  }),
];
