import type { Option } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';

// https://kubernetes.io/docs/concepts/overview/working-with-objects/labels/#syntax-and-character-set
const NAME = '[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?';
const NAME_IN_WORDS =
  'up to 63 letters, digits, dots, hyphens and underscores, with a letter or digit at each end';
const DOMAIN = '[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*';

/** The key of a label or a taint. */
export const labelKey: Schema = {
  pattern: `^(${DOMAIN}/)?${NAME}$`,
  'x-ui': { patternHint: `Use ${NAME_IN_WORDS}, optionally after a domain and a slash.` },
};
export const labelValue: Schema = {
  pattern: `^(${NAME})?$`,
  'x-ui': { patternHint: `Use ${NAME_IN_WORDS}.` },
};

export const taintEffects: Option[] = [
  { value: 'NoSchedule', description: 'New pods need a toleration. Running pods stay.' },
  { value: 'PreferNoSchedule', description: 'Pods without a toleration go elsewhere if they can.' },
  { value: 'NoExecute', description: 'Pods without a toleration are also evicted.' },
];

export const architectures: Option[] = [
  { value: 'amd64', label: 'amd64', description: 'Intel and AMD', keywords: ['x86', 'x86_64', 'x64'] },
  {
    value: 'arm64',
    label: 'arm64',
    description: 'Arm: Graviton, Ampere, Axion',
    keywords: ['Arm', 'aarch64', 'Graviton', 'Ampere', 'Axion'],
  },
];
