import type { Schema } from '#core/schema/types.ts';
import { familyOptions } from '../../../catalog/options.ts';
import { among, block, decimal, flag, integer, set, suggesting, type Options } from '../../../kit/schema.ts';
import { SIZE_FILTER_RULES, sizeFilters } from '../launch-spec.ts';
import { disjoint, ordered } from '../rules.ts';

const anyOf = (title: string, options: Options): Schema =>
  set(title, '', among(options), { ui: { whenUnset: 'any' } });

const generation = suggesting(['3', '4', '5', '6', '7', '8'].map((value) => ({ value })));
const bandwidth = { unit: 'Gbit/s' };
const price = { unit: 'USD an hour' };

export const instanceTypesFilters = block(
  'Filters',
  'Ocean uses the types that pass every filter. Only while the cluster limits no types itself.',
  {
    categories: anyOf('Categories', [
      { value: 'General_purpose', label: 'General purpose' },
      { value: 'Compute_optimized', label: 'Compute optimised', keywords: ['CPU'] },
      { value: 'Memory_optimized', label: 'Memory optimised', keywords: ['RAM'] },
      { value: 'Storage_optimized', label: 'Storage optimised', keywords: ['disk'] },
      { value: 'Accelerated_computing', label: 'Accelerated computing', keywords: ['GPU'] },
    ]),
    ...sizeFilters(suggesting(familyOptions(['aws']))),
    minGpu: integer('Minimum GPUs', '', { minimum: 0 }),
    maxGpu: integer('Maximum GPUs', '', { minimum: 1 }),
    minInstancePrice: decimal('Lowest on-demand price', '', { minimum: 0, ui: price }),
    maxInstancePrice: decimal('Highest on-demand price', '', { exclusiveMinimum: 0, ui: price }),
    includeGenerations: set('Generations', '', generation, { ui: { whenUnset: 'any' } }),
    excludeGenerations: set('Excluded generations', '', generation, { ui: { whenUnset: 'none excluded' } }),
    minNetworkPerformance: integer('Minimum bandwidth', '', { minimum: 0, ui: bandwidth }),
    maxNetworkPerformance: integer('Maximum bandwidth', '', { minimum: 1, ui: bandwidth }),
    minEnis: integer('Minimum network interfaces', '', { minimum: 0 }),
    excludeMetal: flag('Exclude bare metal', '', { default: false }),
    isEnaSupported: flag('Supports enhanced networking (ENA)'),
    encryptionInTransitSupported: flag('Supports encryption in transit'),
    diskTypes: anyOf('Disk types', { EBS: 'EBS', NVMe: 'NVMe', SSD: 'SSD', HDD: 'HDD' }),
    rootDeviceTypes: anyOf('Root device types', { ebs: 'EBS', 'instance-store': 'Instance store' }),
    hypervisor: anyOf('Hypervisors', { nitro: 'Nitro', xen: 'Xen' }),
    virtualizationTypes: anyOf('Virtualisation types', { hvm: 'HVM', paravirtual: 'Paravirtual' }),
  },
  {
    'x-kubernetes-validations': [
      ...SIZE_FILTER_RULES,
      ordered('minGpu', 'maxGpu'),
      ordered('minInstancePrice', 'maxInstancePrice'),
      ordered('minNetworkPerformance', 'maxNetworkPerformance'),
      disjoint('includeGenerations', 'excludeGenerations'),
    ],
  },
);
