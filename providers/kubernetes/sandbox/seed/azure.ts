import { aksNodeClasses } from '../kinds/aks-node-class.ts';
import type { SeedObject } from './seed-object.ts';

export const azure: SeedObject[] = [
  {
    definition: aksNodeClasses,
    ageInDays: 12,
    metadata: { name: 'azure-linux' },
    spec: { imageFamily: 'AzureLinux', maxPods: 110, tags: { team: 'platform' } },
  },
];
