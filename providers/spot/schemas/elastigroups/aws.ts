// A Beanstalk group is one of these, so this is its schema without Beanstalk, and with fields in place of its YAML.
import type { Section } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import { block, choice, decimal, flag, impact, integer, text } from '../../../kit/schema.ts';
import { awsRegion } from '../aws/ec2.ts';
import { blockDeviceMappings } from '../aws/volumes.ts';
import { beanstalkSchema } from '../beanstalk/index.ts';
import { scheduledTasks, TASKS_WITHIN_CAPACITY } from '../beanstalk/tasks.ts';
import { LAUNCH, logExport } from '../clusters/common.ts';
import { asYaml, inline, NO_IMPACT, seconds, within } from '../common.ts';
import { mayEvict } from '../effects.ts';
import { borrowed, fieldOf, needing, withFields } from '../reuse.ts';
import {
  amount,
  capacity,
  CAPACITY_SECTION,
  entries,
  metric,
  naming,
  returnToSpot,
  scaling,
  SCALING_SECTIONS,
  share,
  suggested,
  windows,
} from './common.ts';

const persistence = inline(
  'Stateful',
  {
    shouldPersistRootDevice: flag('Keep the root volume'),
    shouldPersistBlockDevices: flag('Keep data volumes'),
    blockDevicesMode: choice('Data volumes are', '', {
      reattach: 'Reattached',
      onLaunch: 'Restored from snapshots',
    }),
    shouldPersistPrivateIp: flag('Keep the private IP'),
  },
  impact('running-nodes', {
    likely: true,
    evicts: true,
    partial: true,
    note: 'This decides what survives the replacement of an instance. What is no longer kept is lost then.',
  }),
);

const strategy = withFields(fieldOf(beanstalkSchema, '/strategy'), {
  risk: share,
  revertToSpot: returnToSpot({ timeWindows: windows }),
  minimumInstanceLifetime: integer(
    'Preferred lifetime',
    'Markets whose instances last this long come first.',
    { ui: { unit: 'hours' } },
  ),
  scalingStrategy: inline(
    'Termination',
    {
      terminationPolicy: choice('Terminate first', '', {
        default: "Spot's choice",
        newestInstance: 'The newest',
      }),
      terminateAtEndOfBillingHour: flag('Wait for the end of the billing hour'),
    },
    NO_IMPACT,
  ),
  signals: entries('Signals to wait for', 'signal', {
    name: choice('Signal', '', { INSTANCE_READY: 'Ready', INSTANCE_READY_TO_SHUTDOWN: 'Ready to shut down' }),
    timeout: seconds('Timeout', '', { minimum: 60, maximum: 1800 }),
  }),
  persistence,
});

const tagged = (what: string): Schema => inline(what, { shouldTag: flag(`Tag ${what} too`) });

const launchSpecification = withFields(fieldOf(beanstalkSchema, LAUNCH), {
  blockDeviceMappings: blockDeviceMappings({ dynamicIops: true, memory: 'MEMORY' }),
  networkInterfaces: entries(
    'Network interfaces',
    'interface',
    {
      deviceIndex: integer('Device index'),
      description: text('Description'),
      networkInterfaceId: text('Existing interface'),
      subnetId: text('Subnet'),
      associatePublicIpAddress: flag('Public IP'),
      associateIpv6Address: flag('IPv6 address'),
      privateIpAddress: text('Private IP'),
      secondaryPrivateIpAddressCount: integer('Secondary private IPs'),
      deleteOnTermination: flag('Delete with the instance'),
      privateIpAddresses: asYaml('Fixed private IPs'),
    },
    ['deviceIndex'],
  ),
  tenancy: suggested('Tenancy', 'default', 'dedicated'),
  creditSpecification: inline('CPU credits', {
    cpuCredits: choice('CPU credits', 'For burstable types.', {
      standard: 'Standard',
      unlimited: 'Unlimited',
    }),
  }),
  cpuOptions: inline('CPU options', { threadsPerCore: integer('Threads per core') }),
  resourceTagSpecification: inline('Tagging', {
    volumes: tagged('volumes'),
    snapshots: tagged('snapshots'),
    enis: tagged('network interfaces'),
    amis: tagged('AMIs'),
  }),
});

const action = block('Action', '', {
  type: suggested(
    'Action',
    'adjustment',
    'percentageAdjustment',
    'updateCapacity',
    'setMinTarget',
    'setMaxTarget',
  ),
  adjustment: amount('By'),
  minTargetCapacity: amount('Target of at least'),
  maxTargetCapacity: amount('Target of at most'),
  minimum: amount('New minimum'),
  target: amount('New target'),
  maximum: amount('New maximum'),
});

/** How a policy stated its action before it had a block for that. Kept where a group has it. */
const OLDER_ACTION = Object.fromEntries(
  ['adjustment', 'minTargetCapacity', 'maxTargetCapacity'].map((key) => [
    key,
    integer(key, '', { ui: { widget: 'hidden' } }),
  ]),
);

const policies = scaling(
  {
    isEnabled: flag('Enabled'),
    extendedStatistic: text('Percentile'),
    action,
    ...OLDER_ACTION,
    stepAdjustments: entries('Steps', 'step', { threshold: decimal('Threshold'), action }, ['threshold']),
  },
  {
    target: entries('Target tracking', 'policy', {
      ...metric,
      target: decimal('Target'),
      maxCapacityPerScale: amount('Largest step'),
      predictive: inline('Prediction', {
        mode: choice('Predictive scaling', '', {
          FORECAST_AND_SCALE: 'Forecast and scale',
          FORECAST_ONLY: 'Forecast only',
        }),
      }),
    }),
    multipleMetrics: asYaml('Metrics made from several'),
  },
);

const INTEGRATIONS = '/thirdPartiesIntegration';

// Those that hold credentials are kept as they are, since a YAML field would show them.
const thirdPartiesIntegration = inline(
  'Integrations',
  {
    ecs: asYaml('Amazon ECS'),
    codeDeploy: asYaml('CodeDeploy'),
    route53: asYaml('Route 53'),
    opsWorks: asYaml('OpsWorks'),
    ...borrowed(beanstalkSchema, INTEGRATIONS, 'rancher', 'kubernetes', 'nomad', 'dockerSwarm', 'jenkins'),
  },
  {
    additionalProperties: true,
    ...mayEvict('An integration can scale the group, and decides how instances are drained.'),
  },
);

const sections: Section[] = [
  { title: 'General', fields: ['/name', '/description', '/region', '/compute/product'] },
  CAPACITY_SECTION,
  { title: 'Instance types', fields: ['/compute/instanceTypes'] },
  {
    title: 'Cost and stability',
    fields: within(
      '/strategy',
      'availabilityVsCost',
      'risk',
      'onDemandCount',
      'fallbackToOd',
      'revertToSpot',
      'utilizeReservedInstances',
      'utilizeCommitments',
      'drainingTimeout',
    ),
  },
  { title: 'Image and start-up', fields: within(LAUNCH, 'imageId', 'userData', 'shutdownScript', 'tags') },
  {
    title: 'Network',
    fields: [
      ...within('/compute', 'availabilityZones', 'subnetIds'),
      ...within(LAUNCH, 'securityGroupIds', 'loadBalancersConfig'),
    ],
  },
  {
    title: 'Health',
    fields: within(
      LAUNCH,
      'autoHealing',
      'healthCheckType',
      'healthCheckGracePeriod',
      'healthCheckUnhealthyDurationBeforeReplacement',
    ),
  },
  { title: 'Storage and state', fields: [`${LAUNCH}/blockDeviceMappings`, '/strategy/persistence'] },
  ...SCALING_SECTIONS,
  { title: 'Integrations', fields: [INTEGRATIONS], folded: true },
  { title: 'Advanced', fields: ['/compute', '/strategy', '/logging'], folded: true },
];

export const awsGroupSchema: Schema = block(
  'AWS Elastigroup',
  '',
  {
    ...naming,
    region: { ...awsRegion, 'x-immutable': 'A group stays in its region.' },
    capacity: capacity(borrowed(beanstalkSchema, '/capacity', 'unit')),
    compute: withFields(fieldOf(beanstalkSchema, '/compute'), {
      launchSpecification: needing(launchSpecification, 'securityGroupIds'),
    }),
    strategy,
    scaling: policies,
    scheduling: inline('Schedule', {
      tasks: scheduledTasks([{ value: 'clusterRoll', label: 'Roll the ECS cluster' }]),
    }),
    thirdPartiesIntegration,
    logging: logExport('s3'),
  },
  {
    required: ['name', 'region', 'capacity', 'strategy', 'compute'],
    ui: { sections },
    'x-kubernetes-validations': TASKS_WITHIN_CAPACITY,
  },
);
