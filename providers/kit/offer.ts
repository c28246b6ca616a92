import { isObject, own, type Json } from '#core/json.ts';
import { childPointer, getAt, type Pointer } from '#core/pointer.ts';
import type { NodeOffer, OfferedLabel, Taint } from '#core/scheduling/offer.ts';
import { textOf } from './facts.ts';

export const OS = 'kubernetes.io/os';
export const LINUX = { [OS]: 'linux' };

/** The taints in a list of `{key, value, effect}`. */
export function taintsAt(document: Json | undefined, list: Pointer): Taint[] {
  const items = getAt(document, list);
  return (Array.isArray(items) ? items : []).flatMap((item, index, all) => {
    const key = isObject(item) ? textOf(item.key) : undefined;
    if (!isObject(item) || key === undefined) return [];
    const remove = [{ path: all.length > 1 ? childPointer(list, index) : list }];
    return { key, value: textOf(item.value), effect: textOf(item.effect) ?? 'NoSchedule', remove };
  });
}

/** Labels that have one value each, from a map or from a list of `{key, value}`. */
export function fixedLabels(labels: Json | undefined): OfferedLabel[] {
  const pairs = Array.isArray(labels)
    ? labels.filter(isObject).map(({ key, value }) => [key, value ?? ''])
    : Object.entries(isObject(labels) ? labels : {});
  return pairs.flatMap(([key, value]) =>
    typeof key === 'string' && typeof value === 'string' ? { key, operator: 'In', values: [value] } : [],
  );
}

type MachineLabels = Record<string, NonNullable<ReturnType<NodeOffer['machineLabel']>>>;

/** Reads the labels that every kubelet sets, and a provider's own. */
export function machineLabels(more: MachineLabels = {}): NodeOffer['machineLabel'] {
  const all: MachineLabels = {
    'kubernetes.io/arch': { facet: 'architecture' },
    'node.kubernetes.io/instance-type': { facet: 'type' },
    'topology.kubernetes.io/region': { facet: 'region' },
    ...more,
  };
  return (key) => own(all, key);
}

const CLOUD_DOMAINS = [
  'kubernetes.io',
  'k8s.io',
  'k8s.aws',
  'amazonaws.com',
  'google.com',
  'gke.io',
  'azure.com',
  'nvidia.com',
];

/** Whether a label is one that Kubernetes, a cloud or the vendor may set by itself. */
export function isSystemLabel(key: string, ...vendorDomains: string[]): boolean {
  const domain = `.${key.split('/')[0]}`;
  return (
    key.includes('/') &&
    !key.startsWith('karpenter.') &&
    [...CLOUD_DOMAINS, ...vendorDomains].some((known) => domain.endsWith(`.${known}`))
  );
}
