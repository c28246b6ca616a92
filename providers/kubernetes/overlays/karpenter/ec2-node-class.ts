import type { Json } from '#core/json.ts';
import { fact } from '../../../kit/facts.ts';
import { impact } from '../../../kit/schema.ts';
import { listAt, textAt } from '../../../kit/read.ts';
import { under, type Overlay } from '../overlay.ts';
import { ec2Notes, NEW_FAMILY } from './ec2-fields.ts';
import { nodeClassBasics } from './node-class.ts';
import { EC2_NODE_CLASSES } from './nodes.ts';

const spec = (...keys: string[]): string[] => keys.map((key) => `/spec/${key}`);

export const ec2NodeClass: Overlay = {
  id: EC2_NODE_CLASSES,
  version: 'v1',
  description: "The image, network, disks and role of Karpenter's nodes on AWS.",
  fields: {
    '': { ui: { docs: 'https://karpenter.sh/docs/concepts/nodeclasses/' } },
    '/metadata': impact('none'),
    ...under('/spec', ec2Notes),
  },
  sections: [
    { title: 'General', fields: spec('role', 'instanceProfile', 'tags') },
    { title: 'Image', fields: spec('amiSelectorTerms', 'amiFamily') },
    {
      title: 'Network',
      fields: spec('subnetSelectorTerms', 'securityGroupSelectorTerms', 'associatePublicIPAddress'),
    },
    { title: 'Storage', fields: spec('blockDeviceMappings', 'instanceStorePolicy') },
    { title: 'Start-up', fields: spec('userData', 'kubelet') },
    { title: 'Instance metadata', fields: spec('metadataOptions'), folded: true },
    {
      title: 'Placement',
      fields: spec('capacityReservationSelectorTerms', 'placementGroupSelector'),
      folded: true,
    },
    {
      title: 'Advanced',
      fields: spec(
        'detailedMonitoring',
        'ipPrefixCount',
        'networkInterfaces',
        'connectionTracking',
        'cpuOptions',
        'context',
      ),
      folded: true,
    },
  ],
  facts: (nodeClass) => [
    ...fact('Image', aliasOf(nodeClass) ?? textAt(nodeClass, '/spec/amiFamily')),
    ...fact('Zones', [
      ...new Set(listAt(nodeClass, '/status/subnets').flatMap((subnet) => textAt(subnet, '/zone') ?? [])),
    ]),
  ],
  updateEffect(document, before) {
    if (familyOf(document) === familyOf(before)) return undefined;
    return {
      impact: 'replaces-nodes',
      note: NEW_FAMILY,
    };
  },
  ...nodeClassBasics('EC2NodeClass'),
};

const aliasOf = (nodeClass: Json): string | undefined => textAt(nodeClass, '/spec/amiSelectorTerms/0/alias');

/** The family that is stated, or else the one that the alias implies. */
const familyOf = (nodeClass: Json): string | undefined =>
  (textAt(nodeClass, '/spec/amiFamily') ?? aliasOf(nodeClass)?.split('@')[0])?.toLowerCase();
