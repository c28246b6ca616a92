import type { Node } from '#core/api/resources.ts';
import { isObject, type JsonObject } from '#core/json.ts';
import { BUILT_IN_TYPES } from '../catalog/types.ts';
import { textAt } from './wire.ts';

/** Spot reports what a node can allocate, but not its size. */
const VCPUS = new Map(BUILT_IN_TYPES.map(({ type, vcpus }) => [type.toLowerCase(), vcpus]));

const firstText = (item: JsonObject, ...keys: string[]): string | undefined =>
  keys.map((key) => textAt(item, `/${key}`)).find(Boolean);

function lifecycleOf(reported = ''): Node['lifecycle'] {
  // "Preemtible" is Spot's own spelling.
  if (/^(spot|preemp?tible)/i.test(reported)) return 'spot';
  return /^(od|ondemand)/i.test(reported) ? 'on-demand' : undefined;
}

export function nodeOf(item: JsonObject): Node {
  const type = firstText(item, 'vmSize', 'instanceType');
  const zone = firstText(item, 'availabilityZone');
  const labels = Object.entries({
    'node.kubernetes.io/instance-type': type,
    'topology.kubernetes.io/zone': zone,
    ...(isObject(item.labels) && item.labels),
  });
  return {
    name: firstText(item, 'nodeName', 'instanceName', 'instanceId') ?? 'unnamed',
    type,
    vcpus: VCPUS.get(type?.toLowerCase() ?? ''),
    zone,
    lifecycle: lifecycleOf(firstText(item, 'lifeCycle')),
    state: firstText(item, 'registrationStatus', 'status'),
    createdAt: firstText(item, 'createdAt'),
    labels: Object.fromEntries(
      labels.filter((label): label is [string, string] => typeof label[1] === 'string'),
    ),
  };
}
