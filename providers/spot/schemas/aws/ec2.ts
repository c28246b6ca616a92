// Settings of an EC2 instance, shared by the AWS and ECS groups and by Elastigroups.
import type { Schema } from '#core/schema/types.ts';
import { awsInstanceTypeOptions, regionOptions } from '../../../catalog/options.ts';
import {
  block,
  choice,
  integer,
  keyedBy,
  list,
  set,
  suggesting,
  text,
  type More,
} from '../../../kit/schema.ts';
import { pair } from '../common.ts';
import { is, neededWhen } from '../rules.ts';

export const awsRegion: Schema = { ...suggesting(regionOptions(['aws'])), title: 'Region', minLength: 1 };

export const instanceType = suggesting(awsInstanceTypeOptions());

export const instanceTypes = (title: string, description: string, more?: More): Schema =>
  set(title, description, instanceType, more);

export const preferredTypes = (title: string): Schema =>
  list(title, 'Tried first, while they can be had.', instanceType, {
    uniqueItems: true,
    ui: { whenUnset: 'no preference' },
  });

const awsId = (title: string, prefix: string): Schema =>
  text(title, '', {
    minLength: 1,
    'x-advice': { pattern: `^${prefix}-[0-9a-f]+$` },
    ui: { placeholder: `${prefix}-…`, patternHint: `Such an id is ${prefix}- and then hexadecimal digits.` },
  });

export const subnetIds = set('Subnets', '', awsId('Subnet', 'subnet'), { ui: { itemName: 'subnet' } });

export const securityGroupIds = set('Security groups', '', awsId('Security group', 'sg'), {
  ui: { itemName: 'security group' },
});

export const imageFields = {
  imageId: awsId('Single AMI', 'ami'),
  images: list(
    'AMI by architecture',
    'At most one for x86 and one for Arm.',
    block('Image', '', { id: awsId('AMI', 'ami') }, { required: ['id'] }),
    { minItems: 1, 'x-advice': { maxItems: 2 }, ...keyedBy('id'), ui: { itemName: 'image' } },
  ),
};

export const IMAGE_CHOICE = { title: 'Machine image', among: ['imageId', 'images'] };

export const script = (title: string, description: string): Schema =>
  text(title, description, {
    'x-sensitive': true,
    ui: { widget: 'code', language: 'shell', encoding: 'base64' },
  });

export const userData = script('User data', 'Runs when an instance first starts.');

/** A hint would show the cluster's script to viewers, so this only says that there is one to fall back on. */
export const inheritedUserData: Schema = {
  ...userData,
  'x-ui': { ...userData['x-ui'], whenUnset: "the cluster's user data" },
};

export const instanceProfile = block(
  'Instance profile',
  'The IAM role that instances act as.',
  {
    arn: text('ARN', '', { ui: { placeholder: 'arn:aws:iam::…:instance-profile/…' } }),
    name: text('Profile name'),
  },
  { ui: { choices: [{ title: 'Identified by', among: ['arn', 'name'] }] } },
);

export const awsTags = list(
  'AWS tags',
  '',
  pair('Tag', { tagKey: text('Key', '', { minLength: 1 }), tagValue: text('Value') }, ['tagKey']),
  { ...keyedBy('tagKey'), ui: { itemName: 'tag' } },
);

export const metadataOptions = (more: Record<string, Schema> = {}): Schema =>
  block(
    'Instance metadata service',
    '',
    {
      httpTokens: choice('Session tokens', '', { required: 'Required (IMDSv2 only)', optional: 'Optional' }),
      httpPutResponseHopLimit: integer('Hop limit', 'Containers need at least 2 to reach the service.', {
        minimum: 1,
        maximum: 64,
      }),
      ...more,
    },
    { required: ['httpTokens'] },
  );

export const loadBalancers = list(
  'Load balancers',
  'New instances are registered with these.',
  block(
    'Load balancer',
    '',
    {
      type: choice('Type', '', { TARGET_GROUP: 'Target group', CLASSIC: 'Classic load balancer' }),
      arn: text('Target group ARN', '', { ui: { showWhen: { field: 'type', is: ['TARGET_GROUP'] } } }),
      name: text('Load balancer name', '', { ui: { showWhen: { field: 'type', is: ['CLASSIC'] } } }),
    },
    {
      required: ['type'],
      'x-kubernetes-validations': [
        neededWhen(is('type', 'TARGET_GROUP'), 'arn', 'A target group needs its ARN.'),
        neededWhen(is('type', 'CLASSIC'), 'name', 'A classic load balancer needs its name.'),
      ],
    },
  ),
  { ui: { itemName: 'load balancer' } },
);
