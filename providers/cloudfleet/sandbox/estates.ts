import {
  architecturesOf,
  awsBatchesOf,
  cpuLimitOf,
  uuidOf,
  type ClusterOutline,
  type PoolOutline,
} from '../../kit/cluster-outline.ts';
import { ARCH, CAPACITY_TYPE, FAMILY, REGION } from '../values.ts';
import { aws, cluster, fleet, hetzner, PRODUCTION, seed, STAGING, type Pool } from './seed.ts';
import type { SandboxFleet, State } from './state.ts';

const isOrdinary = ({ id }: { id: string }): boolean => id === PRODUCTION || id === STAGING;

/** The ordinary fleets, with the databases close to their limit. */
export function company(): State {
  const clusters = seed().clusters.filter(isOrdinary);
  const databases = clusters.flatMap(({ fleets }) => fleets).find(({ id }) => id === 'databases');
  databases?.nodes.push(...fleet('databases', 0, {}, [[1, 'hetzner', 'ccx23', 'fsn1', 'fsn1-dc14']]).nodes);
  return { clusters };
}

export const faults = (): State => ({ clusters: seed().clusters.filter((each) => !isOrdinary(each)) });

const HETZNER_TYPES = { 4: 'ccx23', 8: 'ccx33', 16: 'ccx43' };

/** Steady nodes are Hetzner's, and spot nodes AWS's. */
function fleetOf(pool: PoolOutline, index: number): SandboxFleet {
  const usesSpot = pool.spotNodes > 0;
  const nodes = awsBatchesOf(pool).map(([count, type, capacity]): Pool =>
    capacity === 'spot'
      ? [count, 'aws', type, 'eu-central-1', 'eu-central-1a', 'spot']
      : [count, 'hetzner', HETZNER_TYPES[pool.vcpusPerNode], 'fsn1', 'fsn1-dc14'],
  );
  const constraints = {
    [REGION]: usesSpot ? ['fsn1', 'eu-central-1'] : ['fsn1'],
    ...(!usesSpot && { [FAMILY]: pool.allowsArm ? ['cax', 'ccx'] : ['ccx'] }),
    [ARCH]: architecturesOf(pool),
    [CAPACITY_TYPE]: usesSpot ? ['on-demand', 'spot'] : ['on-demand'],
  };
  const body = { limits: { cpu: cpuLimitOf(pool) }, hetzner, ...(usesSpot && { aws }), constraints };
  return {
    ...fleet(pool.name, 20 + index * 45, body, nodes),
    ...(pool.trouble === 'failing' && { problem: 'the Hetzner project has reached its server limit' }),
  };
}

export const outlined = ({ name, pools }: ClusterOutline): State => ({
  clusters: [cluster(uuidOf(name), name, pools.map(fleetOf))],
});
