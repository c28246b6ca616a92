// Names and shapes follow spotinst-sdk-go where the OpenAPI file differs or is silent.
import type { Section } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import { block, choice, decimal, flag, integer, keyedBy, list, set, text } from '../../../kit/schema.ts';
import { script } from '../aws/ec2.ts';
import { fixedText, LAUNCH } from '../clusters/common.ts';
import { asYaml, inline, NEW_NODES, pair, within } from '../common.ts';
import { mayEvict } from '../effects.ts';
import { backendServices, gceFields, machineType, provisioningModel } from '../gce.ts';
import { gkeSchema } from '../gke.ts';
import { borrowed, fieldOf, needing, restated } from '../reuse.ts';
import {
  capacity,
  CAPACITY_SECTION,
  count,
  entries,
  health,
  names,
  naming,
  returnToSpot,
  scaling,
  SCALING_SECTIONS,
  scheduling,
  share,
  strategy,
  suggested,
  windows,
} from './common.ts';

const disks = entries('Disks', 'disk', {
  deviceName: text('Device'),
  boot: flag('Boot disk'),
  autoDelete: flag('Delete with the VM'),
  initializeParams: inline('New disk', {
    sourceImage: text('Source image', '', { ui: { wide: true } }),
    diskSizeGb: integer('Size', '', { ui: { unit: 'GB' } }),
    diskType: suggested('Disk type', 'pd-standard', 'pd-balanced', 'pd-ssd', 'local-ssd'),
  }),
  source: text('Existing disk'),
  type: suggested('Kind', 'PERSISTENT', 'SCRATCH'),
  mode: suggested('Mode', 'READ_WRITE', 'READ_ONLY'),
  interface: suggested('Interface', 'SCSI', 'NVME'),
});

const backendBalancing = inline('Balancing', {
  backendBalancingMode: choice('Balance by', '', { UTILIZATION: 'Utilisation', RATE: 'Request rate' }),
  maxRatePerInstance: decimal('Requests a second for each VM'),
});

const launchSpecification = inline('Launch settings', {
  disks,
  startupScript: script('Start-up script', 'Runs when a VM starts.'),
  shutdownScript: script('Shutdown script', 'Runs before a VM is deleted.'),
  metadata: restated(fieldOf(gkeSchema, '/metadata')),
  labels: list('Labels', '', pair('Label', { key: text('Key'), value: text('Value') }, ['key']), {
    ...keyedBy('key'),
    ui: { itemName: 'label' },
  }),
  instanceNamePrefix: text('Name prefix'),
  networkInterfaces: { ...fieldOf(gkeSchema, '/networkInterfaces'), 'x-immutable': undefined },
  backendServiceConfig: inline('Load balancing', { backendServices: backendServices({ backendBalancing }) }),
  ...borrowed(gkeSchema, '', 'tags', 'shieldedInstanceConfig'),
  ...gceFields,
});

const compute = inline(
  'Compute',
  {
    availabilityZones: restated(fieldOf(gkeSchema, '/availabilityZones')),
    preferredAvailabilityZones: names('Preferred zones', 'zone'),
    subnets: entries('Subnets', 'region', {
      region: text('Region'),
      subnetNames: names('Subnets', 'subnet'),
    }),
    instanceTypes: inline('Machine types', {
      preemptible: set('Spot types', 'More types mean fewer interruptions.', machineType),
      ondemand: { ...machineType, title: 'On-demand type' },
      custom: entries('Custom types', 'type', {
        vCPU: integer('vCPUs'),
        memoryGiB: integer('Memory', '', { ui: { unit: 'GiB' } }),
      }),
      preferred: asYaml('Preferred types'),
    }),
    gpu: block('GPU', '', { type: text('GPU type'), count: integer('GPUs') }),
    health: health('/compute/health', {
      healthCheckType: choice('Health check', '', {
        K8S_NODE: 'Kubernetes node',
        BACKEND_SERVICE: 'Backend service',
        INSTANCE_STATE: 'VM state',
      }),
    }),
    launchSpecification,
  },
  NEW_NODES,
);

const gke = block('GKE', '', {
  clusterIdentifier: fixedText('Cluster'),
  location: fixedText('Location'),
  autoUpdate: flag("Follow GKE's upgrades"),
  autoScale: asYaml('Autoscaler'),
});

const sections: Section[] = [
  { title: 'General', fields: ['/name', '/description', '/compute/availabilityZones'] },
  CAPACITY_SECTION,
  { title: 'Machine types', fields: ['/compute/instanceTypes', '/compute/gpu'] },
  { title: 'Cost and stability', fields: ['/strategy'] },
  {
    title: 'Disks and start-up',
    fields: within(LAUNCH, 'disks', 'startupScript', 'shutdownScript', 'metadata', 'labels'),
  },
  {
    title: 'Network',
    fields: ['/compute/subnets', ...within(LAUNCH, 'networkInterfaces', 'tags', 'backendServiceConfig')],
  },
  { title: 'Health', fields: ['/compute/health'] },
  ...SCALING_SECTIONS,
  { title: 'Advanced', fields: ['/compute', '/thirdPartiesIntegration'], folded: true },
];

export const gcpGroupSchema: Schema = block(
  'GCP Elastigroup',
  '',
  {
    ...naming,
    capacity: capacity({ unit: fixedText('Counted in') }),
    strategy: strategy({
      preemptiblePercentage: share,
      provisioningModel,
      ...borrowed(gkeSchema, '/strategy', 'shouldUtilizeCommitments'),
      revertToPreemptible: returnToSpot(),
      optimizationWindows: windows,
    }),
    compute: needing(compute, 'availabilityZones'),
    scaling: scaling({
      action: inline('Action', { type: suggested('Action', 'adjustment'), adjustment: integer('By') }),
    }),
    scheduling: scheduling(
      'taskType',
      { setCapacity: 'Set the capacity' },
      {
        minCapacity: count('New minimum'),
        targetCapacity: count('New target'),
        maxCapacity: count('New maximum'),
      },
    ),
    thirdPartiesIntegration: inline(
      'Integrations',
      {
        gke,
        dockerSwarm: block('Docker Swarm', '', {
          masterHost: text('Manager host'),
          masterPort: integer('Port'),
        }),
      },
      mayEvict('An integration can scale the group, and decides how VMs are drained.'),
    ),
  },
  { required: ['name', 'capacity', 'strategy', 'compute'], ui: { sections } },
);
