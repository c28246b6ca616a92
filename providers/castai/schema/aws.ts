import type { Schema } from '#core/schema/types.ts';
import { block, choice, flag, impact, list, set, text } from '../../kit/schema.ts';
import type { Suggestions } from '../shapes.ts';
import { count, offering } from './parts.ts';

const IMAGE_FAMILIES = {
  FAMILY_AL2023: 'Amazon Linux 2023',
  FAMILY_AL2: 'Amazon Linux 2',
  FAMILY_BOTTLEROCKET: 'Bottlerocket',
};
const VOLUME_TYPES = { gp3: 'gp3', gp2: 'gp2', io1: 'io1', io2: 'io2' };

const keyPairId = text('Key pair', 'An EC2 key pair for SSH. It outranks the SSH public key.', {
  pattern: '^key-',
  ui: { placeholder: 'key-0123456789abcdef0', patternHint: `Use the key pair's ID, which begins "key-".` },
});

const kmsKey = text('Encryption key', 'A KMS key, by its ID, alias or ARN.');

/** What EKS and self-hosted clusters have in common. */
function ec2Fields(suggestions: Suggestions | undefined): Record<string, Schema> {
  const profiles = suggestions?.instanceProfiles.map(({ arn, name }) => ({ value: arn, label: name || arn }));
  const groups = suggestions?.securityGroups.map(({ id, name, description }) => ({
    value: id,
    label: name || id,
    description: description || undefined,
  }));
  return {
    instanceProfileArn: text('Instance profile', 'The IAM identity that nodes run as, by its ARN.', {
      ...offering(profiles),
      minLength: 1,
    }),
    securityGroups: set('Security groups', '', offering(groups), {
      'x-advice': { minItems: 1 },
      ui: { itemName: 'security group' },
    }),
    keyPairId,
    imdsV1: flag('Allow IMDSv1', 'Off makes every call for instance metadata use a session token.', {
      default: true,
    }),
    imdsHopLimit: count('Metadata hop limit', 'Pods need at least 2 to reach instance metadata.', {
      minimum: 1,
      default: 2,
    }),
  };
}

export function eksBlock(suggestions?: Suggestions, podFormulas: string[] = []): Schema {
  const targetGroup = block('Target group', '', {
    arn: text('ARN'),
    port: count('Port', '', { minimum: 1, maximum: 65535 }),
  });
  return block(
    'EKS',
    '',
    {
      ...ec2Fields(suggestions),
      imageFamily: choice('Image family', "Nodes get this family's newest image.", IMAGE_FAMILIES),
      volumeType: choice('Volume type', '', VOLUME_TYPES, { default: 'gp3' }),
      volumeIops: count('Volume IOPS', '', { minimum: 100, maximum: 100_000, ui: { unit: 'IOPS' } }),
      volumeThroughput: count('Volume throughput', '', {
        minimum: 125,
        maximum: 1000,
        ui: { unit: 'MiB/s' },
      }),
      volumeKmsKeyArn: kmsKey,
      dnsClusterIp: text('Cluster DNS address', 'Separate several with commas.', {
        ui: { placeholder: '10.100.0.10' },
      }),
      targetGroups: list('Target groups', 'Load balancer target groups that nodes join.', targetGroup, {
        ui: { itemName: 'target group' },
      }),
      maxPodsPerNodeFormula: text(
        'Pods per node',
        'A formula over NUM_CPU, NUM_RAM_GB, NUM_MAX_NET_INTERFACES, NUM_IP_PER_INTERFACE and NUM_IP_PER_PREFIX.',
        offering(podFormulas.map((value) => ({ value }))),
      ),
      ipsPerPrefix: count('Addresses per prefix', 'NUM_IP_PER_PREFIX in the formula.', {
        maximum: 256,
        default: 16,
      }),
      threadsPerCpu: count('Threads per core', '1 turns simultaneous multithreading off.', { maximum: 256 }),
      enaQueueCountPerInterface: count('Queues per network interface', '', { minimum: 1 }),
      nodeGroupArn: text(
        'Node group for hibernation',
        'The ARN of the node group that wakes a hibernated cluster.',
        {
          ...impact('none', { likely: true }),
        },
      ),
    },
    { required: ['instanceProfileArn'] },
  );
}

export const kopsBlock = block('kOps', '', { keyPairId });

export function selfHostedBlock(suggestions?: Suggestions): Schema {
  const volume = block(
    'Volume',
    '',
    {
      deviceName: text('Device', '', { ui: { placeholder: '/dev/xvda' } }),
      type: text('Type', '', offering(Object.keys(VOLUME_TYPES).map((value) => ({ value })))),
      size: count('Size', '', { ui: { unit: 'GiB' } }),
      iops: count('IOPS', ''),
      throughput: count('Throughput', '', { ui: { unit: 'MiB/s' } }),
      encrypted: flag('Encrypted'),
      kmsKeyArn: kmsKey,
    },
    { required: ['deviceName'] },
  );
  return block(
    'Self-hosted on EC2',
    '',
    {
      ...ec2Fields(suggestions),
      imageFamily: choice('Image family', '', { ...IMAGE_FAMILIES, FAMILY_CUSTOM: 'Custom' }),
      amiSelector: list('AMIs', 'The images to choose among.', block('AMI', '', { amiId: text('AMI ID') }), {
        ui: { itemName: 'AMI' },
      }),
      volumes: list('Volumes', '', volume, { ui: { itemName: 'volume' } }),
    },
    { required: ['instanceProfileArn'] },
  );
}
