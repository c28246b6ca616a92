import type { JsonObject } from '#core/json.ts';
import { nodeConfigurations, nodeTemplates } from '../kinds/crossplane.ts';
import type { SeedObject } from './seed-object.ts';

const clusterId = '6d0f3b52-91c4-4a7e-b8d6-2e5a7c19f403';
const ANALYTICS = 'b3a91e70-5c2d-4f86-9a14-7d60e8c2f5b1';

const named = (name: string, externalName: string, labels?: JsonObject): JsonObject => ({
  name,
  ...(labels && { labels }),
  annotations: { 'crossplane.io/external-name': externalName },
});

const onEks = {
  clusterId,
  subnets: ['subnet-0e4a19c7b3d852f60', 'subnet-07c2d6f1a9e4b3851'],
  eks: [
    {
      instanceProfileArn: 'arn:aws:iam::111122223333:instance-profile/analytics-nodes',
      securityGroups: ['sg-09d3b7e5c1a2f4680'],
      eksImageFamily: 'al2023',
      volumeType: 'gp3',
      imdsV1: false,
    },
  ],
};

export const crossplane: SeedObject[] = [
  {
    definition: nodeConfigurations,
    ageInDays: 97,
    metadata: named('analytics', ANALYTICS),
    spec: {
      forProvider: {
        name: 'analytics',
        ...onEks,
        minDiskSize: 150,
        tags: { team: 'data' },
        initScript: btoa('#!/bin/bash\nmkdir -p /mnt/spill\nchmod 1777 /mnt/spill\n'),
        kubeletConfig: '{"registryBurst":20,  "registryPullQPS":10}',
      },
    },
  },
  {
    definition: nodeConfigurations,
    ageInDays: 12,
    metadata: named('small-disks', '41c7d9e2-08b5-4e3a-a6f1-c92b5d7e0a38'),
    spec: { deletionPolicy: 'Orphan', forProvider: { name: 'small-disks', ...onEks, minDiskSize: 20 } },
  },
  {
    definition: nodeTemplates,
    ageInDays: 96,
    metadata: named('spark-executors', 'spark-executors', {
      'kustomize.toolkit.fluxcd.io/name': 'analytics',
      'kustomize.toolkit.fluxcd.io/namespace': 'flux-system',
    }),
    spec: {
      forProvider: {
        name: 'spark-executors',
        clusterId,
        configurationId: ANALYTICS,
        isEnabled: true,
        shouldTaint: true,
        customTaints: [{ key: 'example.com/workload', value: 'spark', effect: 'NoSchedule' }],
        constraints: [
          {
            architectures: ['amd64', 'arm64'],
            instanceFamilies: [{ include: ['r7g', 'r7i'] }],
            minCpu: 8,
            maxCpu: 32,
            spot: true,
            useSpotFallbacks: true,
          },
        ],
      },
    },
  },
];
