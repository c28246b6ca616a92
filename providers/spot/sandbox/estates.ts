import {
  awsBatchesOf,
  awsFamiliesOf,
  digitsOf,
  type ClusterOutline,
  type PoolOutline,
} from '../../kit/cluster-outline.ts';
import { hoursAgo } from '../../kit/imitation.ts';
import { textAt } from '../wire.ts';
import { awsCluster, eks } from './estate/aws.ts';
import { groupAt, type Site } from './estate/build.ts';
import { sandbox } from './index.ts';
import type { Group, Roll, State } from './state.ts';

const SLOW_BATCH_MS = 30 * 60_000;

const basic = (): State => sandbox.seed() as State;
const nameOf = ({ item }: Group): string => textAt(item, '/name') ?? '';
const isFault = (group: Group): boolean => nameOf(group).startsWith('fault-');

/** One node at a time, so that it is still under way when someone looks. */
function slowRoll({ item, machines }: Group): Roll {
  const id = textAt(item, '/id') ?? '';
  return {
    id: `scr-${digitsOf(id).slice(0, 8)}`,
    owner: textAt(item, '/oceanId') ?? '',
    groupIds: [id],
    batches: machines.map((machine) => [machine.id]),
    finishedBatches: 1,
    batchMs: SLOW_BATCH_MS,
    status: 'IN_PROGRESS',
    createdAt: hoursAgo(0.5),
  };
}

/** The ordinary groups, one of them rolling and one close to its limit. */
export function company(): State {
  const moved = JSON.stringify(basic())
    // Its GKE cluster is also CAST AI's, so it is in that one's region.
    .replaceAll('europe-west1', 'europe-west4')
    // The built-in catalogue has no price for the older size.
    .replaceAll('Standard_D4ps_v5', 'Standard_D4ps_v6');
  const { clusters, groups } = JSON.parse(moved) as State;
  const added = groupAt(eks, 'more-brokers', { name: 'kafka' }, [2, 'm6a.xlarge', 'on-demand']);
  groups.find((group) => nameOf(group) === 'kafka')?.machines.push(...added.machines);
  return {
    clusters,
    groups: groups.filter((group) => !isFault(group)),
    rolls: groups.filter((group) => nameOf(group) === 'order-queue').map(slowRoll),
  };
}

export function faults(): State {
  const state = basic();
  const groups = state.groups.filter(isFault);
  const clusters = state.clusters.filter(({ item }) =>
    groups.some((group) => group.item.oceanId === item.id),
  );
  return { clusters, groups, rolls: [] };
}

function groupOf(site: Site, pool: PoolOutline): Group {
  const document = {
    name: pool.name,
    resourceLimits: { minInstanceCount: 0, maxInstanceCount: pool.maxNodes },
    strategy: { spotPercentage: Math.round((100 * pool.spotNodes) / (pool.spotNodes + pool.onDemandNodes)) },
    instanceTypesFilters: {
      includeFamilies: awsFamiliesOf(pool).filter((family) => pool.allowsArm || !family.endsWith('g')),
      minVcpu: pool.vcpusPerNode,
      maxVcpu: 16,
    },
    labels: [{ key: 'workload', value: pool.name }],
    ...(pool.image && { imageId: pool.image }),
  };
  const id = `ols-${digitsOf(`${site.oceanId}/${pool.name}`).slice(0, 8)}`;
  return groupAt(site, id, document, ...awsBatchesOf(pool));
}

export function outlined({ name, labels, image, pools }: ClusterOutline): State {
  const site = { ...eks, oceanId: `o-${digitsOf(name).slice(0, 8)}` };
  const tags = Object.entries(labels).map(([tagKey, tagValue]) => ({ tagKey, tagValue }));
  const groups = pools.map((pool) => groupOf(site, pool));
  // A cluster runs one roll at a time.
  const rolling = groups.find((_, index) => pools[index]?.trouble === 'changing');
  return {
    clusters: [awsCluster(site, name, { imageId: image, tags })],
    groups,
    rolls: rolling ? [slowRoll(rolling)] : [],
  };
}
