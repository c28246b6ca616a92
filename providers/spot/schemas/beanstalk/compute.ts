import type { Effect } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import { block, choice, flag, integer, keyedBy, list, set, suggesting, text } from '../../../kit/schema.ts';
import {
  awsTags,
  IMAGE_CHOICE,
  imageFields,
  instanceType,
  instanceTypes,
  loadBalancers,
  metadataOptions,
  preferredTypes,
  script,
  securityGroupIds,
  subnetIds,
  userData,
} from '../aws/ec2.ts';
import { asYaml, inline, NEW_NODES, seconds } from '../common.ts';
import { mayReplace, orWhen } from '../effects.ts';
import { ordered, subsetOf } from '../rules.ts';

// The OpenAPI file lists only the VPC forms; its own example and the Terraform provider use the others too.
const PRODUCTS = [
  ...['Linux/UNIX', 'SUSE Linux', 'Windows'].flatMap((name) => [name, `${name} (Amazon VPC)`]),
  'Red Hat Enterprise Linux (Amazon VPC)',
];

const range = (title: string, maximum: number): Schema =>
  block(
    title,
    '',
    { minimum: integer('At least', '', { minimum: 1 }), maximum: integer('At most', '', { maximum }) },
    { 'x-kubernetes-validations': [ordered('minimum', 'maximum')] },
  );

const names = (title: string, itemName: string): Schema =>
  set(title, '', { type: 'string' }, { ui: { itemName } });

const resourceRequirements = block(
  'Requirements',
  '',
  {
    requiredVCpu: range('vCPUs', 64),
    requiredMemory: range('Memory in GiB', 512),
    requiredGpu: range('GPUs', 16),
    excludedInstanceTypes: instanceTypes('Excluded types', ''),
    excludedInstanceFamilies: names('Excluded families', 'family'),
    excludedInstanceGenerations: names('Excluded generations', 'generation'),
  },
  { required: ['requiredVCpu', 'requiredMemory'] },
);

const types = inline(
  'Instance types',
  {
    spot: instanceTypes('Spot instance types', 'More types mean fewer interruptions.', { minItems: 1 }),
    resourceRequirements,
    preferredSpot: preferredTypes('Preferred spot types'),
    ondemand: { ...instanceType, title: 'On-demand type' },
    onDemandTypes: instanceTypes('On-demand types', 'Several to choose among, in place of one.'),
    weights: list(
      'Weights',
      'How much each type counts towards the capacity, when that is measured by weight.',
      block('Weight', '', {
        instanceType: { ...instanceType, title: 'Type' },
        weightedCapacity: integer('Weight'),
      }),
      {
        ...keyedBy('instanceType'),
        ui: { itemName: 'weight', showWhen: { field: '/capacity/unit', is: ['weight'] } },
      },
    ),
  },
  {
    ui: { choices: [{ title: 'Chosen by', among: ['spot', 'resourceRequirements'] }] },
    'x-kubernetes-validations': [subsetOf('preferredSpot', 'spot')],
  },
);

export const HEALTH_CHECKS = {
  EC2: 'EC2 status',
  ELB: 'Classic load balancer',
  TARGET_GROUP: 'Target group',
  HCS: "Spot's health check service",
};

const HEALS = { field: '/compute/launchSpecification/autoHealing', is: [true] };

/** Health checks are of running instances, although they stand among the launch settings. */
const healing = (change?: Effect): Schema =>
  mayReplace('Spot replaces the running instances that now fail the health check.', {
    ...change,
    while: [HEALS],
  });

const launchSpecification = inline(
  'Launch settings',
  {
    ...imageFields,
    userData,
    shutdownScript: script('Shutdown script', 'Runs before an instance is terminated.'),
    keyPair: text('Key pair'),
    iamRole: inline('Instance profile', {
      name: text('Instance profile name'),
      arn: text('Instance profile ARN'),
    }),
    securityGroupIds,
    tags: awsTags,
    monitoring: flag('Detailed monitoring'),
    ebsOptimized: flag('EBS optimised'),
    metadataOptions: metadataOptions({
      instanceMetadataTags: choice('Tags in metadata', '', { Enabled: 'Enabled', Disabled: 'Disabled' }),
    }),
    healthCheckType: { ...suggesting(HEALTH_CHECKS), title: 'Health check', ...healing() },
    healthCheckGracePeriod: seconds('First check after', '', {
      default: 300,
      ...healing({ when: 'shortened' }),
    }),
    healthCheckUnhealthyDurationBeforeReplacement: seconds(
      'Replace when unhealthy for',
      '',
      orWhen(healing({ when: 'reduced' }), { from: [null], while: [HEALS] }),
    ),
    autoHealing: flag('Replace unhealthy instances', '', { default: true, ...healing({ to: [true] }) }),
    loadBalancersConfig: inline('Load balancers', { loadBalancers }, healing()),
    blockDeviceMappings: asYaml('Block devices'),
    networkInterfaces: asYaml('Network interfaces'),
    creditSpecification: asYaml('CPU credits'),
    cpuOptions: asYaml('CPU options'),
    resourceTagSpecification: asYaml('Tagging of related resources'),
    itf: asYaml('Intelligent traffic flow'),
  },
  { ui: { choices: [IMAGE_CHOICE] } },
);

export const compute = inline(
  'Compute',
  {
    product: choice(
      'Product',
      'The operating system, as AWS prices it.',
      PRODUCTS.map((value) => ({ value, label: value })),
      {
        'x-immutable': 'Spot fixes the product when the group is created.',
      },
    ),
    instanceTypes: types,
    availabilityZones: list(
      'Zones',
      '',
      block(
        'Zone',
        '',
        { name: text('Zone'), subnetIds, placementGroupName: text('Placement group') },
        { required: ['name'] },
      ),
      { ...keyedBy('name'), ui: { itemName: 'zone' } },
    ),
    preferredAvailabilityZones: names('Preferred zones', 'zone'),
    subnetIds,
    elasticIps: names('Elastic IPs', 'address'),
    privateIps: names('Private IPs', 'address'),
    launchSpecification,
    volumeAttachments: asYaml('Attached volumes'),
  },
  NEW_NODES,
);
