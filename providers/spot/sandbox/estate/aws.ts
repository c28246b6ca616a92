import type { JsonObject } from '#core/json.ts';
import type { Cluster, Group } from '../state.ts';
import { ec2Id, groupAt, type Site } from './build.ts';

const zones = ['eu-west-1a', 'eu-west-1b', 'eu-west-1c'];
export const eks: Site = { kind: 'aws-vng', oceanId: 'o-e45a0001', zones, machineId: ec2Id };
const ecs: Site = { kind: 'ecs-vng', oceanId: 'o-ec5a0001', zones, machineId: ec2Id };

export function awsCluster({ kind, oceanId = '' }: Site, name: string, launch: JsonObject): Cluster {
  const compute = {
    subnetIds: ['subnet-0a1b2c01', 'subnet-0a1b2c02', 'subnet-0a1b2c03'],
    launchSpecification: {
      securityGroupIds: ['sg-0a1b2c3d4'],
      iamInstanceProfile: { arn: `arn:aws:iam::111122223333:instance-profile/${name}-node` },
      associatePublicIpAddress: false,
      instanceMetadataOptions: { httpTokens: 'required', httpPutResponseHopLimit: 2 },
      tags: [{ tagKey: 'environment', tagValue: 'production' }],
      ...launch,
    },
  };
  const strategy = { fallbackToOd: true, utilizeReservedInstances: true, drainingTimeout: 300 };
  return { kind, item: { id: oceanId, name, region: 'eu-west-1', strategy, compute }, nodePools: {} };
}

const bootstrap = (flags: string): string =>
  btoa(`#!/bin/bash\nset -e\n/etc/eks/bootstrap.sh eks-data${flags}\n`);

export const awsClusters = (): Cluster[] => [
  awsCluster(eks, 'eks-data', {
    imageId: 'ami-0e45a0001c0de0001',
    rootVolumeSize: 80,
    userData: bootstrap(''),
  }),
  awsCluster(ecs, 'ecs-services', { imageId: 'ami-0ec5a0001c0de0001' }),
];

export const awsGroups = (): Group[] => [
  groupAt(
    eks,
    'ols-e45a0101',
    {
      name: 'spark-workers',
      resourceLimits: { minInstanceCount: 0, maxInstanceCount: 40 },
      strategy: { spotPercentage: 100, orientation: { availabilityVsCost: 'costOriented' } },
      instanceTypes: null,
      instanceTypesFilters: {
        includeFamilies: ['r5', 'r6i', 'r6a'],
        minVcpu: 8,
        maxVcpu: 32,
        excludeMetal: true,
      },
      labels: [{ key: 'workload', value: 'spark' }],
      taints: [{ key: 'dedicated', value: 'spark', effect: 'NoSchedule' }],
      tags: [{ tagKey: 'team', tagValue: 'data' }],
      userData: bootstrap(' --local-disks raid0'),
      blockDeviceMappings: [
        {
          deviceName: '/dev/xvda',
          ebs: { volumeType: 'gp3', volumeSize: 200, throughput: 250, encrypted: true },
        },
      ],
      scheduling: {
        tasks: [
          {
            taskType: 'manualHeadroomUpdate',
            isEnabled: true,
            cronExpression: '45 1 * * *',
            config: { headrooms: [{ numOfUnits: 6, cpuPerUnit: 4000, memoryPerUnit: 16_384 }] },
          },
        ],
      },
    },
    [4, 'r6i.2xlarge', 'spot'],
    [2, 'r5.4xlarge', 'spot'],
  ),
  groupAt(
    eks,
    'ols-e45a0102',
    {
      name: 'kafka',
      resourceLimits: { minInstanceCount: 3, maxInstanceCount: 6 },
      strategy: { spotPercentage: 0, drainingTimeout: 900 },
      instanceTypes: ['m6i.xlarge', 'm6a.xlarge'],
      imageId: 'ami-0e45a0001c0de0002',
      rootVolumeSize: 120,
      restrictScaleDown: true,
      labels: [{ key: 'workload', value: 'kafka' }],
      instanceMetadataOptions: { httpTokens: 'required', httpPutResponseHopLimit: 1 },
    },
    [3, 'm6i.xlarge', 'on-demand'],
  ),
  groupAt(
    ecs,
    'ols-ec5a0101',
    {
      name: 'order-queue',
      strategy: { spotPercentage: 80 },
      instanceTypes: ['c6i.large', 'c6a.large', 'c5.large'],
      preferredSpotTypes: ['c6a.large'],
      attributes: [{ key: 'role', value: 'queue' }],
      iamInstanceProfile: { name: 'order-queue-node' },
      userData: btoa('#!/bin/bash\necho ECS_CLUSTER=ecs-services >> /etc/ecs/ecs.config\n'),
      autoScale: { headrooms: [{ numOfUnits: 2, cpuPerUnit: 512, memoryPerUnit: 1024 }] },
      restrictScaleDown: true,
    },
    [4, 'c6a.large', 'spot'],
    [1, 'c6i.large', 'on-demand'],
  ),
];
