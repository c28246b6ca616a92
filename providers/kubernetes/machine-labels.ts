import { own } from '#core/json.ts';
import type { MachineType } from '#core/machines/catalog.ts';
import type { ListConstraint } from '#core/machines/query.ts';
import { GPUS, MEMORY_MIB, VCPUS, type Quantity } from '../catalog/fields.ts';

/** A node label that Karpenter derives from the machine. One with a `quantity` can also be compared. */
export interface MachineLabel extends Pick<ListConstraint, 'facet' | 'title' | 'read'> {
  quantity?: Quantity;
}

function text(title: string, valueOf: (machine: MachineType) => string | undefined): MachineLabel {
  return { facet: 'other', title, read: (machine) => [valueOf(machine) ?? []].flat() };
}

function numeric(quantity: Quantity): MachineLabel {
  return { ...text(quantity.title, (machine) => quantity.measure(machine)?.toString()), quantity };
}

const GENERATION = numeric({ title: 'generation', measure: ({ generation }) => generation });
// A machine without a GPU has no GPU labels at all.
const GPU_COUNT = numeric({ ...GPUS, measure: ({ gpus }) => gpus || undefined });
const GPU_NAME = text('GPU', ({ gpus, accelerator }) => (gpus > 0 ? accelerator?.toLowerCase() : undefined));
const GPU_MAKER = text('GPU maker', ({ gpus, accelerator }) => {
  if (gpus === 0) return undefined;
  return accelerator === 'V520' || accelerator === 'MI25' ? 'amd' : 'nvidia';
});

/** As in Karpenter's "Well-Known Labels". EKS Auto Mode has the same ones under its own domain. */
const AWS_LABELS: Record<string, MachineLabel> = {
  'instance-family': { facet: 'family', title: 'instance family' },
  'instance-category': text('instance category', ({ family }) => /^[a-z]+/.exec(family)?.[0]),
  'instance-generation': GENERATION,
  'instance-size': text('instance size', ({ type }) => type.split('.')[1]),
  'instance-cpu': numeric(VCPUS),
  'instance-cpu-manufacturer': text('processor maker', ({ processor }) => processor),
  'instance-memory': numeric(MEMORY_MIB),
  'instance-gpu-count': GPU_COUNT,
  'instance-gpu-name': GPU_NAME,
  'instance-gpu-manufacturer': GPU_MAKER,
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
    'sku-gpu-count': GPU_COUNT,
  },
  'karpenter.k8s.gcp': { 'instance-family': { facet: 'family', title: 'instance family' } },
};

export function machineLabel(key: string): MachineLabel | undefined {
  const [domain = '', name = ''] = key.split('/');
  return own(own(LABELS, domain), name);
}

/** Any other label is the user's own, which Karpenter puts on whichever machine it starts. */
export const describesMachines = (key: string): boolean =>
  Object.hasOwn(LABELS, key.split('/')[0] ?? '') || key.startsWith('topology.');
