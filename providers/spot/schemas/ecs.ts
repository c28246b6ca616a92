import type { Section } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import { block, keyedBy, list, text } from '../../kit/schema.ts';
import {
  awsTags,
  IMAGE_CHOICE,
  imageFields,
  instanceProfile,
  instanceTypes,
  metadataOptions,
  preferredTypes,
  securityGroupIds,
  subnetIds,
  inheritedUserData,
} from './aws/ec2.ts';
import { blockDeviceMappings } from './aws/volumes.ts';
import { groupName, headrooms, inline, NEW_NODES, pair, restrictScaleDown, spotShare } from './common.ts';
import { headroomTasks } from './launch-spec.ts';
import { subsetOf } from './rules.ts';

const sections: Section[] = [
  { title: 'General', fields: ['/name', '/strategy'] },
  { title: 'Instance types', fields: ['/instanceTypes', '/preferredSpotTypes'] },
  { title: 'Attributes and tags', fields: ['/attributes', '/tags'] },
  { title: 'Scaling', fields: ['/autoScale', '/restrictScaleDown', '/scheduling'] },
  { title: 'Image and start-up', fields: ['/imageId', '/userData'] },
  { title: 'Storage', fields: ['/blockDeviceMappings'] },
  { title: 'Network', fields: ['/subnetIds', '/securityGroupIds'] },
  { title: 'Identity', fields: ['/iamInstanceProfile', '/instanceMetadataOptions'], folded: true },
];

const headroom = headrooms({ gpu: false, unitsRequired: true });

export const ecsSchema: Schema = block(
  'ECS virtual node group',
  '',
  {
    name: groupName,
    strategy: inline('Strategy', {
      spotPercentage: spotShare('The share of instances that run on spot. Only while the cluster sets none.'),
    }),
    instanceTypes: instanceTypes('Allowed types', '', { ui: { whenUnset: "the cluster's types" } }),
    preferredSpotTypes: preferredTypes('Preferred spot types'),
    attributes: list(
      'Attributes',
      "What tasks' placement constraints match. The user data must set them too.",
      pair('Attribute', { key: text('Key'), value: text('Value') }, ['key', 'value']),
      { ...keyedBy('key'), ui: { itemName: 'attribute' } },
    ),
    tags: awsTags,
    autoScale: inline('Scaling', { headrooms: headroom }),
    restrictScaleDown,
    scheduling: inline('Schedule', { tasks: headroomTasks(headroom) }),
    ...imageFields,
    userData: inheritedUserData,
    blockDeviceMappings: blockDeviceMappings({ dynamicIops: false }),
    subnetIds,
    securityGroupIds,
    // An object, as in Spot's SDK. Its OpenAPI file has a list of strings here.
    iamInstanceProfile: instanceProfile,
    instanceMetadataOptions: metadataOptions(),
  },
  {
    required: ['name'],
    ui: { sections, choices: [IMAGE_CHOICE] },
    ...NEW_NODES,
    'x-kubernetes-validations': [subsetOf('preferredSpotTypes', 'instanceTypes')],
  },
);
