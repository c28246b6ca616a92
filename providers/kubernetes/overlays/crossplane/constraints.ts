import { familyOptions } from '../../../catalog/options.ts';
import { architectures } from '../../../kit/kubernetes-syntax.ts';
import { entries, expecting, measure, offering } from '../notes.ts';
import { note, under, type Note, type Notes } from '../overlay.ts';
import { single } from './managed.ts';

const families = offering(familyOptions(['aws', 'gcp', 'azure']));

const state = (title: string, enabled: string): Note =>
  note(title, '', { ui: { ...offering({ enabled, disabled: 'Exclude' }).ui, whenUnset: 'no preference' } });

const onlyWith = (field: string): Note['ui'] => ({ showWhen: { field, is: [true] } });

const priceLimit = (title: string, field: string): Note =>
  measure(title, 'How much dearer than the cheapest choice.', '%', {
    ui: onlyWith(field),
    'x-advice': { minimum: 0 },
  });

const bound = (title: string, unit: string): Note => measure(title, '', unit, { 'x-advice': { minimum: 0 } });

/** Shown only where it is already set. */
const superseded = (title: string): Note =>
  note(title, 'Superseded by the three-way setting.', {
    deprecated: true,
    ui: { showWhen: { field: 'spot', is: [] } },
  });

const listed: Notes = {
  '/architectures': entries('Architectures', '', 'architecture', { ui: { whenUnset: 'amd64 only' } }),
  '/architectures/*': expecting(architectures),
  '/instanceFamilies': single('Instance families', '', { ui: { whenUnset: 'any family' } }),
  '/instanceFamilies/*': { ui: { order: ['include', 'exclude'] } },
  '/instanceFamilies/*/include': entries('Only these families', '', 'family'),
  '/instanceFamilies/*/include/*': families,
  '/instanceFamilies/*/exclude': entries('Never these families', '', 'family'),
  '/instanceFamilies/*/exclude/*': families,
  '/azs': entries('Zones', '', 'zone', { ui: { whenUnset: 'any zone' } }),
  '/minCpu': bound('Minimum vCPUs', 'vCPU'),
  '/maxCpu': bound('Maximum vCPUs', 'vCPU'),
  '/minMemory': bound('Minimum memory', 'MiB'),
  '/maxMemory': bound('Maximum memory', 'MiB'),

  '/onDemand': note('On-demand instances'),
  '/spot': note('Spot instances'),
  '/useSpotFallbacks': note('Fall back to on-demand', 'When no spot instance is to be had.', {
    ui: onlyWith('spot'),
  }),
  '/fallbackRestoreRateSeconds': measure('Try spot again after', '', 'seconds', {
    ui: onlyWith('useSpotFallbacks'),
  }),
  '/enableSpotDiversity': note('Spread spot across types', '', { ui: onlyWith('spot') }),
  '/spotDiversityPriceIncreaseLimitPercent': priceLimit('Price limit for spreading', 'enableSpotDiversity'),
  '/spotReliabilityEnabled': note('Prefer reliable spot types', '', { ui: onlyWith('spot') }),
  '/spotReliabilityPriceIncreaseLimitPercent': priceLimit(
    'Price limit for reliability',
    'spotReliabilityEnabled',
  ),
  '/spotInterruptionPredictionsEnabled': note('Predict interruptions', '', { ui: onlyWith('spot') }),
  '/spotInterruptionPredictionsType': note('Predictions from', '', {
    ui: {
      ...offering({ 'interruption-predictions': 'CAST AI', 'aws-rebalance-recommendations': 'AWS' }).ui,
      ...onlyWith('spotInterruptionPredictionsEnabled'),
    },
  }),

  '/os': entries('Operating systems', '', 'system', { ui: { whenUnset: 'Linux only' } }),
  '/os/*': expecting({ linux: 'Linux', windows: 'Windows' }),
  '/cpuManufacturers': entries('CPU makers', '', 'maker', { ui: { whenUnset: 'any maker' } }),
  '/cpuManufacturers/*': expecting({
    AMD: 'AMD',
    INTEL: 'Intel',
    AWS: 'AWS',
    AMPERE: 'Ampere',
    APPLE: 'Apple',
  }),
  '/computeOptimizedState': state('Compute-optimised types', 'Only these'),
  '/storageOptimizedState': state('Storage-optimised types', 'Only these'),
  '/burstableInstances': note('Burstable types', '', offering({ enabled: 'Include', disabled: 'Exclude' })),
  '/customerSpecific': note('Preview types', '', offering({ enabled: 'Include', disabled: 'Exclude' })),
  '/bareMetal': note(
    'Bare metal',
    '',
    expecting({ true: 'Only these', false: 'Exclude', unspecified: 'No preference' }),
  ),
  '/isGpuOnly': note('Only types with a GPU'),
  '/gpu': single('GPUs'),
  ...under('/gpu/*', {
    '': { ui: { order: ['manufacturers', 'includeNames', 'excludeNames', 'minCount', 'maxCount'] } },
    '/manufacturers': entries('GPU makers', '', 'maker'),
    '/manufacturers/*': offering({ NVIDIA: 'NVIDIA', AMD: 'AMD' }),
    '/includeNames': entries('Only these GPUs', '', 'GPU'),
    '/excludeNames': entries('Never these GPUs', '', 'GPU'),
    '/minCount': note('Minimum GPUs'),
    '/maxCount': note('Maximum GPUs'),
  }),
  '/resourceLimits': single('Total limit'),
  '/resourceLimits/*/cpuLimitEnabled': note('Limit CPUs'),
  '/resourceLimits/*/cpuLimitMaxCores': measure('CPU limit', "Across all of this template's nodes.", 'vCPU'),
  '/architecturePriority': entries('Architecture preference', 'Best first.', 'architecture', {
    ui: { whenUnset: 'the cheapest' },
  }),
  '/architecturePriority/*': expecting(architectures),
  '/customPriority': entries('Priority tiers', 'Tried in order.', 'tier'),
  '/customPriority/*/instanceFamilies': entries('Families', '', 'family'),
  '/customPriority/*/instanceFamilies/*': families,
  '/customPriority/*/onDemand': note('On-demand'),
  '/customPriority/*/spot': note('Spot'),
  '/dedicatedNodeAffinity': entries('Sole-tenant node groups', 'On Google Cloud only.', 'group'),
  ...under('/dedicatedNodeAffinity/*', {
    '': { ui: { order: ['name', 'azName', 'instanceTypes'] } },
    '/name': note('Group name'),
    '/azName': note('Zone'),
    '/instanceTypes': entries('Instance types', '', 'type'),
    '/affinity': entries('Affinity', '', 'rule'),
    '/affinity/*/key': note('Key'),
    '/affinity/*/operator': note(
      'Operator',
      '',
      expecting(['In', 'NotIn', 'Exists', 'DoesNotExist', 'Gt', 'Lt'].map((value) => ({ value }))),
    ),
    '/affinity/*/values': entries('Values', '', 'value'),
  }),
  '/computeOptimized': superseded('Compute-optimised (old)'),
  '/storageOptimized': superseded('Storage-optimised (old)'),
};

/** A template's constraints, drawn in the order in which they are listed above. */
export const constraintNotes: Notes = {
  '': { ui: { order: [...new Set(Object.keys(listed).map((path) => path.split('/')[1] ?? ''))] } },
  ...listed,
};
