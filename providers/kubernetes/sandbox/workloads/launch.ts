import { own, type JsonObject } from '#core/json.ts';
import { getAt, setAt } from '#core/pointer.ts';
import { labelTest, parseRequirements } from '#core/requirements.ts';
import { ZONE, type Demands, type Resources } from '#core/scheduling/pods.ts';
import { lacking, NVIDIA, sumResources } from '#core/scheduling/size.ts';
import { taintMisfits } from '#core/scheduling/taints.ts';
import { taintsAt } from '../../../kit/offer.ts';
import { nameOf } from '../../overlays/karpenter/nodes.ts';
import { demandsOf, resourcesAt } from '../../pods/demands.ts';
import { listAt, stringsAt, textAt } from '../../../kit/read.ts';
import { hoursAgo } from '../definition.ts';
import { ZONES } from '../kinds/ec2-node-class.ts';
import { sandboxNode, VCPUS, type Machine } from '../seed/nodes.ts';
import type { State } from '../records.ts';
import { classOf, meetsRequirements, poolNameOf, startedFrom, templateOf } from './drift.ts';
import { podOf, type SandboxWorkload } from './objects.ts';

const FAMILIES = ['m7g', 'm7i', 'c7g', 'c7i', 'r7g', 'r7i', 'g6', 'g5', 'm5'];
/** The smallest first. */
const MACHINES = Object.keys(VCPUS).flatMap((size) =>
  FAMILIES.flatMap((family) =>
    ['spot', 'on-demand'].flatMap((capacity) =>
      ZONES.map((zone) => ({ type: `${family}.${size}`, capacity, zone })),
    ),
  ),
);

export function demandsOfPod(workload: SandboxWorkload, index: number): Demands {
  const demands = demandsOf(podOf(workload, index));
  const zone = workload.zones?.[index];
  const volume = zone ? [{ key: ZONE, operator: 'In', values: [zone] }] : [];
  return { ...demands, terms: demands.terms.map((term) => [...term, ...volume]) };
}

/** Whether a node of this pool would take all of these pods. */
export function holds(node: JsonObject, pool: JsonObject, pods: Demands[]): boolean {
  const labels = stringsAt(node, '/metadata/labels');
  const taints = taintsAt(pool, '/spec/template/spec/taints');
  const asked = sumResources([{ cpu: 0.3 }, ...pods.map(({ requests }) => requests)]);
  return (
    lacking(asked, { [NVIDIA]: 0, ...resourcesAt(node, '/status/capacity') }).length === 0 &&
    pods.every(
      ({ terms, tolerations }) =>
        taintMisfits(taints, tolerations).length === 0 &&
        terms.some((term) => term.every((rule) => labelTest([rule])(own(labels, rule.key)))),
    )
  );
}

function machineOf(node: JsonObject): Omit<Machine, 'pool'> {
  const labels = stringsAt(node, '/metadata/labels');
  return {
    type: labels['node.kubernetes.io/instance-type'] ?? '',
    capacity: labels['karpenter.sh/capacity-type'] ?? '',
    zone: labels[ZONE],
  };
}

/** The node that a pool would start for some pods: one like `replaced` if it can, or else the smallest. */
export function launchFor(
  state: State,
  pool: JsonObject,
  pods: Demands[],
  replaced?: JsonObject,
): JsonObject | undefined {
  if (textAt(pool, '/metadata/deletionTimestamp')) return undefined;
  if (listAt(classOf(pool, state.objects), '/status/subnets').length === 0) return undefined;
  const taints = taintsAt(pool, '/spec/template/spec/taints');
  if (pods.some(({ tolerations }) => taintMisfits(taints, tolerations).length > 0)) return undefined;
  const capacityOf = (node: JsonObject): Resources => ({
    ...resourcesAt(node, '/status/capacity'),
    nodes: 1,
  });
  const used = state.nodes
    .filter((node) => node !== replaced && poolNameOf(node) === nameOf(pool))
    .map(capacityOf);
  const required = parseRequirements(getAt(pool, '/spec/template/spec/requirements'));
  const chosen = Object.fromEntries(
    required.flatMap(({ key, operator, values: [value] }) =>
      operator === 'In' && value ? [[key, value]] : [],
    ),
  );
  const stated = stringsAt(pool, '/spec/template/metadata/labels');

  for (const machine of [...(replaced ? [machineOf(replaced)] : []), ...MACHINES]) {
    const bare = sandboxNode({ ...machine, pool: nameOf(pool) }, 1000 + state.revision);
    const { 'example.com/workload': _seeded, ...derived } = stringsAt(bare, '/metadata/labels');
    const labels = { ...chosen, ...derived, ...stated };
    const node = { ...bare, metadata: { name: nameOf(bare), labels, creationTimestamp: hoursAgo(0) } };
    if (!holds(node, pool, pods) || !meetsRequirements(labels, pool)) continue;
    if (lacking(sumResources([...used, capacityOf(node)]), resourcesAt(pool, '/spec/limits')).length > 0)
      continue;
    return startedFrom(setAt(node, '/spec', {}), templateOf(pool, state.objects));
  }
  return undefined;
}
