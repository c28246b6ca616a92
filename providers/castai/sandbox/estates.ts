import {
  architecturesOf,
  awsBatchesOf,
  awsFamiliesOf,
  cpuLimitOf,
  uuidOf,
  type ClusterOutline,
  type PoolOutline,
} from '../../kit/cluster-outline.ts';
import { DEFAULT_TEMPLATE } from '../template.ts';
import { clusterFrom, type Plan } from './plan.ts';
import { aks, eks, gke, MONITORED, seed } from './seed.ts';
import type { State } from './state.ts';

/** The automated clusters, with the shop's spot workers close to their limit. */
export function company(): State {
  const shop = eks();
  shop.templates['spot-workers']?.pools?.push([6, 'm7g.2xlarge', 'spot'], [3, 'c6a.2xlarge', 'spot']);
  return { clusters: [shop, gke(), aks()].map(clusterFrom) };
}

export const faults = (): State => ({ clusters: seed().clusters.filter(({ id }) => id === MONITORED) });

const templateOf = (pool: PoolOutline): Plan['templates'][string] => ({
  configuration: pool.image && 'pinned-image',
  body: {
    constraints: {
      onDemand: true,
      spot: pool.spotNodes > 0,
      architectures: architecturesOf(pool),
      instanceFamilies: { include: awsFamiliesOf(pool), exclude: [] },
      resourceLimits: { cpuLimitEnabled: true, cpuLimitMaxCores: cpuLimitOf(pool) },
    },
  },
  pools: awsBatchesOf(pool).map(([count, type, capacity]) =>
    capacity === 'spot' ? [count, type, 'spot'] : [count, type],
  ),
});

export function outlined({ name, labels, pools }: ClusterOutline): State {
  const model = eks();
  const standard = { ...model.configurations.default, tags: labels };
  const image = pools.find((pool) => pool.image)?.image;
  const plan: Plan = {
    ...model,
    id: uuidOf(name),
    name,
    configurations: { default: standard, ...(image && { 'pinned-image': { ...standard, image } }) },
    templates: {
      [DEFAULT_TEMPLATE]: { body: { constraints: { onDemand: true } } },
      ...Object.fromEntries(pools.map((pool) => [pool.name, templateOf(pool)])),
    },
  };
  return { clusters: [clusterFrom(plan)] };
}
