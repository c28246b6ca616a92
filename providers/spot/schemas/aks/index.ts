import type { Option, Section } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import { labelKey, labelValue, taintEffects } from '../../../kit/kubernetes-syntax.ts';
import { among, block, choice, flag, impact, map, set } from '../../../kit/schema.ts';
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
import { COMMITMENTS } from '../effects.ts';
import { has } from '../rules.ts';
import { nodePoolProperties } from './node-pool.ts';
import { vmSizes } from './sizes.ts';

const ZONES: Option[] = [
  ...['1', '2', '3'].map((value) => ({ value, label: `Zone ${value}` })),
  { value: '0', label: 'No zone', description: 'Anywhere in the region', keywords: ['regional'] },
];

// spotinst/openapi, api/services/ocean/aks/schemas
const RESERVED_LABELS = [
  ...within('kubernetes.io', 'arch', 'os', 'hostname'),
  ...within('node.kubernetes.io', 'instance-type'),
  ...within('topology.kubernetes.io', 'region', 'zone'),
  ...within('kubernetes.azure.com', 'agentpool', 'cluster', 'mode', 'role', 'scalesetpriority', 'os-sku'),
  ...within('kubernetes.azure.com', 'storageprofile', 'storagetier', 'instance-sku', 'node-image-version'),
  ...within('kubernetes.azure.com', 'subnet', 'vnet', 'ppg', 'encrypted-set', 'accelerator', 'fips_enabled'),
];

const AT_ONCE = 'Spot applies this to running nodes at once.';

const strategy = inline(
  'Strategy',
  {
    orientation: choice(
      'Scaling priority',
      '',
      [
        { value: 'cost', label: 'Cost', description: 'Ocean favours the cheapest spot markets.' },
        {
          value: 'availability',
          label: 'Stability',
          description: 'Ocean favours the spot markets that are interrupted least, even at a higher price.',
        },
      ],
      { default: 'cost', ui: { widget: 'tradeoff' } },
    ),
    spotPercentage: spotShare('The share of nodes that run on spot VMs.'),
    fallbackToOd: flag('Fall back to on-demand', 'Start on-demand VMs while no spot VM can be had.'),
    shouldUtilizeCommitments: flag(
      'Use commitments',
      'Put on-demand VMs on reservations and savings plans.',
      {
        default: false,
        ...COMMITMENTS,
      },
    ),
    drainingTimeout: drainingTimeout({ maximum: 3600 }),
  },
  NEW_NODES,
);

const sections: Section[] = [
  { title: 'General', fields: ['/name', '/availabilityZones', '/nodeCountLimits'] },
  { title: 'Cost and stability', fields: ['/strategy'] },
  {
    title: 'VM sizes',
    description: 'Ocean chooses among the sizes that pass every filter.',
    fields: [
      ...within('/vmSizes/filters', 'architectures', 'vmTypes', 'series', 'excludeSeries'),
      ...within('/vmSizes/filters', 'minVCpu', 'maxVCpu', 'minMemoryGiB', 'maxMemoryGiB'),
    ],
  },
  { title: 'GPUs and other hardware', fields: ['/vmSizes'] },
  {
    title: 'Labels, taints and tags',
    description: 'Spot applies these to running nodes at once.',
    fields: ['/labels', '/taints', '/tags'],
  },
  { title: 'Scaling', fields: ['/autoScale', '/restrictScaleDown', '/scheduling'] },
  { title: 'Node image and disk', fields: ['/nodePoolProperties'] },
  {
    title: 'Network',
    fields: within(
      '/nodePoolProperties',
      'enableNodePublicIP',
      'vnetSubnetIDs',
      'podSubnetIDs',
      'localDnsProfile',
    ),
    folded: true,
  },
];

export const aksSchema: Schema = block(
  'AKS virtual node group',
  '',
  {
    name: groupName,
    availabilityZones: set('Zones', '', among(ZONES), {
      ui: { whenUnset: "the cluster's zones" },
      ...NEW_NODES,
    }),
    nodeCountLimits: nodeLimits('minCount', 'maxCount', { low: { default: 0 }, high: { default: 1000 } }),
    strategy,
    vmSizes,
    labels: map(
      'Node labels',
      'Labels that Kubernetes and Azure set themselves are not allowed.',
      { type: 'string', 'x-advice': labelValue },
      {
        propertyNames: { not: { enum: RESERVED_LABELS }, 'x-advice': labelKey },
        ui: { itemName: 'label' },
        ...impact('running-nodes', { note: AT_ONCE }),
      },
    ),
    taints: taints(
      {
        effects: [
          ...taintEffects,
          { value: 'PreferNoExecute', description: "Spot's own; not in Kubernetes." },
        ],
        key: { not: { enum: ['kubernetes.azure.com/scalesetpriority'] } },
      },
      impact('running-nodes', {
        note: `${AT_ONCE} A NoExecute taint evicts the pods that do not tolerate it.`,
        when: 'extended',
        otherwise: 'running-nodes',
        evicts: true,
      }),
    ),
    tags: map(
      'Azure tags',
      '',
      { type: 'string' },
      {
        // The API specification allows 20; the Terraform provider's manual says 10.
        maxProperties: 20,
        'x-advice': { maxProperties: 10 },
        ui: { itemName: 'tag' },
        ...impact('running-nodes', { note: AT_ONCE }),
      },
    ),
    autoScale: inline('Headroom', { autoHeadroomPercentage: autoHeadroom, headrooms: headrooms() }),
    restrictScaleDown,
    scheduling: inline('Schedule', { shutdownHours: shutdownHours() }),
    nodePoolProperties,
  },
  {
    required: ['name'],
    ui: { sections },
    'x-kubernetes-validations': [
      {
        rule: `!${has('nodePoolProperties.encryptionAtHost')} || !self.nodePoolProperties.encryptionAtHost || ${has('vmSizes.preferredVmSizes')}`,
        message: 'Not every size supports encryption at host. List some that do.',
        fieldPath: '.vmSizes.preferredVmSizes',
        severity: 'warning',
      },
    ],
  },
);
