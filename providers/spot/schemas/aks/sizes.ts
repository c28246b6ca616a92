import type { Option } from '#core/schema/annotations.ts';
import { azureSeriesOptions, typeOptions } from '../../../catalog/options.ts';
import { among, choice, decimal, integer, list, set, suggesting } from '../../../kit/schema.ts';
import { inline, NEW_NODES } from '../common.ts';
import { disjoint, ordered } from '../rules.ts';

const ARCHITECTURES: Option[] = [
  { value: 'X86_64', label: 'x86-64', description: 'Intel and AMD', keywords: ['x86', 'x64', 'amd64'] },
  { value: 'INTEL64', label: 'Intel only', keywords: ['x86', 'Xeon'] },
  { value: 'AMD64', label: 'AMD only', keywords: ['x86', 'EPYC'] },
  {
    value: 'ARM64',
    label: 'Arm',
    description: 'Ampere and Cobalt',
    keywords: ['aarch64', 'Ampere', 'Cobalt'],
  },
];

const VM_TYPES: Option[] = [
  { value: 'generalPurpose', label: 'General purpose', keywords: ['balanced'] },
  { value: 'computeOptimized', label: 'Compute optimised', keywords: ['CPU'] },
  { value: 'memoryOptimized', label: 'Memory optimised', keywords: ['RAM'] },
  { value: 'storageOptimized', label: 'Storage optimised', keywords: ['disk', 'NVMe'] },
  { value: 'highPerformanceCompute', label: 'High-performance compute', keywords: ['HPC'] },
  { value: 'GPU', label: 'GPU', keywords: ['accelerator', 'NVIDIA'] },
];

const gpu = (value: string, group: string, label: string): Option => ({
  value,
  label,
  group,
  keywords: ['GPU'],
});

const GPU_TYPES: Option[] = [
  ...['h100', 'a100', 'v100', 't4', 'p100', 'p40', 'm60', 'k80'].map((model) =>
    gpu(`nvidia-tesla-${model}`, 'NVIDIA', model.toUpperCase()),
  ),
  gpu('nvidia-a10', 'NVIDIA', 'A10'),
  gpu('amd-radeon-instinct-mi25', 'AMD', 'Radeon Instinct MI25'),
];

/** Spot spells series unevenly (`D v3`, `Dds_v4`, `Dsv2`), so any text is allowed and kept as it is. */
const series = suggesting(azureSeriesOptions());
const gpus = { minimum: 0, maximum: 8 };

const filters = inline(
  'Size filters',
  {
    architectures: set('Architectures', '', among(ARCHITECTURES), { ui: { whenUnset: 'any architecture' } }),
    vmTypes: set('VM types', '', among(VM_TYPES), { ui: { whenUnset: 'any type' } }),
    series: set('Series', 'Only sizes from these series are used.', series, {
      ui: { whenUnset: 'any series' },
    }),
    excludeSeries: set('Excluded series', '', series, { ui: { whenUnset: 'none excluded' } }),
    minVCpu: integer('Minimum vCPUs', '', { minimum: 2, ui: { unit: 'vCPU' } }),
    maxVCpu: integer('Maximum vCPUs', '', { minimum: 2, ui: { unit: 'vCPU' } }),
    minMemoryGiB: decimal('Minimum memory', '', { minimum: 4, ui: { unit: 'GiB' } }),
    maxMemoryGiB: decimal('Maximum memory', '', { minimum: 0, ui: { unit: 'GiB' } }),
    gpuTypes: set('GPU types', '', among(GPU_TYPES), { ui: { whenUnset: 'any GPU, or none' } }),
    minGpu: decimal('Minimum GPUs', 'A fraction stands for part of a GPU.', gpus),
    maxGpu: decimal('Maximum GPUs', '', {
      ...gpus,
      ui: { notes: [{ value: 0, note: 'No sizes with a GPU.' }] },
    }),
    minDisk: integer('Minimum data disks', 'How many the size can attach.', { minimum: 1, maximum: 64 }),
    minNICs: integer('Minimum network interfaces', '', { minimum: 1, maximum: 16 }),
    diskPerformance: choice('Disk performance', 'The storage class that the size must support.', {
      Standard: 'Standard',
      Premium: 'Premium',
    }),
    acceleratedNetworking: choice('Accelerated networking', '', { Enabled: 'Enabled', Disabled: 'Disabled' }),
  },
  {
    'x-kubernetes-validations': [
      ordered('minVCpu', 'maxVCpu'),
      ordered('minMemoryGiB', 'maxMemoryGiB'),
      ordered('minGpu', 'maxGpu'),
      disjoint('series', 'excludeSeries'),
    ],
  },
);

export const vmSizes = inline(
  'VM sizes',
  {
    filters,
    preferredVmSizes: list(
      'Preferred VM sizes',
      'With encryption at host, list the sizes that support it.',
      suggesting(typeOptions('azure')),
      { uniqueItems: true, ui: { whenUnset: 'no preference' } },
    ),
  },
  NEW_NODES,
);
