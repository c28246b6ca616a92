import { CLOUD_TITLES } from '#core/machines/catalog.ts';
import type { Schema } from '#core/schema/types.ts';
import { block, flag, impact, text } from '../../kit/schema.ts';
import { CLOUD_LABEL, type Cloud } from '../values.ts';
import { CONSOLIDATES } from './constraints.ts';

export const KEY_NEEDED = 'Enter an API key to use Hetzner.';

/** A cloud is a switch and the one credential that it needs while it is on. */
function cloudBlock(
  cloud: Cloud,
  description: string,
  key: string,
  credential: Schema,
  needed: string,
): Schema {
  const title = CLOUD_TITLES[cloud];
  return block(
    title,
    description,
    {
      enabled: flag('Enabled'),
      [key]: { ...credential, minLength: 1, 'x-ui': { ...credential['x-ui'], required: true } },
    },
    {
      ui: { widget: 'switched' },
      ...impact('replaces-nodes', {
        when: 'switched-off',
        likely: true,
        nodeLabel: CLOUD_LABEL,
        nodeLabelValue: cloud,
        note: `Nodes at ${title} are removed, and their pods move to the clouds that remain.`,
        also: [{ ...CONSOLIDATES, to: [true] }],
      }),
      'x-kubernetes-validations': [
        { rule: `!self.?enabled.orValue(false) || has(self.${key})`, message: needed, fieldPath: `.${key}` },
      ],
    },
  );
}

export const hetzner = cloudBlock(
  'hetzner',
  'Servers in a Hetzner Cloud project. On-demand only.',
  'apiKey',
  text('API key', 'A Hetzner Cloud API token with read and write rights.', {
    writeOnly: true,
    ...impact('new-nodes', {
      likely: true,
      note: 'Running nodes stay, provided that the key belongs to the same Hetzner project.',
    }),
  }),
  KEY_NEEDED,
);

export const aws = cloudBlock(
  'aws',
  'EC2 instances in your AWS account.',
  'controllerRoleArn',
  text('Controller role ARN', 'The IAM role that trusts this cluster and may start instances.', {
    ui: {
      placeholder: 'arn:aws:iam::123456789012:role/cfke-controller',
      patternHint: 'A role ARN looks like arn:aws:iam::123456789012:role/name.',
    },
    'x-advice': { pattern: '^arn:aws[a-z-]*:iam::[0-9]{12}:role/.+$' },
    ...impact('unknown', {
      when: 'replaced',
      note: 'Cloudfleet does not say what becomes of nodes that the new role cannot manage.',
    }),
  }),
  'Enter a controller role to use AWS.',
);

export const gcp = cloudBlock(
  'gcp',
  'Compute Engine instances in a Google Cloud project.',
  'project',
  text('Project ID', "The project's ID, not its name or number.", {
    ui: {
      placeholder: 'my-project-123456',
      patternHint:
        'A project ID has 6 to 30 lower-case letters, digits and hyphens, and starts with a letter.',
    },
    'x-advice': { pattern: '^([a-z0-9.-]+:)?[a-z][a-z0-9-]{4,28}[a-z0-9]$' },
    ...impact('unknown', {
      when: 'replaced',
      note: 'Cloudfleet does not say what becomes of nodes in the old project.',
    }),
  }),
  'Enter a project ID to use GCP.',
);
