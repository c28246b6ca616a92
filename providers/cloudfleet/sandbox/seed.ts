import type { JsonObject } from '#core/json.ts';
import { digitsOf } from '../../kit/cluster-outline.ts';
import { hoursAgo } from '../../kit/imitation.ts';
import { ARCH, CAPACITY_TYPE, FAMILY, REGION } from '../values.ts';
import { FAULTS } from './faults.ts';
import type { SandboxCluster, SandboxFleet, State } from './state.ts';

export const PRODUCTION = '7d1f6c52-3b0e-4a57-9c1d-5e8a2f4b6c90';
export const STAGING = 'c4a9e0b7-81d3-4f26-b5a8-0d7e3c9f1a42';
export const DRILLS = 'e58b2d14-6f7a-4c03-a9e1-3b4c8d0f7a65';
export const STILL_CREATING = '1b6e9a38-d24c-4e85-87f0-9a5d6c2e3b17';

export const hetzner = { enabled: true };
export const aws = { enabled: true, controllerRoleArn: 'arn:aws:iam::123456789012:role/cfke-controller' };
const gcp = { enabled: true, project: 'example-platform-prod' };

export type Pool = [
  count: number,
  cloud: string,
  type: string,
  region: string,
  zone: string,
  capacity?: 'spot',
];

export function fleet(
  id: string,
  changedHoursAgo: number,
  body: JsonObject,
  pools: Pool[] = [],
): SandboxFleet {
  const nodes = pools
    .flatMap((pool) => Array.from({ length: pool[0] }, () => pool))
    .map(([, cloud, type, region, zone, capacity], index) => ({
      name: `${id}-${digitsOf(`${id}${type}${index}`).slice(0, 5)}`,
      cloud,
      type,
      region,
      zone,
      capacity: capacity ?? 'on-demand',
      createdAt: hoursAgo(capacity ? 2 + index : 30 + index * 41),
    }));
  return {
    id,
    body,
    hasKey: body.hetzner !== undefined,
    createdAt: hoursAgo(2400 + changedHoursAgo),
    updatedAt: hoursAgo(changedHoursAgo),
    nodes,
  };
}

const production = (): SandboxFleet[] => [
  fleet(
    'general',
    26,
    {
      limits: { cpu: 128 },
      hetzner,
      aws,
      constraints: {
        [REGION]: ['fsn1', 'nbg1', 'eu-central-1'],
        [FAMILY]: ['cax', 'ccx', 'cpx', 'm7g', 'm7i'],
        [ARCH]: ['amd64', 'arm64'],
      },
    },
    [
      [3, 'hetzner', 'ccx33', 'fsn1', 'fsn1-dc14'],
      [2, 'hetzner', 'cax31', 'fsn1', 'fsn1-dc14'],
      [3, 'hetzner', 'ccx23', 'nbg1', 'nbg1-dc3'],
      [1, 'hetzner', 'cax41', 'nbg1', 'nbg1-dc3'],
      [2, 'aws', 'm7i.2xlarge', 'eu-central-1', 'eu-central-1a', 'spot'],
      [1, 'aws', 'm7g.xlarge', 'eu-central-1', 'eu-central-1b', 'spot'],
    ],
  ),
  fleet(
    'databases',
    530,
    {
      limits: { cpu: 32 },
      hetzner,
      constraints: { [REGION]: ['fsn1'], [FAMILY]: ['ccx'], [CAPACITY_TYPE]: ['on-demand'] },
      taints: [{ key: 'example.com/dedicated', value: 'databases', effect: 'NoSchedule' }],
    },
    [[3, 'hetzner', 'ccx33', 'fsn1', 'fsn1-dc14']],
  ),
  fleet(
    'batch',
    5,
    {
      limits: { cpu: 256 },
      aws,
      gcp,
      constraints: {
        [REGION]: ['eu-central-1', 'eu-west-1', 'europe-west3', 'europe-west4'],
        [FAMILY]: ['c6a', 'c7a', 'c7i', 'c2d', 'n2d'],
        [CAPACITY_TYPE]: ['spot'],
      },
      scalingProfile: 'aggressive',
      taints: [{ key: 'example.com/batch', effect: 'NoSchedule' }],
    },
    [
      [4, 'aws', 'c6a.4xlarge', 'eu-west-1', 'eu-west-1b', 'spot'],
      [3, 'gcp', 'n2d-standard-8', 'europe-west4', 'europe-west4-a', 'spot'],
    ],
  ),
  fleet(
    'inference',
    170,
    {
      limits: { cpu: 48 },
      gcp,
      constraints: { [REGION]: ['europe-west4'], [FAMILY]: ['g2'], [CAPACITY_TYPE]: ['on-demand'] },
      taints: [{ key: 'nvidia.com/gpu', value: 'true', effect: 'NoSchedule' }],
    },
    [[2, 'gcp', 'g2-standard-8', 'europe-west4', 'europe-west4-b']],
  ),
];

const staging = (): SandboxFleet[] => [
  fleet(
    'apps',
    72,
    {
      limits: { cpu: 24 },
      hetzner,
      constraints: { [REGION]: ['hel1'], [ARCH]: ['amd64', 'arm64'] },
      scalingProfile: 'aggressive',
    },
    [[3, 'hetzner', 'cax21', 'hel1', 'hel1-dc2']],
  ),
  fleet('load-tests', 340, { limits: { cpu: 0 }, hetzner, constraints: { [FAMILY]: ['ccx'] } }),
  {
    ...fleet('us-preview', 3, { limits: { cpu: 16 }, aws, constraints: { [REGION]: ['us-east-1'] } }),
    problem: 'the controller role does not trust this cluster',
  },
];

const drills = (): SandboxFleet[] => [
  ...Object.keys(FAULTS).map((id, index) =>
    fleet(id, 900 + index, { limits: { cpu: 16 }, hetzner, constraints: { [REGION]: ['nbg1'] } }, [
      [1, 'hetzner', 'ccx13', 'nbg1', 'nbg1-dc3'],
    ]),
  ),
  fleet('newer-api', 880, {
    limits: { cpu: 16, memory: 64 },
    aws,
    constraints: { [REGION]: ['eu-central-1', 'eu-south-2'], [FAMILY]: ['m7i', 'm8i'] },
    disruption: { maxUnavailable: '10%', windows: ['Sat 02:00-05:00'] },
  }),
];

export function cluster(
  id: string,
  name: string,
  fleets: SandboxFleet[],
  status = 'deployed',
): SandboxCluster {
  return { id, name, region: 'europe-central-1a', tier: id === PRODUCTION ? 'pro' : 'basic', status, fleets };
}

export const seed = (): State => ({
  clusters: [
    cluster(PRODUCTION, 'production', production()),
    cluster(STAGING, 'staging', staging()),
    cluster(DRILLS, 'drills', drills()),
    cluster(STILL_CREATING, 'analytics', [], 'creating'),
  ],
});
