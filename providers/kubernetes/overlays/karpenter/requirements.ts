import type { Option, Ui } from '#core/schema/annotations.ts';
import { ZONE } from '#core/scheduling/pods.ts';
import { allFamilyOptions } from '../../../catalog/options.ts';
import { architectures } from '../../../kit/kubernetes-syntax.ts';
import { impact } from '../../../kit/schema.ts';
import { entries, offering } from '../notes.ts';
import { note, type Notes } from '../overlay.ts';
import { AUTO_MODE } from './auto-mode.ts';
import { CONSOLIDATES, evicting } from './disruption.ts';
import { NOT_READY } from './readiness.ts';

const capacityTypes: Option[] = [
  { value: 'on-demand', label: 'On-demand', description: 'Full price, not interrupted' },
  { value: 'spot', label: 'Spot', description: 'Much cheaper, can be taken back at short notice' },
  { value: 'reserved', label: 'Reserved', description: "From the node class's capacity reservations" },
];

const AUTO_MODE_FAMILY = { key: `${AUTO_MODE}/instance-family`, title: 'Instance families in Auto Mode' };

/** The keys that get a multi-select. Each cloud has its own key for the family; we know AWS's. */
export function multiSelects({
  onAws,
  autoMode,
  zones,
}: {
  onAws: boolean;
  autoMode?: boolean;
  zones: Option[];
}): Ui['requirements'] {
  const family = {
    key: 'karpenter.k8s.aws/instance-family',
    title: 'Instance families',
    whenUnset: 'any family',
  };
  return [
    {
      key: 'kubernetes.io/arch',
      title: 'Architectures',
      whenUnset: 'any architecture',
      options: architectures,
    },
    {
      key: 'karpenter.sh/capacity-type',
      title: 'Capacity types',
      whenUnset: 'any type',
      options: capacityTypes,
    },
    ...(onAws ? [{ ...family, options: allFamilyOptions(['aws']) }] : []),
    ...(autoMode ? [{ ...family, ...AUTO_MODE_FAMILY, options: allFamilyOptions(['aws']) }] : []),
    { key: ZONE, title: 'Zones', whenUnset: 'any zone of the node class', options: zones },
  ];
}

const commonKeys: Option[] = Object.entries({
  'node.kubernetes.io/instance-type': 'An exact type, such as m7i.large',
  'kubernetes.io/os': 'linux or windows',
  'karpenter.k8s.aws/instance-category': 'The leading letters of a family: c, m, r',
  'karpenter.k8s.aws/instance-generation': 'The number in a family, such as 7',
  'karpenter.k8s.aws/instance-size': 'Such as large or 2xlarge',
  'karpenter.k8s.aws/instance-cpu': 'vCPUs',
  'karpenter.k8s.aws/instance-memory': 'Memory in MiB',
  'karpenter.k8s.aws/instance-gpu-count': 'GPUs',
  'karpenter.k8s.aws/instance-local-nvme': 'Local NVMe storage in GB',
  'karpenter.k8s.aws/instance-hypervisor': 'nitro or xen',
}).map(([value, description]) => ({ value, description }));

const isKnownType = `name in ${JSON.stringify(capacityTypes.map(({ value }) => value))}`;
const namesNoType = "!has(self.key) || self.key != 'karpenter.sh/capacity-type' || !has(self.values)";
const allKnown = `self.values.all(name, ${isKnownType})`;
const leavesTooFew = `has(self.operator) && self.operator == 'In' && size(self.values.filter(name, ${isKnownType})) < (has(self.minValues) ? self.minValues : 1)`;
const KNOWN_TYPES = 'Karpenter knows only the capacity types on-demand, spot and reserved';

const capacityTypeRules = [
  {
    rule: `${namesNoType} || ${allKnown} || !(${leavesTooFew})`,
    message: `${KNOWN_TYPES}. ${NOT_READY}`,
    fieldPath: '.values',
  },
  {
    rule: `${namesNoType} || ${allKnown} || (${leavesTooFew})`,
    message: `${KNOWN_TYPES}, and ignores any other.`,
    fieldPath: '.values',
  },
];

const forOperators = (...is: string[]): Ui => ({ showWhen: { field: 'operator', is } });

export const requirementNotes: Notes = {
  '': entries('Requirements', 'A node must meet all of these.', 'requirement', {
    ui: { widget: 'requirements', requirements: multiSelects({ onAws: true, zones: [] }) },
    ...impact('replaces-nodes', {
      when: 'requirements',
      note: 'Nodes that no longer meet the requirements drift, and Karpenter replaces them.',
      comparedAs: 'unordered',
      also: [
        evicting({
          when: 'requirements-widened',
          while: CONSOLIDATES,
          note: 'Consolidation is on, so Karpenter may at once swap nodes for cheaper ones that are now allowed.',
        }),
      ],
    }),
  }),
  '/*': { ui: { order: ['key', 'operator', 'values', 'minValues'] }, warnings: capacityTypeRules },
  '/*/key': note('Label', '', {
    ui: { options: commonKeys, wide: true },
    'x-advice': { format: 'label-key', description: NOT_READY },
  }),
  '/*/operator': note(
    'Operator',
    '',
    offering({
      In: 'is one of',
      NotIn: 'is none of',
      Exists: 'is set',
      DoesNotExist: 'is not set',
      Gt: 'is more than',
      Gte: 'is at least',
      Lt: 'is less than',
      Lte: 'is at most',
    }),
  ),
  '/*/values': entries('Values', '', 'value', {
    ui: forOperators('In', 'NotIn', 'Gt', 'Gte', 'Lt', 'Lte'),
    'x-effect': { comparedAs: 'unordered' },
  }),
  '/*/values/*': { 'x-advice': { format: 'label-value', description: NOT_READY } },
  '/*/minValues': note(
    'Minimum variety',
    'How many different values Karpenter must be able to choose from.',
    { ui: forOperators('In', 'NotIn', 'Exists') },
  ),
};
