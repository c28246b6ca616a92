import type { JsonObject } from '#core/json.ts';
import {
  architecturesOf,
  awsBatchesOf,
  awsFamiliesOf,
  cpuLimitOf,
  type ClusterOutline,
  type PoolOutline,
} from '../../kit/cluster-outline.ts';
import { hoursAgo } from './definition.ts';
import { ec2NodeClasses } from './kinds/ec2-node-class.ts';
import { nodePools } from './kinds/node-pool.ts';
import { faulty, ordinary, stateOf } from './seed/index.ts';
import { architectures, capacity, families, nodeClass, template } from './seed/karpenter.ts';
import { RUNNING } from './seed/nodes.ts';
import type { SeedObject } from './seed/seed-object.ts';
import { inPool, shopWorkloads, withWorkloads, type SeedWorkload } from './seed/workloads.ts';
import type { State } from './records.ts';

/** The ordinary objects, with checkout close to its limit. Another provider has started `others.all` in the cluster. */
export function company(others: { all: string[]; workers: string[] }): State {
  const state = stateOf(ordinary, {
    ...RUNNING,
    checkout: [
      [6, 'm7i.2xlarge', 'on-demand'],
      [3, 'r7i.xlarge', 'on-demand'],
    ],
  });
  return withWorkloads(state, shopWorkloads(others.workers), others.all);
}

export const faults = (): State => stateOf(faulty, {});

const hasOwnClass = ({ image, trouble }: PoolOutline): boolean =>
  image !== undefined || trouble === 'failing';

function poolOf(pool: PoolOutline, index: number): SeedObject {
  const requirements = [
    architectures(...architecturesOf(pool)),
    pool.spotNodes > 0 ? capacity('on-demand', 'spot') : capacity('on-demand'),
    families(...awsFamiliesOf(pool)),
  ];
  return {
    definition: nodePools,
    ageInDays: 30 + index * 11,
    metadata: { name: pool.name, ...(pool.trouble === 'changing' && { deletionTimestamp: hoursAgo(0.3) }) },
    spec: {
      template: template(hasOwnClass(pool) ? pool.name : 'standard', requirements),
      limits: { cpu: cpuLimitOf(pool) },
      disruption: { consolidationPolicy: 'WhenEmptyOrUnderutilized', consolidateAfter: '5m' },
    },
  };
}

function classOf(cluster: ClusterOutline, pool?: PoolOutline): SeedObject {
  const discovery = pool?.trouble === 'failing' ? `${cluster.name}-old` : cluster.name;
  const spec: JsonObject = {
    ...nodeClass('al2023@v20261104', '80Gi', discovery),
    ...(pool?.image && { amiFamily: 'AL2023', amiSelectorTerms: [{ id: pool.image }] }),
    role: `KarpenterNodeRole-${cluster.name}`,
    tags: cluster.labels,
  };
  return { definition: ec2NodeClasses, ageInDays: 240, metadata: { name: pool?.name ?? 'standard' }, spec };
}

/** A pool at its limit has pods that wait for it. */
function workloadsOf({
  name,
  onDemandNodes,
  spotNodes,
  maxNodes,
  vcpusPerNode,
  trouble,
}: PoolOutline): SeedWorkload[] {
  const nodes = onDemandNodes + spotNodes;
  const spec = { nodeSelector: inPool(name) };
  const waiting = { name: `${name}/backlog`, pods: 2, spec, requests: { cpu: vcpusPerNode - 1 } };
  if (trouble === 'changing') return [];
  return [
    { name: `${name}/server`, pods: nodes * 2, on: inPool(name) },
    ...(nodes === maxNodes ? [waiting] : []),
  ];
}

export function outlined(cluster: ClusterOutline): State {
  const { pools } = cluster;
  const classes = [classOf(cluster), ...pools.filter(hasOwnClass).map((pool) => classOf(cluster, pool))];
  const running = Object.fromEntries(pools.map((pool) => [pool.name, awsBatchesOf(pool)]));
  return withWorkloads(stateOf([...pools.map(poolOf), ...classes], running), pools.flatMap(workloadsOf));
}
