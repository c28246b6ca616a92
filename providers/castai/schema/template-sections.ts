import type { Section } from '#core/schema/annotations.ts';
import { capacity } from './capacity.ts';

const constraints = (...keys: string[]): string[] => keys.map((key) => `/constraints/${key}`);

export const sections: Section[] = [
  { title: 'General', fields: ['/name', '/configurationId', '/isEnabled', ...constraints('resourceLimits')] },
  {
    title: 'Capacity',
    description: 'How machines are bought.',
    fields: constraints(...Object.keys(capacity)),
  },
  {
    title: 'Machines',
    description: 'CAST AI buys the cheapest machine that passes every constraint and fits the pods.',
    fields: constraints('instanceFamilies', 'architectures', 'azs', 'os'),
  },
  {
    title: 'Size and price',
    description: 'For each node.',
    fields: constraints('minCpu', 'maxCpu', 'minMemory', 'maxMemory', 'maxPricePerCpu'),
  },
  {
    title: 'Scheduling',
    fields: ['/customLabels', '/shouldTaint', '/customTaints', ...constraints('lifecycleTaintsDisabled')],
  },
  {
    title: 'Hardware',
    folded: true,
    fields: [
      ...constraints(
        'cpuManufacturers',
        'computeOptimized',
        'storageOptimized',
        'bareMetal',
        'burstable',
        'customerSpecific',
      ),
      '/customInstancesEnabled',
      '/customInstancesWithExtendedMemoryEnabled',
    ],
  },
  { title: 'GPUs', folded: true, fields: [...constraints('isGpuOnly', 'gpu'), '/gpu'] },
  {
    title: 'Preferences',
    description: 'Which of the allowed machines come first.',
    folded: true,
    fields: [...constraints('architecturePriority', 'customPriority'), '/priceAdjustmentConfiguration'],
  },
  { title: 'Reserved capacity', folded: true, fields: constraints('aws', 'gcp', 'dedicatedNodeAffinity') },
  {
    title: 'Advanced',
    folded: true,
    fields: [
      '/rebalancingConfig',
      '/clmEnabled',
      '/clmNetworkingMode',
      '/stopEnabled',
      '/stuckPodResizeReconciliation',
      '/edgeLocationConfigs',
      '/edgeLocationIds',
    ],
  },
];
