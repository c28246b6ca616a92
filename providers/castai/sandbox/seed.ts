import { digitsOf } from '../../kit/cluster-outline.ts';
import { DEFAULT_TEMPLATE } from '../template.ts';
import { clusterFrom, type Plan } from './plan.ts';
import type { State } from './state.ts';

export const EKS = '3e9c1b74-52af-4d08-b6e3-8f1a7c2d5e40';
export const GKE = 'a72d5f18-0c6b-4e93-9d47-2b8e6f3a1c55';
export const AKS = '6f48e2c9-b731-4a5d-8e02-c5d9a4b7f316';
export const MONITORED = 'd05b7a63-49e8-4f1c-a2b6-7e3c1f8d9a24';

export function eks(): Plan {
  const zones = ['eu-central-1a', 'eu-central-1b', 'eu-central-1c'];
  const subnets = ['private', 'public'].flatMap((tier, offset) =>
    zones.map((zone, index) => ({
      id: `subnet-0${digitsOf(tier + zone).slice(0, 16)}`,
      cidr: `10.20.${(offset * 3 + index) * 16}.0/20`,
      zone: { id: `euc1-az${index + 1}`, name: zone },
      availableIpAddressCount: 3900 - index * 412,
      tags: { Name: `${tier}-${zone.slice(-2)}` },
    })),
  );
  const securityGroups = [
    { id: 'sg-0a41c7e93b58d2f60', name: 'shop-nodes', description: 'Node to node and control plane' },
    { id: 'sg-07d2b95e1c34f8a61', name: 'shop-databases', description: 'Reaches the databases' },
  ];
  const arn = 'arn:aws:iam::123456789012:instance-profile/cast-shop-nodes';
  const common = {
    subnets: subnets.slice(0, 3).map(({ id }) => id),
    tags: { team: 'platform', env: 'production' },
  };
  const block = { instanceProfileArn: arn, securityGroups: ['sg-0a41c7e93b58d2f60'], imdsV1: false };
  return {
    id: EKS,
    name: 'shop-eks',
    platform: 'eks',
    region: 'eu-central-1',
    zones,
    automated: true,
    suggestions: { subnets, securityGroups, instanceProfiles: [{ arn, name: 'cast-shop-nodes' }] },
    configurations: {
      default: { ...common, eks: { ...block, imageFamily: 'FAMILY_AL2023', volumeType: 'gp3' } },
      'large-disks': {
        ...common,
        minDiskSize: 300,
        diskCpuRatio: 10,
        drainTimeoutSec: 600,
        initScript: btoa('#!/bin/bash\nset -euo pipefail\nsysctl -w vm.max_map_count=262144\n'),
        kubeletConfig: { registryPullQPS: 20, imageGCHighThresholdPercent: 80 },
        eks: {
          ...block,
          imageFamily: 'FAMILY_AL2023',
          volumeType: 'gp3',
          volumeIops: 6000,
          volumeThroughput: 250,
        },
      },
      bottlerocket: { ...common, eks: { ...block, imageFamily: 'FAMILY_BOTTLEROCKET' } },
    },
    templates: {
      [DEFAULT_TEMPLATE]: {
        body: { constraints: { onDemand: true, minCpu: 4, maxCpu: 32 } },
        pools: [[4, 'm6a.2xlarge']],
      },
      'spot-workers': {
        body: {
          shouldTaint: true,
          customTaints: [{ key: 'example.com/workers', value: 'spot' }],
          customLabels: { 'example.com/pool': 'workers' },
          constraints: {
            spot: true,
            onDemand: false,
            useSpotFallbacks: true,
            fallbackRestoreRateSeconds: 1800,
            architectures: ['amd64', 'arm64'],
            instanceFamilies: { include: ['c6a', 'c7g', 'm6a', 'm7g'], exclude: [] },
            minCpu: 4,
            maxCpu: 16,
            storageOptimized: false,
            resourceLimits: { cpuLimitEnabled: true, cpuLimitMaxCores: 160 },
          },
        },
        pools: [
          [5, 'c7g.2xlarge', 'spot'],
          [3, 'm6a.2xlarge', 'spot'],
          [1, 'c6a.2xlarge'],
        ],
      },
      'gpu-training': {
        configuration: 'large-disks',
        body: {
          shouldTaint: true,
          gpu: { sharingStrategy: 'GPU_SHARING_STRATEGY_TIME_SLICING', defaultSharedClientsPerGpu: 2 },
          constraints: { onDemand: true, isGpuOnly: true, gpu: { manufacturers: ['NVIDIA'], maxCount: 4 } },
        },
        pools: [[2, 'g5.2xlarge']],
      },
    },
  };
}

export function gke(): Plan {
  const subnet = 'projects/example-data/regions/europe-west4/subnetworks/gke-nodes';
  return {
    id: GKE,
    name: 'data-gke',
    platform: 'gke',
    region: 'europe-west4',
    zones: ['europe-west4-a', 'europe-west4-b', 'europe-west4-c'],
    automated: true,
    suggestions: { subnets: [{ id: subnet, cidr: '10.40.0.0/20' }] },
    configurations: {
      default: { subnets: [subnet], gke: { diskType: 'pd-balanced', networkTags: ['gke-data'] } },
    },
    templates: {
      [DEFAULT_TEMPLATE]: { body: { constraints: { onDemand: true } }, pools: [[3, 'e2-standard-8']] },
      'nightly-etl': {
        body: {
          isEnabled: false,
          constraints: { spot: true, minMemory: 65_536, instanceFamilies: { include: ['n2', 'n2d'] } },
        },
      },
    },
  };
}

export function aks(): Plan {
  const subnet =
    '/subscriptions/00000000-0000-4000-8000-000000000000/resourceGroups/office/providers/Microsoft.Network/virtualNetworks/office/subnets/aks-nodes';
  return {
    id: AKS,
    name: 'office-aks',
    platform: 'aks',
    region: 'westeurope',
    zones: ['westeurope-1', 'westeurope-2', 'westeurope-3'],
    automated: true,
    suggestions: { subnets: [{ id: subnet, cidr: '10.60.0.0/22' }] },
    configurations: {
      default: { subnets: [subnet], aks: { imageFamily: 'FAMILY_AZURE_LINUX', maxPodsPerNode: 60 } },
    },
    templates: {
      [DEFAULT_TEMPLATE]: { body: { constraints: { onDemand: true } }, pools: [[3, 'Standard_D4s_v5']] },
    },
  };
}

const monitored = (): Plan => ({
  ...eks(),
  id: MONITORED,
  name: 'trial-eks',
  automated: false,
  configurations: {},
  templates: {},
});

export const seed = (): State => ({ clusters: [eks(), gke(), aks(), monitored()].map(clusterFrom) });
