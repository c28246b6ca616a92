import { humanise, inSentence } from '#core/form/words.ts';
import type { JsonObject } from '#core/json.ts';
import type { Category, MachineType } from '#core/machines/catalog.ts';
import type { MachineQuery } from '#core/machines/query.ts';
import { getAt, type Pointer } from '#core/pointer.ts';
import { Fields, GPUS, MEMORY_GIB, VCPUS } from '../../catalog/fields.ts';
import { azureKey } from '../../catalog/traits.ts';
import { FROM_CLUSTER, inRegion, spotShare } from './shared.ts';

const at = (name: string): Pointer => `/vmSizes/filters/${name}`;

const VM_TYPES: Record<Category, string> = {
  general: 'generalPurpose',
  burstable: 'generalPurpose',
  compute: 'computeOptimized',
  memory: 'memoryOptimized',
  storage: 'storageOptimized',
  hpc: 'highPerformanceCompute',
  gpu: 'GPU',
  accelerator: 'GPU',
};

/** X86_64 covers both makers, and AMD64 means AMD's processors alone. */
function architecturesOf({ architecture, processor }: MachineType): string[] {
  if (architecture === 'arm64') return ['ARM64'];
  return ['X86_64', processor === 'amd' ? 'AMD64' : 'INTEL64'];
}

function gpuTypesOf({ accelerator }: MachineType): string[] {
  if (accelerator === undefined) return [];
  if (accelerator === 'MI25') return ['amd-radeon-instinct-mi25'];
  return [accelerator === 'A10' ? 'nvidia-a10' : `nvidia-tesla-${accelerator.toLowerCase()}`];
}

export function aksMachines(group: JsonObject, cluster: JsonObject): MachineQuery {
  // A blank field takes the value at the same path in the cluster's template.
  const fields = new Fields(group, {
    origin: FROM_CLUSTER,
    valueAt: (path) => getAt(cluster, `/virtualNodeGroupTemplate${path}`),
  });
  const series = { facet: 'family', title: 'series', normalise: azureKey } as const;
  return {
    clouds: ['azure'],
    location: inRegion(getAt(cluster, '/aks/region')),
    constraints: [
      fields.list(at('series'), series),
      fields.list(at('excludeSeries'), { ...series, excludes: true }),
      fields.list(at('architectures'), {
        facet: 'architecture',
        title: 'architecture',
        read: architecturesOf,
        normalise: (name) => name.toUpperCase(),
      }),
      fields.list(at('vmTypes'), {
        facet: 'other',
        title: 'VM type',
        read: ({ category }) => [VM_TYPES[category]],
        label: (name) => inSentence(humanise(name)),
      }),
      fields.list(at('gpuTypes'), { facet: 'other', title: 'GPU type', read: gpuTypesOf }),
      ...fields.bounds(VCPUS, at('minVCpu'), at('maxVCpu')),
      ...fields.bounds(MEMORY_GIB, at('minMemoryGiB'), at('maxMemoryGiB')),
      ...fields.bounds(GPUS, at('minGpu'), at('maxGpu')),
      spotShare(fields, '/strategy/spotPercentage', '/strategy/fallbackToOd'),
    ],
    // Only Azure's Resource SKUs API has these facts, and it needs a subscription's credentials.
    notApplied: fields.unapplied({
      [at('minNICs')]: 'Network interfaces',
      [at('minDisk')]: 'Data disks',
      [at('diskPerformance')]: 'Disk performance',
      [at('acceleratedNetworking')]: 'Accelerated networking',
    }),
    limit: fields.limit('/nodeCountLimits/maxCount', 'nodes'),
  };
}
