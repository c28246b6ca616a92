import type { Section } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import { familyOptions } from '../../catalog/options.ts';
import {
  block,
  choice,
  flag,
  impact,
  integer,
  keyedBy,
  list,
  set,
  suggesting,
  text,
} from '../../kit/schema.ts';
import {
  autoHeadroom,
  groupName,
  headrooms,
  inline,
  NEW_NODES,
  nodeLimits,
  percent,
  restrictScaleDown,
  shutdownHours,
  spotShare,
  taints,
} from './common.ts';
import { COMMITMENTS, mayReplace, orWhen } from './effects.ts';
import { machineType } from './gce.ts';
import {
  headroomTasks,
  maxScaleDownPercentage,
  nodeLabels,
  RESERVED_LABELS,
  SIZE_FILTER_RULES,
  sizeFilters,
} from './launch-spec.ts';
import { subsetOf } from './rules.ts';

const RETURNS_TO_PREFERRED = { field: '/strategy/revertToPreferred/shouldPerform', is: [true] };

const strategy = inline('Strategy', {
  scalingOrientation: choice(
    'Scaling priority',
    '',
    [
      { value: 'COST', label: 'Cost', description: 'Ocean favours the cheapest spot markets.' },
      { value: 'BALANCED', label: 'Balanced', description: 'Price and interruptions weigh the same.' },
      {
        value: 'AVAILABILITY',
        label: 'Stability',
        description: 'Ocean favours the markets that are interrupted least.',
      },
    ],
    { default: 'BALANCED', ui: { widget: 'tradeoff' } },
  ),
  preemptiblePercentage: spotShare(
    'The share of nodes that run on spot VMs. Only while the cluster sets none.',
  ),
  shouldUtilizeCommitments: flag(
    'Use commitments',
    'Fill unused committed-use discounts first.',
    COMMITMENTS,
  ),
  revertToPreferred: inline('Return to preferred types', {
    shouldPerform: flag(
      'Return to preferred types',
      'Replace other nodes once a preferred type can be had.',
      {
        default: true,
        ...impact('replaces-nodes', {
          to: [true],
          otherwise: 'none',
          note: 'Ocean replaces the nodes that are not of a preferred type.',
          partial: true,
        }),
      },
    ),
    maxBatchPercentage: percent('Replaced at a time', '', {
      default: 10,
      ...mayReplace('Ocean may replace more nodes at once with preferred types.', {
        when: 'relaxed',
        otherwise: 'none',
        while: [RETURNS_TO_PREFERRED],
      }),
    }),
  }),
});

const networkInterfaces = list(
  'Network interfaces',
  '',
  block(
    'Interface',
    '',
    {
      network: text('Network'),
      projectId: text('Project', '', { ui: { whenUnset: "the cluster's project" } }),
      accessConfigs: list(
        'External access',
        '',
        block('Access', '', {
          name: text('Name'),
          type: choice('Type', '', { ONE_TO_ONE_NAT: 'One-to-one NAT' }),
        }),
        { ui: { itemName: 'access configuration' } },
      ),
      aliasIpRanges: list(
        'Alias IP ranges',
        '',
        block(
          'Range',
          '',
          {
            ipCidrRange: text('CIDR range', '', { ui: { placeholder: '/24' } }),
            subnetworkRangeName: text('Secondary range'),
          },
          { required: ['ipCidrRange', 'subnetworkRangeName'] },
        ),
        { ui: { itemName: 'range' } },
      ),
    },
    { required: ['network'] },
  ),
  {
    'x-immutable': 'Spot sets network interfaces only when the group is created.',
    ui: { itemName: 'interface' },
  },
);

const metadata = list(
  'Instance metadata',
  'How a node joins the cluster. Starting from a node pool fills it in.',
  block(
    'Entry',
    '',
    {
      key: text('Key', '', { minLength: 1 }),
      // kube-env and its like hold the credentials that a node joins with.
      value: text('Value', '', { 'x-sensitive': true, ui: { widget: 'code', language: 'text' } }),
    },
    { required: ['key', 'value'] },
  ),
  { ...keyedBy('key'), ui: { itemName: 'entry' } },
);

const localDisks = (title: string, description: string): Schema =>
  integer(title, description, { minimum: 0 });

const sections: Section[] = [
  { title: 'General', fields: ['/name', '/availabilityZones', '/resourceLimits'] },
  { title: 'Cost and stability', fields: ['/strategy'] },
  { title: 'Machine types', fields: ['/instanceTypes', '/preferredTypes', '/strategy/revertToPreferred'] },
  { title: 'Labels and taints', fields: ['/labels', '/taints'] },
  { title: 'Scaling', fields: ['/autoScale', '/restrictScaleDown'] },
  { title: 'Schedule', fields: ['/scheduling'] },
  { title: 'Image and start-up', fields: ['/sourceImage', '/metadata'] },
  { title: 'Storage', fields: ['/rootVolumeSizeInGb', '/rootVolumeType', '/storage'] },
  {
    title: 'Network and security',
    fields: ['/tags', '/networkInterfaces', '/serviceAccount', '/shieldedInstanceConfig'],
  },
];

const headroom = headrooms({ unitsRequired: true });

export const gkeSchema: Schema = block(
  'GKE virtual node group',
  '',
  {
    name: groupName,
    availabilityZones: set('Zones', '', text('Zone', '', { ui: { placeholder: 'europe-west1-b' } }), {
      ui: { itemName: 'zone', whenUnset: "the cluster's zones" },
    }),
    resourceLimits: nodeLimits('minInstanceCount', 'maxInstanceCount'),
    strategy,
    instanceTypes: set('Listed types', '', machineType, { ui: { whenUnset: "the cluster's types" } }),
    filters: block(
      'Filters',
      'Ocean uses the types that pass every filter.',
      sizeFilters(suggesting(familyOptions(['gcp']))),
      {
        'x-kubernetes-validations': SIZE_FILTER_RULES,
      },
    ),
    preferredTypes: list('Preferred types', 'Tried first, while they can be had.', machineType, {
      uniqueItems: true,
      ui: { whenUnset: 'no preference' },
      ...orWhen(
        mayReplace('Ocean replaces the nodes that are not of a preferred type.', {
          when: 'narrowed',
          while: [RETURNS_TO_PREFERRED],
        }),
        { when: 'extended', while: [RETURNS_TO_PREFERRED] },
      ),
    }),
    labels: nodeLabels([...RESERVED_LABELS, 'spotinst.io/gpu-type'], ['key', 'value']),
    taints: taints({ required: ['key', 'value', 'effect'] }),
    autoScale: inline('Scaling', {
      autoHeadroomPercentage: autoHeadroom,
      headrooms: headroom,
      down: inline('Scale-down', { maxScaleDownPercentage }),
    }),
    restrictScaleDown,
    scheduling: inline('Schedule', {
      shutdownHours: shutdownHours({ required: ['timeWindows'] }),
      tasks: headroomTasks(headroom),
    }),
    sourceImage: text('Source image', "The image's URL.", { minLength: 1 }),
    metadata,
    rootVolumeSizeInGb: integer('Boot disk size', '', { minimum: 1, ui: { unit: 'GB' } }),
    rootVolumeType: choice('Boot disk type', '', {
      'pd-standard': 'Standard',
      'pd-balanced': 'Balanced',
      'pd-ssd': 'SSD',
      'pd-extreme': 'Extreme',
      'hyperdisk-balanced': 'Hyperdisk Balanced',
      'hyperdisk-balanced-high-availability': 'Hyperdisk Balanced, high availability',
    }),
    storage: inline('Local disks', {
      localSsdCount: localDisks('Local SSDs', 'Every listed machine type must support this many.'),
      localSsdEphemeralStorageCount: localDisks('Local SSDs for ephemeral storage', ''),
      localNvmeSsdCount: localDisks('Raw NVMe SSDs', 'Attached as block devices.'),
    }),
    tags: set('Network tags', 'What firewall rules match.', text('Tag'), { ui: { itemName: 'tag' } }),
    networkInterfaces,
    // terraform-provider-spotinst refuses to change it, although the OpenAPI file would allow that.
    serviceAccount: text('Service account', 'The identity that nodes call Google Cloud with.', {
      'x-immutable': 'The service account is set when the group is created.',
    }),
    shieldedInstanceConfig: inline('Shielded VM', {
      enableSecureBoot: flag('Secure boot'),
      enableIntegrityMonitoring: flag('Integrity monitoring'),
    }),
  },
  {
    required: ['sourceImage', 'metadata'],
    ui: { sections, choices: [{ title: 'Allowed types', among: ['instanceTypes', 'filters'] }] },
    ...NEW_NODES,
    'x-kubernetes-validations': [subsetOf('preferredTypes', 'instanceTypes')],
  },
);
