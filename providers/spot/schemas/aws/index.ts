import type { Section } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import { among, block, choice, flag, impact, integer, list, set, text } from '../../../kit/schema.ts';
import {
  autoHeadroom,
  drainingTimeout,
  groupName,
  headrooms,
  inline,
  NEW_NODES,
  nodeLimits,
  restrictScaleDown,
  shutdownHours,
  spotShare,
  taints,
  within,
} from '../common.ts';
import { cron } from '../cron.ts';
import { COMMITMENTS, mayEvict } from '../effects.ts';
import { headroomTasks, maxScaleDownPercentage, nodeLabels, RESERVED_LABELS } from '../launch-spec.ts';
import { filledWhenEnabled, subsetOf } from '../rules.ts';
import {
  awsTags,
  IMAGE_CHOICE,
  imageFields,
  instanceProfile,
  instanceTypes,
  loadBalancers,
  metadataOptions,
  preferredTypes,
  securityGroupIds,
  subnetIds,
  inheritedUserData,
} from './ec2.ts';
import { instanceTypesFilters } from './filters.ts';
import { blockDeviceMappings } from './volumes.ts';

const strategy = inline('Strategy', {
  orientation: inline('Orientation', {
    availabilityVsCost: choice(
      'Scaling priority',
      '',
      [
        {
          value: 'cheapest',
          label: 'Cheapest',
          description: 'The lowest price, however often it is interrupted.',
        },
        {
          value: 'costOriented',
          label: 'Lean to cost',
          description: 'Price weighs more than interruptions.',
        },
        { value: 'balanced', label: 'Balanced', description: 'Price and interruptions weigh the same.' },
      ],
      { default: 'balanced' },
    ),
  }),
  spotPercentage: spotShare('The share of nodes that run on spot. Only while the cluster sets none.'),
  utilizeReservedInstances: flag(
    'Use reserved instances',
    'Fill unused reservations before starting spot.',
    COMMITMENTS,
  ),
  utilizeCommitments: flag(
    'Use savings plans',
    'Fill unused savings plans before starting spot.',
    COMMITMENTS,
  ),
  drainingTimeout: drainingTimeout({ default: 300 }),
});

const optimizationWindows = block(
  'Optimisation windows',
  'Times at which Ocean may set protections aside in order to save money.',
  {
    isEnabled: flag('Use optimisation windows'),
    windows: list(
      'Windows',
      '',
      block(
        'Window',
        '',
        {
          cronExpression: cron('Starts'),
          duration: text('Lasts', '', {
            pattern: '^\\d+[mhd]$',
            ui: { placeholder: '2h', patternHint: 'Use minutes, hours or days: 30m, 2h, 1d.' },
          }),
          effects: set(
            'Sets aside',
            '',
            among({
              ignorePdb: 'Pod disruption budgets',
              ignoreRestrictScaleDown: 'Scale-down restrictions',
            }),
            { minItems: 1 },
          ),
        },
        { required: ['cronExpression', 'duration', 'effects'] },
      ),
      { ui: { itemName: 'window' } },
    ),
  },
  {
    required: ['isEnabled'],
    ui: { widget: 'switched', switch: 'isEnabled' },
    'x-kubernetes-validations': [filledWhenEnabled('windows', 'Add at least one window.')],
    ...mayEvict('During a window Ocean may evict pods that are otherwise protected.'),
  },
);

const down = inline('Scale-down', {
  maxScaleDownPercentage,
  aggressiveScaleDown: inline('Accelerated scale-down', {
    isEnabled: flag('Scale down without waiting', 'A node goes as soon as it is not needed.', {
      default: false,
      ...impact('running-nodes', {
        to: [true],
        otherwise: 'none',
        note: 'Underused nodes are drained at once.',
        evicts: true,
        partial: true,
      }),
    }),
  }),
});

const gpu = inline('GPU', {
  sharing: list(
    'GPU sharing',
    'Lets several pods use one GPU.',
    block('Sharing', '', {
      gpuSharingType: choice('Method', '', { timeSlicing: 'Time slicing' }),
      config: inline('Settings', { replicas: integer('Pods per GPU', '', { minimum: 1 }) }),
    }),
    { maxItems: 1, ui: { widget: 'single' } },
  ),
});

const elasticIpPool = inline('Elastic IP pool', {
  tagSelector: block(
    'Elastic IP pool',
    'Each node takes one of the addresses that carry this tag.',
    { tagKey: text('Tag key'), tagValue: text('Tag value', '', { ui: { whenUnset: 'any value' } }) },
    { required: ['tagKey'] },
  ),
});

const sections: Section[] = [
  { title: 'General', fields: ['/name', '/resourceLimits'] },
  { title: 'Cost and stability', fields: ['/strategy'] },
  {
    title: 'Instance types',
    fields: within('', 'instanceTypes', 'preferredSpotTypes', 'preferredOnDemandTypes', 'gpu'),
  },
  { title: 'Labels, taints and tags', fields: within('', 'labels', 'taints', 'startupTaints', 'tags') },
  { title: 'Scaling', fields: ['/autoScale', '/restrictScaleDown'] },
  { title: 'Schedule', fields: ['/scheduling'] },
  { title: 'Image and start-up', fields: ['/imageId', '/userData'] },
  { title: 'Storage', fields: ['/rootVolumeSize', '/ephemeralStorage', '/instanceStorePolicy'] },
  {
    title: 'Network',
    fields: within(
      '',
      'subnetIds',
      'securityGroupIds',
      'associatePublicIpAddress',
      'reservedENIs',
      'elasticIpPool',
      'loadBalancers',
    ),
  },
  { title: 'Identity', fields: ['/iamInstanceProfile', '/instanceMetadataOptions'], folded: true },
];

export const awsSchema: Schema = block(
  'AWS virtual node group',
  '',
  {
    name: groupName,
    resourceLimits: nodeLimits('minInstanceCount', 'maxInstanceCount'),
    strategy,
    instanceTypes: instanceTypes('Listed types', '', { ui: { whenUnset: "the cluster's types" } }),
    instanceTypesFilters,
    preferredSpotTypes: preferredTypes('Preferred spot types'),
    preferredOnDemandTypes: preferredTypes('Preferred on-demand types'),
    gpu,
    labels: nodeLabels(RESERVED_LABELS, ['key']),
    taints: taints(),
    startupTaints: taints({
      title: 'Start-up taints',
      description: 'Taints that a node has only while it starts. The user data must set them too.',
    }),
    tags: awsTags,
    autoScale: inline('Scaling', { autoHeadroomPercentage: autoHeadroom, headrooms: headrooms(), down }),
    restrictScaleDown,
    scheduling: inline('Schedule', {
      shutdownHours: shutdownHours({ required: ['timeWindows'] }),
      tasks: headroomTasks(headrooms()),
      optimizationWindows,
    }),
    ...imageFields,
    userData: inheritedUserData,
    rootVolumeSize: integer('Root volume size', '', { minimum: 1, ui: { unit: 'GB' } }),
    blockDeviceMappings: blockDeviceMappings({ dynamicIops: true }),
    ephemeralStorage: inline('Ephemeral storage', {
      deviceName: text('Ephemeral storage device', "The device that Ocean counts as pods' scratch space.", {
        ui: { whenUnset: 'the root device' },
      }),
    }),
    instanceStorePolicy: inline('Instance store', {
      type: choice(
        'Instance store disks',
        'The user data must set them up too.',
        { RAID0: 'One RAID 0 array' },
        {
          ui: { whenUnset: 'not used' },
        },
      ),
    }),
    subnetIds,
    securityGroupIds,
    associatePublicIpAddress: flag('Public IP on each node'),
    reservedENIs: integer('Reserved network interfaces', 'Left out when Ocean works out how many pods fit.', {
      minimum: 0,
      default: 0,
    }),
    elasticIpPool,
    loadBalancers,
    iamInstanceProfile: instanceProfile,
    instanceMetadataOptions: metadataOptions(),
  },
  {
    ui: {
      sections,
      choices: [
        { title: 'Allowed types', among: ['instanceTypes', 'instanceTypesFilters'] },
        IMAGE_CHOICE,
        { title: 'Disks', among: ['rootVolumeSize', 'blockDeviceMappings'] },
      ],
    },
    ...NEW_NODES,
    'x-kubernetes-validations': [
      subsetOf('preferredSpotTypes', 'instanceTypes'),
      subsetOf('preferredOnDemandTypes', 'instanceTypes'),
    ],
  },
);
