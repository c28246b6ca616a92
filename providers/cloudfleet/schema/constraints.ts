import type { Option } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import { familyOptions, regionOptions } from '../../catalog/options.ts';
import { architectures } from '../../kit/kubernetes-syntax.ts';
import { among, block, impact, set, type More } from '../../kit/schema.ts';
import { ARCH, CAPACITY_TYPE, CLOUDS, families, FAMILY, REGION, regions } from '../values.ts';

const capacityTypes: Option[] = [
  { value: 'on-demand', label: 'On-demand', description: 'Full price, never taken back' },
  {
    value: 'spot',
    label: 'Spot',
    description: 'Much cheaper, but can be taken back at short notice',
    keywords: ['preemptible', 'interruptible'],
  },
];

/** Cloudfleet's list decides what is allowed; the catalogue only describes it. */
function described(values: string[], options: Option[]): Schema {
  const known = options.filter(({ value }) => values.includes(String(value)));
  return { ...among(known), enum: values };
}

/** Under either scaling profile: Cloudfleet does not promise that the conservative one spares running pods. */
export const CONSOLIDATES = {
  impact: 'running-nodes',
  likely: true,
  evicts: true,
  partial: true,
  note: 'If this lets in cheaper machines, Cloudfleet may move pods onto them and remove running nodes.',
} as const;

/** Each constraint is named after the node label that it bounds, and may not be empty. */
function constraint(label: string, title: string, description: string, items: Schema, more: More): Schema {
  return set(title, description, items, {
    minItems: 1,
    ...impact('replaces-nodes', {
      when: 'narrowed',
      likely: true,
      nodeLabel: label,
      note: `Nodes outside the remaining ${title.toLowerCase()} are replaced.`,
      also: [{ ...CONSOLIDATES, when: 'widened' }],
    }),
    ...more,
  });
}

export const constraints = block(
  'Constraints',
  'A machine must pass all four.',
  {
    [REGION]: constraint(
      REGION,
      'Regions',
      'Where nodes may run. Search by city or country.',
      described(regions, regionOptions(CLOUDS)),
      { ui: { itemName: 'region', whenUnset: 'every region of the enabled clouds' } },
    ),
    [FAMILY]: constraint(
      FAMILY,
      'Instance families',
      'Search by name, chip or purpose. A wider choice finds cheaper machines.',
      described(families, familyOptions(CLOUDS)),
      { ui: { itemName: 'family', whenUnset: 'any family' } },
    ),
    [ARCH]: constraint(
      ARCH,
      'Architectures',
      'Arm machines are often cheaper, and need images built for them.',
      among(architectures),
      { default: ['amd64'], ui: { itemName: 'architecture', whenUnset: 'amd64 only' } },
    ),
    [CAPACITY_TYPE]: constraint(
      CAPACITY_TYPE,
      'Capacity types',
      'Spot machines cost much less, and can be taken back at short notice.',
      among(capacityTypes),
      {
        default: ['on-demand', 'spot'],
        ui: { itemName: 'capacity type', whenUnset: 'both, so spot is allowed' },
      },
    ),
  },
  { ui: { inline: true } },
);
