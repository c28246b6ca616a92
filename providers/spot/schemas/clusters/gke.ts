import type { Section } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import { block, flag, text } from '../../../kit/schema.ts';
import { drainingTimeout, inline, NEW_NODES, spotShare, within } from '../common.ts';
import { mayReplace } from '../effects.ts';
import { backendServices, gceFields, machineType, provisioningModel } from '../gce.ts';
import { gkeSchema } from '../gke.ts';
import { borrowed, fieldOf, needing, restated, withFields } from '../reuse.ts';
import {
  allowedTypes,
  autoScaler,
  capacity,
  controllerClusterId,
  fixedText,
  INHERITED,
  LAUNCH,
  respectPdb,
  ROLL_TASK,
  rollSettings,
  SCALING_SECTIONS,
  scheduling,
  security,
  useAsTemplateOnly,
} from './common.ts';

const launchSpecification = inline('Launch settings', {
  ...borrowed(
    gkeSchema,
    '',
    'sourceImage',
    'labels',
    'tags',
    'rootVolumeSizeInGb',
    'rootVolumeType',
    'shieldedInstanceConfig',
  ),
  metadata: restated(fieldOf(gkeSchema, '/metadata'), 'How a node joins the cluster. An import fills it in.'),
  ...gceFields,
  useAsTemplateOnly,
});

const compute = inline(
  'Compute',
  {
    availabilityZones: restated(fieldOf(gkeSchema, '/availabilityZones')),
    subnetName: text('Subnet'),
    networkInterfaces: { ...fieldOf(gkeSchema, '/networkInterfaces'), 'x-immutable': undefined },
    backendServices: backendServices(),
    instanceTypes: allowedTypes(
      machineType,
      fieldOf(gkeSchema, '/filters'),
      borrowed(gkeSchema, '', 'preferredTypes'),
    ),
    launchSpecification: needing(launchSpecification, 'sourceImage'),
  },
  { ...NEW_NODES, required: ['launchSpecification'] },
);

const sections: Section[] = [
  {
    title: 'General',
    fields: ['/name', '/controllerClusterId', '/gke', '/compute/availabilityZones', '/capacity'],
  },
  { title: 'Cost and stability', fields: ['/strategy'] },
  { title: 'Machine types', fields: ['/compute/instanceTypes', '/strategy/revertToPreferred'] },
  {
    title: 'Image and start-up',
    description: INHERITED,
    fields: [...within(LAUNCH, 'sourceImage', 'metadata', 'labels', 'useAsTemplateOnly'), '/autoUpdate'],
  },
  { title: 'Storage', fields: within(LAUNCH, 'rootVolumeSizeInGb', 'rootVolumeType') },
  ...SCALING_SECTIONS,
  { title: 'Network and security', fields: ['/compute', '/security'], folded: true },
];

export const gkeClusterSchema: Schema = block(
  'Ocean GKE cluster',
  '',
  {
    name: fixedText('Name'),
    controllerClusterId,
    gke: inline('GKE cluster', {
      clusterName: fixedText('GKE cluster'),
      masterLocation: fixedText('Location'),
    }),
    capacity,
    strategy: {
      ...withFields(fieldOf(gkeSchema, '/strategy'), {
        preemptiblePercentage: spotShare(
          'The share of nodes that run on spot VMs. While it is set, no group may set its own.',
        ),
        provisioningModel,
        drainingTimeout: drainingTimeout({ minimum: 0 }),
      }),
      ...NEW_NODES,
    },
    compute: needing(compute, 'availabilityZones'),
    autoUpdate: inline('Updates', {
      isEnabled: flag("Follow GKE's upgrades", "Ocean takes on the node pool's new image, and rolls.", {
        default: true,
        ...mayReplace('Ocean rolls the cluster when GKE is on a newer version.', {
          to: [true],
          otherwise: 'none',
        }),
      }),
    }),
    autoScaler: autoScaler('gke'),
    scheduling: scheduling(ROLL_TASK, { clusterRoll: rollSettings('Roll', { respectPdb }) }),
    security,
  },
  { required: ['name', 'controllerClusterId', 'compute'], ui: { sections } },
);
