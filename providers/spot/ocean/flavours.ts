import { getAt } from '#core/pointer.ts';
import { fact } from '../../kit/facts.ts';
import { aksSchema } from '../schemas/aks/index.ts';
import { rangeFact, spotShareFact } from './facts.ts';
import type { Flavour } from './flavour.ts';

export const aks: Flavour = {
  summary: {
    id: 'aks-vng',
    title: 'AKS virtual node group',
    pluralTitle: 'AKS virtual node groups',
    description: 'Which Azure VMs Ocean may start for an AKS cluster, and how they are set up.',
    parentTitle: 'Cluster',
  },
  schema: aksSchema,
  base: ['ocean', 'azure', 'np'],
  collection: 'virtualNodeGroup',
  location: '/aks/region',
  inherits: { '': '/virtualNodeGroupTemplate' },
  facts: (document) => [
    ...rangeFact('Node limits', document, '/nodeCountLimits/minCount', '/nodeCountLimits/maxCount'),
    ...spotShareFact(document, '/strategy/spotPercentage'),
    ...fact('Series', getAt(document, '/vmSizes/filters/series')),
    ...fact('Zones', document.availabilityZones, { minor: true }),
    ...fact('OS image', getAt(document, '/nodePoolProperties/osSKU'), { minor: true }),
  ],
  maxNodes: '/nodeCountLimits/maxCount',
  nodes: { route: 'nodes', filter: 'virtualNodeGroupId' },
  options: {},
  importsNodePools: true,
  rollSettings: ['respectPdb', 'respectRestrictScaleDown'],
};

export const FLAVOURS = [aks];
