import { own } from '#core/json.ts';
import type { MachineType } from '#core/machines/catalog.ts';
import type { ListConstraint } from '#core/machines/query.ts';
import { GPUS, MEMORY_MIB, VCPUS, type Quantity } from '../catalog/fields.ts';
import { isFromFeedOnly } from '../catalog/types.ts';

/** A node label that Karpenter derives from the machine. One with a `quantity` can also be compared. */
export interface MachineLabel extends Pick<
  ListConstraint,
  'facet' | 'title' | 'read' | 'label' | 'unknownFor'
> {
  quantity?: Quantity;
}

function text(title: string, valueOf: (machine: MachineType) => string | undefined): MachineLabel {
  return { facet: 'other', title, read: (machine) => [valueOf(machine) ?? []].flat() };
}

function numeric(quantity: Quantity): MachineLabel {
  return { ...text(quantity.title, (machine) => quantity.measure(machine)?.toString()), quantity };
}

/** For a fact that neither a type's name nor a price feed gives. */
const builtIn = (label: MachineLabel, concerns?: MachineType['category']): MachineLabel => ({
  ...label,
  unknownFor: (machine) => isFromFeedOnly(machine) && (concerns ?? machine.category) === machine.category,
});

/** EC2's names for devices, where they are not ours in lower case with hyphens. */
const DEVICE_NAMES: Record<string, string> = {
  V520: 'radeon-pro-v520',
  'RTX PRO 6000': 'rtx-pro-server-6000',
  'Qualcomm AI 100': 'qualcomm-ai100',
};

const deviceName = ({ accelerator }: MachineType): string | undefined =>
  accelerator && (own(DEVICE_NAMES, accelerator) ?? accelerator.toLowerCase().replaceAll(' ', '-'));

// A machine without a GPU has no GPU labels at all.
const ofGpu = (title: string, valueOf: (machine: MachineType) => string | undefined): MachineLabel =>
  text(title, (machine) => (machine.gpus > 0 ? valueOf(machine) : undefined));

/** Karpenter labels only the accelerators for machine learning, not FPGAs or video cards. */
function acceleratorMaker({ accelerator = '' }: MachineType): string | undefined {
  if (/^(Inferentia|Trainium)/.test(accelerator)) return 'aws';
  return accelerator.startsWith('Qualcomm') ? 'qualcomm' : undefined;
}

/** As in Karpenter's "Well-Known Labels". EKS Auto Mode has the same ones under its own domain. */
const AWS_LABELS: Record<string, MachineLabel> = {
  'instance-family': { facet: 'family', title: 'instance family' },
  'instance-category': text('instance category', ({ family }) => /^[a-z]+/.exec(family)?.[0]),
  'instance-generation': numeric({
    title: 'generation',
    // In u-6tb1 it comes last.
    measure: ({ generation, family }) => generation ?? (Number(/tb(\d+)$/.exec(family)?.[1]) || undefined),
  }),
  'instance-size': text('instance size', ({ type }) => type.split('.')[1]),
  'instance-capability-flex': text('flex capability', ({ family }) => String(family.endsWith('-flex'))),
  'instance-cpu': numeric(VCPUS),
  'instance-cpu-manufacturer': text('processor maker', ({ processor }) => processor),
  'instance-memory': numeric({ ...MEMORY_MIB, measure: ({ memoryGiB }) => Math.floor(memoryGiB * 1024) }),
  // Bare metal has the label, with an empty value.
  'instance-hypervisor': {
    ...text('hypervisor', ({ hypervisor = '' }) => hypervisor),
    label: (value) => value || 'none (bare metal)',
  },
  'instance-local-nvme': builtIn(
    numeric({ title: 'local NVMe storage', unit: 'GB', measure: ({ localNvmeGB }) => localNvmeGB }),
  ),
  // Part of a GPU counts as 0.
  'instance-gpu-count': builtIn(
    numeric({ ...GPUS, measure: ({ gpus }) => (gpus > 0 ? Math.floor(gpus) : undefined) }),
    'gpu',
  ),
  'instance-gpu-name': builtIn(ofGpu('GPU', deviceName), 'gpu'),
  'instance-gpu-manufacturer': builtIn(
    ofGpu('GPU maker', ({ accelerator }) => (accelerator === 'V520' ? 'amd' : 'nvidia')),
    'gpu',
  ),
  'instance-accelerator-name': builtIn(
    text('accelerator', (machine) => acceleratorMaker(machine) && deviceName(machine)),
    'accelerator',
  ),
  'instance-accelerator-manufacturer': builtIn(text('accelerator maker', acceleratorMaker), 'accelerator'),
};

const TYPE: MachineLabel = { facet: 'type', title: 'instance type' };

const LABELS: Record<string, Record<string, MachineLabel>> = {
  'kubernetes.io': { arch: { facet: 'architecture', title: 'architecture' } },
  'node.kubernetes.io': { 'instance-type': TYPE },
  'topology.kubernetes.io': { region: { facet: 'region', title: 'region' } },
  'karpenter.sh': { 'capacity-type': { facet: 'capacity', title: 'capacity type' } },
  'karpenter.k8s.aws': AWS_LABELS,
  'eks.amazonaws.com': AWS_LABELS,
  'karpenter.azure.com': {
    'sku-name': TYPE,
    'sku-family': text('SKU family', ({ family }) => family[0]),
    'sku-cpu': numeric(VCPUS),
    'sku-memory': numeric(MEMORY_MIB),
    'sku-gpu-count': numeric({ ...GPUS, measure: ({ gpus }) => gpus || undefined }),
  },
  'karpenter.k8s.gcp': { 'instance-family': { facet: 'family', title: 'instance family' } },
};

const OLD_KEYS: Record<string, string> = {
  'beta.kubernetes.io/arch': 'kubernetes.io/arch',
  'beta.kubernetes.io/os': 'kubernetes.io/os',
  'beta.kubernetes.io/instance-type': 'node.kubernetes.io/instance-type',
  'failure-domain.beta.kubernetes.io/region': 'topology.kubernetes.io/region',
  'failure-domain.beta.kubernetes.io/zone': 'topology.kubernetes.io/zone',
  'topology.ebs.csi.aws.com/zone': 'topology.kubernetes.io/zone',
};

/** Karpenter translates these spellings before it looks at a requirement. */
export const currentKey = (key: string): string => own(OLD_KEYS, key) ?? key;

export function machineLabel(key: string): MachineLabel | undefined {
  const [domain = '', name = ''] = key.split('/');
  return own(own(LABELS, domain), name);
}

/** Any other label is the user's own, which Karpenter puts on whichever machine it starts. */
export const describesMachines = (key: string): boolean =>
  Object.hasOwn(LABELS, key.split('/')[0] ?? '') || key.startsWith('topology.');
