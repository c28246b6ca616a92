// The Ocean clusters that run on EC2: for Kubernetes, and for ECS.
import type { Section } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import { among, block, choice, flag, list, set, text } from '../../../kit/schema.ts';
import { awsRegion, instanceType, metadataOptions, userData } from '../aws/ec2.ts';
import { instanceTypesFilters } from '../aws/filters.ts';
import { awsSchema } from '../aws/index.ts';
import { blockDeviceMappings } from '../aws/volumes.ts';
import {
  drainingTimeout,
  groupName,
  inline,
  NEW_NODES,
  percent,
  seconds,
  spotShare,
  timeWindow,
  within,
} from '../common.ts';
import { mayEvict, mayReplace, orWhen, paceLimit } from '../effects.ts';
import { borrowed, fieldOf, needing, withFields } from '../reuse.ts';
import {
  allowedTypes,
  autoScaler,
  capacity,
  controllerClusterId,
  fixedText,
  INHERITED,
  LAUNCH,
  logExport,
  respectPdb,
  ROLL_TASK,
  rollSettings,
  SCALING_SECTIONS,
  scheduling,
  security,
  useAsTemplateOnly,
} from './common.ts';

const common = {
  name: groupName,
  region: { ...awsRegion, 'x-immutable': 'A cluster stays in its region.' },
  capacity,
  logging: logExport('s3'),
};

const strategy = inline(
  'Strategy',
  {
    clusterOrientation: fieldOf(awsSchema, '/strategy/orientation'),
    spotPercentage: spotShare(
      'The share of nodes that run on spot. While it is set, no group may set its own.',
    ),
    fallbackToOd: flag('Fall back to on-demand', 'Start on-demand instances while no spot can be had.', {
      default: true,
    }),
    ...borrowed(awsSchema, '/strategy', 'utilizeReservedInstances', 'utilizeCommitments'),
    drainingTimeout: drainingTimeout({ minimum: 0 }),
  },
  NEW_NODES,
);

const filters = withFields(instanceTypesFilters, {
  architectures: set('Architectures', '', among({ x86_64: 'x86-64', arm64: 'Arm', i386: '32-bit x86' }), {
    ui: { whenUnset: 'any' },
  }),
});

const httpEndpoint = choice('Metadata endpoint', '', { enabled: 'Enabled', disabled: 'Disabled' });

function compute(
  launch: Record<string, Schema>,
  more: Record<string, Schema> = {},
  choices: string[][] = [],
): Schema {
  const settings = {
    imageId: { ...fieldOf(awsSchema, '/imageId'), title: 'AMI' },
    userData,
    useAsTemplateOnly,
    ...borrowed(awsSchema, '', 'securityGroupIds', 'associatePublicIpAddress', 'iamInstanceProfile', 'tags'),
    associateIpv6Address: flag('IPv6 address on each node'),
    keyPair: text('Key pair'),
    monitoring: flag('Detailed monitoring'),
    ebsOptimized: flag('EBS optimised'),
    ...launch,
  };
  const ui = { choices: choices.map((keys) => ({ title: 'Disks', among: keys })) };
  const fields = {
    ...borrowed(awsSchema, '', 'subnetIds'),
    instanceTypes: allowedTypes(instanceType, filters),
    launchSpecification: needing(inline('Launch settings', settings, { ui }), 'imageId', 'securityGroupIds'),
    ...more,
  };
  return needing(inline('Compute', fields, { ...NEW_NODES, required: ['launchSpecification'] }), 'subnetIds');
}

const sections = (identity: string, storage: string[], advanced: string[]): Section[] => [
  { title: 'General', fields: ['/name', identity, '/region', '/capacity'] },
  { title: 'Cost and stability', fields: ['/strategy'] },
  { title: 'Instance types', fields: ['/compute/instanceTypes'] },
  {
    title: 'Image and start-up',
    description: INHERITED,
    fields: within(LAUNCH, 'imageId', 'userData', 'tags', 'useAsTemplateOnly'),
  },
  { title: 'Storage', fields: within(LAUNCH, ...storage, 'ebsOptimized') },
  {
    title: 'Network',
    fields: [
      '/compute/subnetIds',
      ...within(LAUNCH, 'securityGroupIds', 'associatePublicIpAddress', 'associateIpv6Address'),
    ],
  },
  ...SCALING_SECTIONS,
  {
    title: 'Identity',
    fields: within(LAUNCH, 'iamInstanceProfile', 'keyPair', 'instanceMetadataOptions'),
    folded: true,
  },
  { title: 'Advanced', fields: ['/compute', ...advanced, '/logging'], folded: true },
];

const clusterRoll = rollSettings('Roll', { respectPdb });
const UNHEALTHY = orWhen(
  mayReplace('Ocean may replace unhealthy nodes sooner.', { when: 'shortened', otherwise: 'none' }),
  { to: [null] },
);

export const awsClusterSchema: Schema = block(
  'Ocean AWS cluster',
  '',
  {
    ...common,
    controllerClusterId,
    strategy: withFields(strategy, {
      spreadNodesBy: choice(
        'Spread over markets by',
        '',
        { count: 'Nodes', vcpu: 'vCPUs' },
        { default: 'count' },
      ),
      gracePeriod: seconds('Grace period', 'How long a new node has before its health is checked.', {
        default: 300,
        ...UNHEALTHY,
      }),
      maxReplacementLimitPercentage: percent('Replaced at a time', '', {
        minimum: 1,
        default: 10,
        ...paceLimit('Ocean may replace more nodes at once.'),
      }),
    }),
    compute: compute(
      {
        ...borrowed(awsSchema, '', 'rootVolumeSize', 'blockDeviceMappings', 'instanceStorePolicy'),
        ...borrowed(awsSchema, '', 'startupTaints', 'loadBalancers', 'reservedENIs', 'gpu'),
        primaryIpv6: flag('Primary IPv6 address'),
        instanceMetadataOptions: metadataOptions({ httpEndpoint }),
        resourceTagSpecification: inline('Tagging', {
          volumes: inline('Volumes', { shouldTag: flag('Tag volumes too') }),
        }),
        healthCheckUnhealthyDurationBeforeReplacement: seconds('Replace when unhealthy for', '', {
          minimum: 60,
          default: 120,
          ...UNHEALTHY,
        }),
      },
      {},
      [['rootVolumeSize', 'blockDeviceMappings']],
    ),
    autoScaler: withFields(autoScaler('aws'), {
      extendedResourceDefinitions: set('Extended resource definitions', 'Their ids.', text('Definition'), {
        ui: { itemName: 'definition' },
        ...NEW_NODES,
      }),
    }),
    scheduling: scheduling(
      { ...ROLL_TASK, amiAutoUpdate: 'Update the AMI' },
      {
        clusterRoll,
        amiAutoUpdate: block('AMI update', '', {
          patch: flag('Take patches'),
          minorVersion: flag('Take minor versions'),
          applyRoll: flag('Roll afterwards'),
          clusterRoll: { ...clusterRoll, title: 'Roll after the update' },
        }),
      },
      borrowed(awsSchema, '/scheduling', 'optimizationWindows'),
    ),
    security,
  },
  {
    required: ['name', 'region', 'controllerClusterId', 'compute'],
    ui: {
      sections: sections('/controllerClusterId', ['rootVolumeSize', 'instanceStorePolicy'], ['/security']),
    },
  },
);

const optimizeImages = block(
  'ECS-optimised AMI',
  '',
  {
    shouldOptimizeEcsAmi: flag('Keep to the latest'),
    performAt: choice('Update', '', {
      always: 'At any time',
      timeWindow: 'In weekly windows',
      never: 'Never',
    }),
    timeWindows: list('Windows', '', timeWindow('Window'), { ui: { itemName: 'window' } }),
  },
  mayReplace('Ocean may replace the instances when a newer image is out.', {
    otherwise: 'none',
    while: [{ field: '/compute/optimizeImages/shouldOptimizeEcsAmi', is: [true] }],
  }),
);

export const ecsClusterSchema: Schema = block(
  'Ocean ECS cluster',
  '',
  {
    ...common,
    clusterName: fixedText('ECS cluster'),
    strategy,
    compute: compute(
      {
        blockDeviceMappings: blockDeviceMappings({ dynamicIops: false }),
        instanceMetadataOptions: metadataOptions({
          httpEndpoint,
          instanceMetadataTags: choice('Tags in metadata', '', { Enabled: 'Enabled', Disabled: 'Disabled' }),
        }),
      },
      { optimizeImages },
    ),
    autoScaler: withFields(autoScaler('ecs'), {
      shouldScaleDownNonServiceTasks: flag('Also stop tasks outside a service', '', {
        default: false,
        ...mayEvict('Ocean may stop tasks that no service will start again.', {
          to: [true],
          otherwise: 'none',
        }),
      }),
    }),
    scheduling: scheduling(ROLL_TASK, { clusterRoll: rollSettings('Roll') }),
  },
  {
    required: ['name', 'clusterName', 'region'],
    ui: { sections: sections('/clusterName', ['blockDeviceMappings'], []) },
  },
);
