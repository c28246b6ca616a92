import type { JsonObject } from '#core/json.ts';
import { FAILING_ROLL } from '../progress.ts';
import type { Cluster, Group } from '../state.ts';
import { groupAt, type Site } from './build.ts';

const site = (oceanId: string): Site => ({
  kind: 'aks-vng',
  oceanId,
  zones: ['1', '2', '3'],
  machineId: (group, digits) => `aks-${group.replaceAll('-', '').slice(0, 9)}-vmss${digits.slice(0, 6)}`,
});

const [production, staging] = [site('o-a1c5e001'), site('o-a1c5e002')];

function cluster({ kind, oceanId = '' }: Site, name: string, region: string, template: JsonObject): Cluster {
  const virtualNodeGroupTemplate = {
    availabilityZones: ['1', '2', '3'],
    nodePoolProperties: { maxPodsPerNode: 110, osDiskSizeGB: 128, osDiskType: 'Managed', osType: 'Linux' },
    nodeCountLimits: { minCount: 0, maxCount: 100 },
    strategy: { spotPercentage: 100, fallbackToOd: true },
    vmSizes: { filters: { architectures: ['X86_64'], minVCpu: 2, maxVCpu: 32 } },
    ...template,
  };
  const userpool = {
    name: 'userpool',
    availabilityZones: ['1', '2'],
    nodePoolProperties: { maxPodsPerNode: 50, osDiskSizeGB: 256, osType: 'Linux', osSKU: 'AzureLinux' },
    nodeCountLimits: { minCount: 1, maxCount: 8 },
    labels: { workload: 'user' },
  };
  const item = { id: oceanId, name, aks: { clusterName: name, region }, virtualNodeGroupTemplate };
  return { kind, item, nodePools: { userpool } };
}

export const aksClusters = (): Cluster[] => [
  cluster(production, 'aks-production', 'westeurope', { tags: { environment: 'production' } }),
  cluster(staging, 'aks-staging', 'northeurope', {
    nodeCountLimits: { minCount: 0, maxCount: 20 },
    scheduling: { shutdownHours: { isEnabled: true, timeWindows: ['Sat:00:00-Mon:00:00'] } },
  }),
];

const FAULTS = ['fault-refused', 'fault-ignored', 'fault-lost-reply'];

export const aksGroups = (): Group[] => [
  groupAt(
    production,
    'vng-0a11ce01',
    {
      name: 'storefront',
      availabilityZones: ['1', '2', '3'],
      nodeCountLimits: { minCount: 3, maxCount: 30 },
      strategy: { orientation: 'availability', spotPercentage: 70, fallbackToOd: true },
      vmSizes: {
        filters: { series: ['Dsv5', 'Dasv5', 'Dds_v4'], minVCpu: 4, maxVCpu: 16, minMemoryGiB: 16 },
      },
      autoScale: { headrooms: [{ numOfUnits: 2, cpuPerUnit: 1000, memoryPerUnit: 2048 }] },
      nodePoolProperties: { osType: 'Linux', osSKU: 'AzureLinux', kubernetesVersion: null },
      labels: { 'example.com/team': 'storefront', tier: 'web' },
      tags: { 'cost-centre': '4100' },
    },
    [4, 'Standard_D8s_v5', 'spot'],
    [3, 'Standard_D4as_v5', 'spot'],
    [3, 'Standard_D4s_v5', 'on-demand'],
  ),
  groupAt(
    production,
    'vng-0a11ce02',
    {
      name: 'search',
      nodeCountLimits: { minCount: 3, maxCount: 6 },
      strategy: { spotPercentage: 0, shouldUtilizeCommitments: true, drainingTimeout: 900 },
      vmSizes: { filters: { vmTypes: ['memoryOptimized'], minMemoryGiB: 64, diskPerformance: 'Premium' } },
      nodePoolProperties: { osDiskSizeGB: 512, linuxOSConfig: { sysctls: { vmMaxMapCount: 262_144 } } },
      restrictScaleDown: true,
      labels: { 'example.com/team': 'search' },
      taints: [{ key: 'dedicated', value: 'search', effect: 'NoSchedule' }],
    },
    [3, 'Standard_E8s_v5', 'on-demand'],
  ),
  groupAt(
    production,
    'vng-0a11ce03',
    {
      name: 'image-tagging',
      nodeCountLimits: { maxCount: 4 },
      strategy: { orientation: 'cost', spotPercentage: 100 },
      vmSizes: { filters: { vmTypes: ['GPU'], gpuTypes: ['nvidia-tesla-t4'], minGpu: 1 } },
      taints: [{ key: 'nvidia.com/gpu', value: 'present', effect: 'NoSchedule' }],
    },
    [2, 'Standard_NC4as_T4_v3', 'spot'],
  ),
  groupAt(
    staging,
    'vng-0a11ce04',
    {
      name: 'previews',
      nodeCountLimits: { minCount: 0, maxCount: 10 },
      strategy: { orientation: 'cost', spotPercentage: 100, fallbackToOd: false },
      vmSizes: { filters: { architectures: ['ARM64'], maxVCpu: 8 } },
      scheduling: { shutdownHours: { isEnabled: true, timeWindows: ['Fri:20:00-Mon:06:00'] } },
    },
    [3, 'Standard_D4ps_v5', 'spot'],
  ),
  ...[...FAULTS, FAILING_ROLL].map((name, index) =>
    groupAt(
      staging,
      `vng-fa01700${index + 1}`,
      { name, nodeCountLimits: { minCount: 0, maxCount: 4 }, strategy: { spotPercentage: 100 } },
      [2, 'Standard_D2s_v5', 'spot'],
    ),
  ),
];
