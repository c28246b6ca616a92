import type { Cloud } from '#core/machines/catalog.ts';
import type { Rule } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import { architectures } from '../../kit/kubernetes-syntax.ts';
import { among, block, choice, decimal, flag, list, set, type More } from '../../kit/schema.ts';
import { castFamilyOptions, FAMILY_SPELLING } from '../families.ts';
import { capacity } from './capacity.ts';
import { count, inOrder, offering, onlyIf } from './parts.ts';
import { awsReservations, gcpReservations, soleTenancy } from './reserved.ts';

/** No limit is unset, never 0. */
const bound = (title: string, unit: string): Schema =>
  count(title, '', { minimum: 1, ui: { unit, whenUnset: 'no limit' } });

const threeStates = (title: string, description: string): Schema =>
  flag(title, description, {
    ui: {
      whenUnset: 'either',
      options: [
        { value: true, label: 'Only these' },
        { value: false, label: 'None of these' },
      ],
    },
  });

const optIn = (title: string, description: string): Schema =>
  choice(title, description, { ENABLED: 'Allowed', DISABLED: 'Left out' }, { ui: { whenUnset: 'left out' } });

const gpuNames = offering(['T4', 'L4', 'L40S', 'A10G', 'V100', 'A100', 'H100'].map((value) => ({ value })));

const gpu = block(
  'GPU constraints',
  '',
  {
    manufacturers: set('GPU makers', '', offering([{ value: 'NVIDIA' }, { value: 'AMD' }]), {
      ui: { itemName: 'maker', whenUnset: 'any' },
    }),
    includeNames: set('GPU models', '', gpuNames, { ui: { itemName: 'model', whenUnset: 'any' } }),
    excludeNames: set('Excluded GPU models', '', gpuNames, { ui: { itemName: 'model', whenUnset: 'none' } }),
    minCount: count('Minimum GPUs', '', { ui: { whenUnset: 'no limit' } }),
    maxCount: count('Maximum GPUs', '', { ui: { whenUnset: 'no limit' } }),
    fractionalGpus: optIn('Fractional GPUs', 'Machines with part of a GPU.'),
  },
  {
    ui: { inline: true },
    'x-kubernetes-validations': [inOrder('minCount', 'maxCount', 'Must not be below the minimum.')],
  },
);

const resourceLimits = block(
  'CPU limit',
  "The most vCPUs that all the template's nodes may have together.",
  {
    cpuLimitEnabled: flag('Enabled'),
    cpuLimitMaxCores: count('Total vCPUs', '', { ui: { unit: 'vCPU' } }),
  },
  { ui: { widget: 'switched', switch: 'cpuLimitEnabled' } },
);

const rules: Rule[] = [
  inOrder('minCpu', 'maxCpu', 'Must not be below the minimum.'),
  inOrder('minMemory', 'maxMemory', 'Must not be below the minimum.'),
  {
    rule: "self.?architecturePriority.orValue([]).all(a, a in self.?architectures.orValue(['amd64']))",
    message: 'This prefers an architecture that is not allowed.',
    fieldPath: '.architecturePriority',
    severity: 'warning',
  },
  {
    rule: '!self.?instanceFamilies.?exclude.orValue([]).exists(f, f in self.?instanceFamilies.?include.orValue([]))',
    message: 'A family is both allowed and excluded.',
    fieldPath: '.instanceFamilies.exclude',
    severity: 'warning',
  },
  ...['minMemory', 'maxMemory'].map((field): Rule => ({
    rule: `self.?${field}.orValue(512) >= 512`,
    message: 'This is in MiB: 16 GiB is 16384.',
    fieldPath: `.${field}`,
    severity: 'warning',
  })),
];

export function constraintsFor(cloud: Cloud | undefined, zones: string[]): Schema {
  const family = { ...offering(cloud && castFamilyOptions([cloud])), 'x-advice': FAMILY_SPELLING };
  const families = (title: string, description: string, ui: More['ui']) =>
    set(title, description, family, { ui: { itemName: 'family', ...ui } });
  const tier = block('Tier', '', {
    families: families('Families', '', {}),
    onDemand: flag('On-demand'),
    spot: flag('Spot'),
  });
  const on = (where: Cloud, schema: Schema) => onlyIf(!cloud || cloud === where, schema);

  return block(
    'Constraints',
    '',
    {
      ...capacity,
      instanceFamilies: block(
        'Families',
        '',
        {
          include: families('Instance families', 'Naming any shuts out all others.', {
            whenUnset: 'any family',
          }),
          exclude: families('Excluded families', '', { whenUnset: 'none' }),
        },
        { ui: { inline: true } },
      ),
      architectures: set('Architectures', '', among(architectures), {
        default: ['amd64'],
        ui: { itemName: 'architecture', whenUnset: 'amd64 only' },
      }),
      azs: set(
        'Zones',
        "At AWS and Azure, only those of the configuration's subnets count.",
        offering(zones.map((value) => ({ value }))),
        {
          ui: { itemName: 'zone', whenUnset: 'every zone' },
        },
      ),
      os: set('Operating systems', '', among({ linux: 'Linux', windows: 'Windows' }), {
        ui: { itemName: 'operating system', whenUnset: 'Linux only' },
      }),
      minCpu: bound('Minimum vCPUs', 'vCPU'),
      maxCpu: bound('Maximum vCPUs', 'vCPU'),
      minMemory: bound('Minimum memory', 'MiB'),
      maxMemory: bound('Maximum memory', 'MiB'),
      maxPricePerCpu: decimal('Maximum price', '', {
        minimum: 0,
        ui: { unit: 'USD per vCPU hour', whenUnset: 'no limit' },
      }),
      cpuManufacturers: set(
        'Chip makers',
        '',
        among({ INTEL: 'Intel', AMD: 'AMD', AWS: 'AWS Graviton', AMPERE: 'Ampere', APPLE: 'Apple' }),
        { ui: { itemName: 'maker', whenUnset: 'any' } },
      ),
      computeOptimized: threeStates('Compute optimised', 'Machines with little memory for each vCPU.'),
      storageOptimized: threeStates('Storage optimised', 'Machines with fast local disks.'),
      bareMetal: threeStates('Bare metal', 'Whole servers, without a hypervisor.'),
      burstable: optIn('Burstable', 'Machines whose vCPUs slow down under steady load.'),
      customerSpecific: optIn('Customer-specific', 'Types that the cloud offers to your account only.'),
      isGpuOnly: flag('GPU machines only'),
      gpu,
      architecturePriority: list('Preferred architectures', 'First choice first.', among(architectures), {
        uniqueItems: true,
        maxItems: 2,
        ui: { itemName: 'architecture', whenUnset: 'whichever is cheapest' },
      }),
      customPriority: list(
        'Priority tiers',
        'A tier is used only when those above it have no machine available.',
        tier,
        {
          ui: { itemName: 'tier', whenUnset: 'the cheapest machine that fits' },
        },
      ),
      resourceLimits,
      lifecycleTaintsDisabled: flag('No lifecycle taints', 'Leaves off the taint that marks spot nodes.'),
      aws: on('aws', awsReservations),
      gcp: on('gcp', gcpReservations),
      dedicatedNodeAffinity: on('gcp', soleTenancy(zones)),
    },
    { ui: { inline: true }, 'x-kubernetes-validations': rules },
  );
}
