import type { Option, Section } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import { block, choice, map, set, text } from '../../kit/schema.ts';
import { PLATFORMS, platforms, type Platform } from '../cluster.ts';
import type { Suggestions } from '../shapes.ts';
import { eksBlock, kopsBlock, selfHostedBlock } from './aws.ts';
import { aksBlock } from './azure.ts';
import { gkeBlock } from './google.ts';
import { count, forNewNodes, name, notBlank, offering, onlyIf } from './parts.ts';

/** What one cluster adds to the form. Without a platform, every block is offered. */
export interface ConfigurationContext {
  platform?: Platform;
  suggestions?: Suggestions;
  podFormulas?: string[];
}

const freeObject = (title: string, description: string): Schema => ({
  type: 'object',
  title,
  description,
  'x-kubernetes-preserve-unknown-fields': true,
  'x-ui': { widget: 'code', language: 'json' },
});

function subnetOption({
  id,
  cidr,
  zone,
  availableIpAddressCount,
  tags,
}: Suggestions['subnets'][number]): Option {
  const free = typeof availableIpAddressCount === 'number' && `${availableIpAddressCount} addresses free`;
  return {
    value: id,
    label: tags?.Name ?? id.split('/').at(-1),
    description: [cidr, free].filter(Boolean).join(', ') || undefined,
    group: zone?.name || undefined,
  };
}

function fieldsOf({ platform, suggestions, podFormulas }: ConfigurationContext): Record<string, Schema> {
  const on = (where: Platform[], schema: Schema) => onlyIf(!platform || where.includes(platform), schema);
  const own = (owner: Platform, schema: Schema) =>
    owner === platform ? { ...schema, 'x-ui': { ...schema['x-ui'], inline: true } } : on([owner], schema);
  return {
    name,
    subnets: set('Subnets', 'Nodes start only in these.', offering(suggestions?.subnets.map(subnetOption)), {
      ui: { itemName: 'subnet' },
    }),
    minDiskSize: count('Minimum disk size', '', {
      minimum: 30,
      maximum: 65_536,
      default: 100,
      ui: { unit: 'GiB' },
    }),
    diskCpuRatio: count('Extra disk per vCPU', 'Gives larger machines larger disks.', {
      default: 0,
      ui: { unit: 'GiB' },
    }),
    drainTimeoutSec: count('Drain time-out', 'How long pods get to leave a node that is being removed.', {
      maximum: 10_800,
      default: 0,
      ui: { unit: 'seconds' },
    }),
    image: text('Image', 'One particular image. It outranks the image family.', {
      ...notBlank,
      ui: { whenUnset: 'the newest image' },
    }),
    initScript: text('Init script', 'Runs when a node starts. It is no place for secrets.', {
      'x-sensitive': true,
      ui: { widget: 'code', language: 'shell', encoding: 'base64' },
    }),
    sshPublicKey: text('SSH public key', '', {
      ui: { widget: 'code', language: 'text', encoding: 'base64' },
    }),
    tags: map(
      'Tags',
      'Put on the cloud instances, not on the Kubernetes nodes.',
      { type: 'string' },
      {
        ui: { itemName: 'tag' },
      },
    ),
    containerRuntime: on(
      ['eks'],
      choice('Container runtime', '', { CONTAINERD: 'containerd', DOCKERD: 'Docker' }),
    ),
    kubeletConfig: on(
      ['eks', 'aks'],
      freeObject('Kubelet settings', 'Fields of a KubeletConfiguration, as JSON.'),
    ),
    dockerConfig: on(['eks'], freeObject('Docker settings', "Fields of Docker's daemon.json.")),
    eks: own('eks', eksBlock(suggestions, podFormulas)),
    gke: own('gke', gkeBlock),
    aks: own('aks', aksBlock),
    kops: own('kops', kopsBlock),
    selfHostedWithEc2Nodes: own('selfHostedWithEc2Nodes', selfHostedBlock(suggestions)),
  };
}

/** A name without a slash is a field of the cluster's own block, and is placed only if that block has it. */
const LAYOUT: Section[] = [
  {
    title: 'General',
    description: 'Changes reach new nodes only.',
    fields: ['/name', 'instanceProfileArn', '/tags'],
  },
  {
    title: 'Network',
    fields: [
      '/subnets',
      'securityGroups',
      'podSubnetId',
      'networkSecurityGroupId',
      'applicationSecurityGroupIds',
      'networkTags',
      'secondaryIpRange',
    ],
  },
  {
    title: 'Image and start-up',
    fields: [
      'imageFamily',
      '/image',
      'amiSelector',
      '/initScript',
      '/containerRuntime',
      '/kubeletConfig',
      '/dockerConfig',
    ],
  },
  {
    title: 'Disk',
    fields: [
      '/minDiskSize',
      '/diskCpuRatio',
      'volumeType',
      'volumeIops',
      'volumeThroughput',
      'volumeKmsKeyArn',
      'volumes',
      'diskType',
      'useEphemeralStorageLocalSsd',
      'osDiskType',
      'enableEncryptionAtHost',
      'osDiskEphemeral',
    ],
  },
  { title: 'Pods', fields: ['maxPodsPerNode', 'maxPodsPerNodeFormula', 'ipsPerPrefix', '/drainTimeoutSec'] },
  { title: 'Access', folded: true, fields: ['/sshPublicKey', 'keyPairId', 'imdsV1', 'imdsHopLimit'] },
];

function sectionsOf(fields: Record<string, Schema>, platform: Platform | undefined): Section[] {
  const ownFields = Object.keys((platform && fields[platform]?.properties) ?? {});
  const pointerTo = (field: string) => {
    if (field.startsWith('/')) return [field];
    return ownFields.includes(field) ? [`/${platform}/${field}`] : [];
  };
  const blocks = {
    title: platform ? `More ${platforms[platform].title} settings` : 'Platform settings',
    folded: true,
    fields: PLATFORMS.map((key) => `/${key}`),
  };
  return [...LAYOUT.map((section) => ({ ...section, fields: section.fields.flatMap(pointerTo) })), blocks];
}

/** CAST AI's specification states no bounds: those here are its Terraform provider's (resource_node_configuration.go). */
export function configurationSchemaFor(context: ConfigurationContext): Schema {
  const fields = forNewNodes(fieldsOf(context), 'Running nodes keep their settings until they are replaced.');
  return block('Node configuration', '', fields, {
    required: ['name'],
    'x-kubernetes-validations': [
      {
        // CAST AI's Terraform provider demands subnets. Its API specification does not.
        rule: 'has(self.subnets) && size(self.subnets) > 0',
        message: 'Add a subnet. Without one, CAST AI may refuse this or be unable to start nodes.',
        fieldPath: '.subnets',
        severity: 'warning',
      },
    ],
    ui: { sections: sectionsOf(fields, context.platform) },
  });
}

export const configurationSchema = configurationSchemaFor({});
