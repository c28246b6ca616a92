import { toPointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { labelKey, labelValue, taintEffects } from '../../kit/kubernetes-syntax.ts';
import { block, choice, impact, integer, keyedBy, list, text } from '../../kit/schema.ts';
import { ARCH, CAPACITY_TYPE, FAMILY, REGION, RESERVED_TAINT_DOMAINS } from '../values.ts';
import { aws, gcp, hetzner } from './clouds.ts';
import { constraints } from './constraints.ts';
import { fleetRules } from './rules.ts';

const id = text('Name', 'Unique in its cluster, and permanent.', {
  minLength: 1,
  maxLength: 63,
  // The documented rule for a cluster's name. A fleet's becomes that of a Kubernetes object, which needs the same.
  pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$',
  'x-immutable': 'To rename a fleet, duplicate it and delete this one.',
  ui: {
    placeholder: 'general',
    patternHint: 'Use lower-case letters, digits and hyphens, with no hyphen at either end.',
  },
  ...impact('new-nodes'),
});

const cpuLimit = integer('CPU limit', "The most vCPUs that all the fleet's nodes may have together.", {
  minimum: 0,
  ui: {
    unit: 'vCPU',
    whenUnset: 'no limit',
    notes: [{ value: 0, note: '0 means start no nodes. For no limit, leave it empty.' }],
  },
  ...impact('unknown', {
    when: 'lowered',
    note: 'Cloudfleet does not say whether a lower limit removes nodes that are already running.',
  }),
});

const scalingProfile = choice(
  'Scaling profile',
  'How readily under-used nodes are merged into fewer or cheaper ones.',
  [
    {
      value: 'aggressive',
      label: 'Aggressive',
      description: 'Merges under-used nodes readily. The bill is lower, and pods are evicted more often.',
    },
    {
      value: 'conservative',
      label: 'Conservative',
      description: 'Leaves more spare room, so pods move less often. They can still be evicted.',
    },
  ],
  {
    default: 'conservative',
    ui: { widget: 'tradeoff' },
    ...impact('running-nodes', {
      to: ['aggressive'],
      otherwise: 'none',
      evicts: true,
      likely: true,
      partial: true,
      note: 'Under-used nodes may be merged soon after, which evicts their pods.',
    }),
  },
);

const domain = "self.split('/')[0]";
const taint = block(
  'Taint',
  '',
  {
    key: text('Key', '', {
      ...labelKey,
      ui: { placeholder: 'example.com/dedicated' },
      'x-kubernetes-validations': [
        {
          rule: `!self.contains('/') || !(${domain} in ${JSON.stringify(RESERVED_TAINT_DOMAINS)})`,
          message: 'This domain is reserved by Cloudfleet.',
          messageExpression: `${domain} + ' is reserved by Cloudfleet. Use a domain of your own.'`,
        },
      ],
    }),
    value: text('Value', '', labelValue),
    effect: choice('Effect', '', taintEffects),
  },
  { required: ['key', 'effect'] },
);

const taints = list('Taints', '', taint, {
  ...keyedBy('key', 'effect'),
  ui: { itemName: 'taint', whenUnset: 'any pod may run on these nodes' },
  // Cloudfleet runs Karpenter, for which a removed taint is drift just as an added one is.
  ...impact('replaces-nodes', {
    when: 'members-changed',
    otherwise: 'none',
    likely: true,
    note: 'Nodes are replaced by ones with the new taints.',
  }),
});

export const fleetSchema: Schema = block(
  'Fleet',
  '',
  {
    id,
    limits: block('Limits', '', { cpu: cpuLimit }, { ui: { inline: true } }),
    hetzner,
    aws,
    gcp,
    constraints,
    scalingProfile,
    taints,
  },
  {
    required: ['id'],
    'x-kubernetes-validations': fleetRules,
    ui: {
      docs: 'https://cloudfleet.ai/docs/cloud-infrastructure/fleet-constraints/',
      sections: [
        {
          title: 'General',
          description: 'A fleet has no node count: nodes start when pods need them, up to the limit.',
          fields: ['/id', '/limits/cpu'],
        },
        {
          title: 'Clouds',
          description: 'The accounts in which nodes may start. Turn on one or more.',
          fields: ['/hetzner', '/aws', '/gcp'],
        },
        {
          title: 'Machines',
          description: 'Cloudfleet chooses among the machines that pass all four constraints.',
          fields: [REGION, FAMILY, ARCH, CAPACITY_TYPE].map((key) => toPointer(['constraints', key])),
        },
        { title: 'Scaling', fields: ['/scalingProfile'] },
        {
          title: 'Scheduling',
          description: 'Taints go on every node of the fleet, and keep it for the pods that tolerate them.',
          fields: ['/taints'],
        },
      ],
    },
  },
);
