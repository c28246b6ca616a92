import type { Node } from '#core/api/resources.ts';
import { isObject, type Json } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import { listAt, stringsAt, textAt } from './read.ts';

/** A Kubernetes Node object as the console shows it. */
export function toNode(object: Json): Node {
  const labels = stringsAt(object, '/metadata/labels');
  return {
    name: textAt(object, '/metadata/name') ?? '',
    uid: textAt(object, '/metadata/uid'),
    type: labels['node.kubernetes.io/instance-type'],
    zone: labels['topology.kubernetes.io/zone'],
    lifecycle: lifecycleOf(labels['karpenter.sh/capacity-type']),
    state: stateOf(object),
    createdAt: textAt(object, '/metadata/creationTimestamp'),
    vcpus: coresOf(getAt(object, '/status/capacity/cpu')),
    labels,
  };
}

function lifecycleOf(capacityType: string | undefined): Node['lifecycle'] {
  if (capacityType === 'spot') return 'spot';
  // A reservation is on-demand capacity that was set aside.
  return capacityType === 'on-demand' || capacityType === 'reserved' ? 'on-demand' : undefined;
}

function stateOf(object: Json): string {
  if (textAt(object, '/metadata/deletionTimestamp')) return 'Deleting';
  const conditions = listAt(object, '/status/conditions').filter(isObject);
  const ready = conditions.find(({ type }) => type === 'Ready');
  if (!ready) return 'Starting';
  if (ready.status !== 'True') return 'Not ready';
  return getAt(object, '/spec/unschedulable') === true ? 'Cordoned' : 'Ready';
}

const SCALES: Record<string, number> = { '': 1, m: 0.001, k: 1000 };

/** A CPU quantity (`4`, `"3500m"`, `"1k"`) in cores. */
export function coresOf(quantity: Json | undefined): number | undefined {
  if (typeof quantity !== 'string') return typeof quantity === 'number' ? quantity : undefined;
  const [, amount, suffix = ''] = /^(\d+(?:\.\d+)?)([mk]?)$/.exec(quantity) ?? [];
  return amount === undefined ? undefined : Number(amount) * (SCALES[suffix] ?? 1);
}
