import { readBudgets } from '#core/impact/budgets.ts';
import type { JsonObject } from '#core/json.ts';
import { getAt, setAt } from '#core/pointer.ts';
import { budgetPause } from '#core/scheduling/allowance.ts';
import { DISRUPTED } from '#core/scheduling/evictions.ts';
import type { Demands } from '#core/scheduling/pods.ts';
import { nameOf } from '../../overlays/karpenter/nodes.ts';
import { factsOfNode } from '../../pods/node-facts.ts';
import { textAt } from '../../../kit/read.ts';
import type { State } from '../records.ts';
import { driftOf, poolNameOf, poolsAmong, templateOf } from './drift.ts';
import { demandsOfPod, holds, launchFor } from './launch.ts';
import { disruptionsAllowed, type SandboxWorkload } from './objects.ts';

interface Placed {
  workload: SandboxWorkload;
  index: number;
  demands: Demands;
}

const podsOn = ({ workloads = [] }: State, node: string): Placed[] =>
  workloads.flatMap((workload) =>
    workload.nodes.flatMap((name, index) =>
      name === node ? { workload, index, demands: demandsOfPod(workload, index) } : [],
    ),
  );

const demandsIn = (pods: Placed[]): Demands[] => pods.map(({ demands }) => demands);

function add(state: State, node: JsonObject, pods: Placed[]): void {
  state.revision += 1;
  state.nodes = [...state.nodes, node];
  for (const { workload, index } of pods) workload.nodes[index] = nameOf(node);
}

function firstLaunch(state: State, pod: Placed): [node: JsonObject, pool: JsonObject] | undefined {
  for (const pool of poolsAmong(state.objects)) {
    const node = launchFor(state, pool, [pod.demands]);
    if (node) return [node, pool];
  }
  return undefined;
}

function replace(state: State, pool: JsonObject, old: JsonObject): void {
  const pods = podsOn(state, nameOf(old));
  const staying = pods.filter(({ demands }) => launchFor(state, pool, [demands], old));
  const node = launchFor(state, pool, demandsIn(staying), old);
  for (const { workload, index } of pods) workload.nodes[index] = '';
  state.nodes = state.nodes.filter((each) => each !== old);
  if (node) add(state, node, staying);
}

const isHeld = (state: State, pool: JsonObject, node: JsonObject): boolean =>
  podsOn(state, nameOf(node)).some(
    (pod) =>
      pod.workload.isProtected ||
      disruptionsAllowed(pod.workload) === 0 ||
      !(launchFor(state, pool, [pod.demands], node) ?? firstLaunch(state, pod)),
  );

/** Ends the replacement that is under way, and begins the next. */
function roll(state: State, pool: JsonObject): void {
  const own = (): JsonObject[] => state.nodes.filter((node) => poolNameOf(node) === nameOf(pool));
  for (const node of own().filter((each) => factsOfNode(each).isLeaving)) replace(state, pool, node);
  const template = templateOf(pool, state.objects);
  const drifted = own().filter((node) => driftOf(node, pool, template));
  if (
    drifted.length === 0 ||
    budgetPause(readBudgets(getAt(pool, '/spec/disruption/budgets')), [], Date.now())
  )
    return;
  const next = drifted.find((node) => !isHeld(state, pool, node));
  if (next)
    state.nodes = state.nodes.map((node) =>
      node === next ? setAt(node, '/spec/taints', [DISRUPTED]) : node,
    );
}

function provision(state: State): void {
  for (const pod of podsOn(state, '')) {
    const [node, pool] = (pod.workload.nodes[pod.index] === '' && firstLaunch(state, pod)) || [];
    if (!node || !pool) continue;
    const together: Placed[] = [];
    for (const other of podsOn(state, ''))
      if (holds(node, pool, demandsIn([...together, other]))) together.push(other);
    add(state, node, together);
  }
}

/** One step of a stand-in for Karpenter: it replaces one drifted node of each pool, and starts nodes for pods that wait. */
export function stepKarpenter(state: State): void {
  const existing = new Set([...state.nodes.map(nameOf), ...(state.otherNodes ?? [])]);
  for (const workload of state.workloads ?? [])
    workload.nodes = workload.nodes.map((name) => (existing.has(name) ? name : ''));
  for (const pool of poolsAmong(state.objects))
    if (!textAt(pool, '/metadata/deletionTimestamp')) roll(state, pool);
  provision(state);
}
