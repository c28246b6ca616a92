import type { Fact } from '#core/api/resources.ts';
import type { JsonObject } from '#core/json.ts';
import { getAt, type Pointer } from '#core/pointer.ts';
import { fact } from '../../kit/facts.ts';
import { block } from '../../kit/schema.ts';
import { rangeFact, spotShareFact } from '../facts.ts';
import { forceDelete, initialNodeOptions, tagOptions, terminateNodes } from '../options.ts';
import { aksSchema } from '../schemas/aks/index.ts';
import { awsSchema } from '../schemas/aws/index.ts';
import { ecsSchema } from '../schemas/ecs.ts';
import { gkeSchema } from '../schemas/gke.ts';
import { aksCluster, awsCluster, ecsCluster, gkeCluster } from './cluster-flavours.ts';
import type { Flavour } from './flavour.ts';

const aks: Flavour = {
  summary: {
    id: 'aks-vng',
    title: 'AKS virtual node group',
    pluralTitle: 'AKS virtual node groups',
    description: 'Which Azure VMs Ocean may start for an AKS cluster, and how they are set up.',
    parentTitle: 'Cluster',
  },
  schema: aksSchema,
  cluster: aksCluster,
  base: ['ocean', 'azure', 'np'],
  collection: 'virtualNodeGroup',
  location: '/aks/region',
  inherits: { '': '/virtualNodeGroupTemplate' },
  yieldsTo: {},
  facts: (document) => [
    ...rangeFact('Node limits', document, '/nodeCountLimits/minCount', '/nodeCountLimits/maxCount'),
    ...spotShareFact(document, '/strategy/spotPercentage'),
    ...fact('Series', getAt(document, '/vmSizes/filters/series')),
    ...fact('Zones', document.availabilityZones, { minor: true }),
    ...fact('OS image', getAt(document, '/nodePoolProperties/osSKU'), { minor: true }),
  ],
  maxNodes: '/nodeCountLimits/maxCount',
  nodes: { route: 'nodes', filter: 'virtualNodeGroupId', limit: '/nodeCountLimits/maxCount' },
  options: {},
  importsNodePools: true,
  rollSettings: ['respectPdb', 'respectRestrictScaleDown'],
};

const MAX_INSTANCES = '/resourceLimits/maxInstanceCount';
const SCALE_DOWN = { '/autoScale/down/maxScaleDownPercentage': ['/autoScaler/down/maxScaleDownPercentage'] };

/** A cluster's launch settings and strategy mostly have the same names as a group's fields. */
const CLUSTER_SETTINGS = {
  '': '/compute/launchSpecification',
  '/strategy': '/strategy',
  '/instanceTypes': '/compute/instanceTypes/whitelist',
};

const launchSpecFacts = (document: JsonObject, share: Pointer, families?: Pointer): Fact[] => [
  ...rangeFact('Node limits', document, '/resourceLimits/minInstanceCount', MAX_INSTANCES),
  ...spotShareFact(document, share),
  ...fact('Types', document.instanceTypes),
  ...fact('Families', families && getAt(document, families)),
];

const aws: Flavour = {
  summary: {
    id: 'aws-vng',
    title: 'AWS virtual node group',
    pluralTitle: 'AWS virtual node groups',
    description: 'Which EC2 instances Ocean may start for a Kubernetes cluster, and how they are set up.',
    parentTitle: 'Cluster',
  },
  schema: awsSchema,
  cluster: awsCluster,
  base: ['ocean', 'aws', 'k8s'],
  collection: 'launchSpec',
  location: '/region',
  inherits: {
    ...CLUSTER_SETTINGS,
    '/subnetIds': '/compute/subnetIds',
    '/instanceTypesFilters': '/compute/instanceTypes/filters',
    '/strategy/orientation': '/strategy/clusterOrientation',
    '/autoScale/down': '/autoScaler/down',
  },
  yieldsTo: {
    ...SCALE_DOWN,
    '/strategy/spotPercentage': ['/strategy/spotPercentage'],
    '/instanceTypesFilters': ['whitelist', 'blacklist', 'filters'].map(
      (key) => `/compute/instanceTypes/${key}`,
    ),
  },
  facts: (document) =>
    launchSpecFacts(document, '/strategy/spotPercentage', '/instanceTypesFilters/includeFamilies'),
  maxNodes: MAX_INSTANCES,
  nodes: { route: 'nodes', filter: 'launchSpecId', limit: '/resourceLimits/maxInstanceCount' },
  options: {
    create: initialNodeOptions,
    update: tagOptions,
    delete: block('Delete', '', { deleteNodes: terminateNodes, forceDelete }),
  },
  rollSettings: ['respectPdb', 'disableLaunchSpecAutoScaling'],
};

const gke: Flavour = {
  summary: {
    id: 'gke-vng',
    title: 'GKE virtual node group',
    pluralTitle: 'GKE virtual node groups',
    description: 'Which Google Cloud VMs Ocean may start for a GKE cluster, and how they are set up.',
    parentTitle: 'Cluster',
  },
  schema: gkeSchema,
  cluster: gkeCluster,
  base: ['ocean', 'gcp', 'k8s'],
  collection: 'launchSpec',
  location: '/gke/masterLocation',
  inherits: {
    ...CLUSTER_SETTINGS,
    '/availabilityZones': '/compute/availabilityZones',
    '/filters': '/compute/instanceTypes/filters',
    '/preferredTypes': '/compute/instanceTypes/preferredTypes',
    '/autoScale/down': '/autoScaler/down',
  },
  yieldsTo: { ...SCALE_DOWN, '/strategy/preemptiblePercentage': ['/strategy/preemptiblePercentage'] },
  facts: (document) => [
    ...launchSpecFacts(document, '/strategy/preemptiblePercentage', '/filters/includeFamilies'),
    ...fact('Zones', document.availabilityZones, { minor: true }),
  ],
  maxNodes: MAX_INSTANCES,
  nodes: { route: 'nodes', filter: 'launchSpecId', limit: '/resourceLimits/maxInstanceCount' },
  options: { create: initialNodeOptions, delete: block('Delete', '', { deleteNodes: terminateNodes }) },
  importsNodePools: true,
  rollSettings: ['respectPdb', 'disableLaunchSpecAutoScaling'],
};

const ecs: Flavour = {
  summary: {
    id: 'ecs-vng',
    title: 'ECS virtual node group',
    pluralTitle: 'ECS virtual node groups',
    description: 'Which EC2 instances Ocean may start for an ECS cluster, and how they are set up.',
    parentTitle: 'Cluster',
  },
  schema: ecsSchema,
  cluster: ecsCluster,
  base: ['ocean', 'aws', 'ecs'],
  collection: 'launchSpec',
  location: '/region',
  inherits: { ...CLUSTER_SETTINGS, '/subnetIds': '/compute/subnetIds' },
  yieldsTo: { '/strategy/spotPercentage': ['/strategy/spotPercentage'] },
  facts: (document) => launchSpecFacts(document, '/strategy/spotPercentage'),
  nodes: { route: 'containerInstances', filter: 'launchSpecId', limit: '/resourceLimits/maxInstanceCount' },
  options: { update: tagOptions, delete: block('Delete', '', { deleteContainerInstances: terminateNodes }) },
  rollSettings: [],
};

export const FLAVOURS = [aks, aws, gke, ecs];
