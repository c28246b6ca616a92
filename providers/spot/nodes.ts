import type { Node } from '#core/api/resources.ts';
import { isObject, type JsonObject } from '#core/json.ts';
import { BUILT_IN_TYPES } from '../catalog/types.ts';
import { textAt } from './wire.ts';

/** Spot reports what a node can allocate, but not its size. It writes some Azure sizes in lower case. */
const TYPES = new Map(BUILT_IN_TYPES.map((machine) => [machine.type.toLowerCase(), machine]));

const firstText = (item: JsonObject, ...keys: string[]): string | undefined =>
  keys.map((key) => textAt(item, `/${key}`)).find(Boolean);

function lifecycleOf(reported = ''): Node['lifecycle'] {
  // "Preemtible" is Spot's own spelling.
  if (/^(spot|preemp?tible)/i.test(reported)) return 'spot';
  return /^(od|on.?demand)/i.test(reported) ? 'on-demand' : undefined;
}

export function nodeOf(item: JsonObject): Node {
  const reported = firstText(item, 'vmSize', 'instanceType', 'machineType');
  const { type = reported, vcpus } = TYPES.get(reported?.toLowerCase() ?? '') ?? {};
  const zone = firstText(item, 'availabilityZone', 'zone');
  const labels = Object.entries({
    'node.kubernetes.io/instance-type': type,
    'topology.kubernetes.io/zone': zone,
    ...(isObject(item.labels) && item.labels),
  });
  return {
    name: firstText(item, 'nodeName', 'instanceName', 'instanceId', 'vmName') ?? 'unnamed',
    type,
    vcpus,
    zone,
    lifecycle: lifecycleOf(firstText(item, 'lifeCycle')),
    state: firstText(item, 'registrationStatus', 'status', 'statusName', 'powerState'),
    createdAt: firstText(item, 'createdAt'),
    labels: Object.fromEntries(
      labels.filter((label): label is [string, string] => typeof label[1] === 'string'),
    ),
  };
}
