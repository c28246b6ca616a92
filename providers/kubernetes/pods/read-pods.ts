import { secondsOf } from '#core/impact/effective.ts';
import type { Json } from '#core/json.ts';
import { groupBy } from '#core/machines/collections.ts';
import { budgetHold, type PodBudget } from '#core/scheduling/evictions.ts';
import {
  isBoundToNode,
  type DaemonSet,
  type Demands,
  type Pod,
  type PodReading,
  type WaitingPod,
  type Workload,
} from '#core/scheduling/pods.ts';
import { getAt } from '#core/pointer.ts';
import { listAt, stringsAt, textAt } from '../../kit/read.ts';
import { readPodBudgets } from './budgets.ts';
import { demandsOf } from './demands.ts';
import type { Lists } from './lists.ts';
import { keyOfWorkload, ownerOf, presumedDeployment, readOwners } from './owners.ts';
import { claimsOf, readVolumes } from './volumes.ts';

const PODS = { group: '', plural: 'pods', namespaced: true };
const UNFINISHED = { fieldSelector: 'status.phase!=Succeeded,status.phase!=Failed' };
const UNPLACED = { fieldSelector: 'spec.nodeName=,status.phase=Pending' };

/** Gives one object for all equal values, so that 150,000 pods of 2,000 shapes hold 2,000 of them. */
function sharing<Value>(): (value: Value) => Value {
  const known = new Map<string, Value>();
  return (value) => {
    const key = JSON.stringify(value);
    return known.get(key) ?? known.set(key, value).get(key) ?? value;
  };
}

const isActive = (pod: Json): boolean =>
  !['Succeeded', 'Failed'].includes(textAt(pod, '/status/phase') ?? '') &&
  !textAt(pod, '/metadata/deletionTimestamp');

/** A gated pod waits for whoever set the gate, and a DaemonSet's for one node that exists. */
const isWaiting = (pod: Json): boolean =>
  isActive(pod) &&
  !textAt(pod, '/spec/nodeName') &&
  listAt(pod, '/spec/schedulingGates').length === 0 &&
  !isBoundToNode(ownerOf(pod, 'Pod'));

const conditionOf = (pod: Json, type: string): Json | undefined =>
  listAt(pod, '/status/conditions').find((condition) => textAt(condition, '/type') === type);

/** `true`, or a duration from the pod's start. */
function protectedUntil(pod: Json): number | undefined {
  const asked = textAt(pod, '/metadata/annotations/karpenter.sh~1do-not-disrupt');
  if (asked === 'true') return Infinity;
  const seconds = secondsOf(asked);
  return seconds
    ? (Date.parse(textAt(pod, '/status/startTime') ?? '') || Date.now()) + seconds * 1000
    : undefined;
}

/** Lists pods, trims each as it arrives, and then looks up their owners and volumes. */
async function readPods<More>(
  lists: Lists,
  query: { fieldSelector: string },
  moreOf: (pod: Json, demands: Demands) => More | undefined,
): Promise<(Pod & More)[]> {
  const [sharedDemands, sharedWorkload] = [sharing<Demands>(), sharing<Workload>()];
  const presumed = new Map<Workload, Workload | undefined>();
  const claims = new Map<Pod, string[]>();
  const trim = (object: Json): (Pod & More) | undefined => {
    const demands = sharedDemands(demandsOf(object));
    const more = moreOf(object, demands);
    if (!more) return undefined;
    const workload = sharedWorkload(ownerOf(object, 'Pod'));
    const pod = { name: textAt(object, '/metadata/name') ?? '', workload, demands, ...more };
    if (!presumed.has(workload)) presumed.set(workload, presumedDeployment(workload, object));
    const named = claimsOf(object);
    if (named.length > 0) claims.set(pod, named);
    return pod;
  };
  const pods = await lists.all(PODS, trim, { query });

  const [owners, withVolumes] = await Promise.all([
    readOwners(lists, new Set([...presumed.keys()].map(({ kind }) => kind))),
    claims.size > 0 ? readVolumes(lists) : undefined,
  ]);
  const tops = new Map(
    [...presumed].map(([owner, guess]) => [
      owner,
      sharedWorkload(owners.get(keyOfWorkload(owner)) ?? guess ?? owner),
    ]),
  );
  for (const pod of pods) pod.workload = tops.get(pod.workload) ?? pod.workload;
  for (const [pod, names] of claims)
    if (withVolumes) pod.demands = sharedDemands(withVolumes(pod.demands, pod.workload.namespace, names));
  return pods;
}

async function withDaemonSets<Pods>(lists: Lists, read: () => Promise<Pods>): Promise<PodReading<Pods>> {
  const readAt = Date.now();
  const pods = await read();
  const listed = lists.all(
    { group: 'apps', plural: 'daemonsets', namespaced: true },
    (object): DaemonSet => ({
      workload: {
        ...ownerOf(object, 'DaemonSet'),
        kind: 'DaemonSet',
        name: textAt(object, '/metadata/name') ?? '',
      },
      demands: demandsOf(getAt(object, '/spec/template')),
    }),
  );
  const daemonSets = (await lists.optional('What DaemonSets take of each node', listed)) ?? [];
  return { pods, daemonSets, gaps: lists.gaps, readAt };
}

function holdOn(pod: Json, { tolerations }: Demands, budgets: PodBudget[] | undefined): Pod['hold'] {
  if (!budgets) return undefined;
  const isPending = textAt(pod, '/status/phase') === 'Pending';
  const isReady = textAt(conditionOf(pod, 'Ready'), '/status') === 'True';
  return budgetHold({ labels: stringsAt(pod, '/metadata/labels'), tolerations, isPending, isReady }, budgets);
}

/** By the name of their node. */
export function readRunning(lists: Lists): Promise<PodReading<Map<string, Pod[]>>> {
  return withDaemonSets(lists, async () => {
    // Budgets come first, so that no pod's labels need be kept.
    const budgets = await readPodBudgets(lists);
    const pods = await readPods(lists, UNFINISHED, (pod, demands) => {
      const node = textAt(pod, '/spec/nodeName');
      if (!node || !isActive(pod)) return undefined;
      const hold = holdOn(pod, demands, budgets.get(textAt(pod, '/metadata/namespace') ?? ''));
      return { node, hold, protectedUntil: protectedUntil(pod) };
    });
    return groupBy(pods, ({ node }) => node);
  });
}

export function readWaiting(lists: Lists): Promise<PodReading<WaitingPod[]>> {
  const detailsOf = (pod: Json): Pick<WaitingPod, 'since' | 'message'> => ({
    since: textAt(pod, '/metadata/creationTimestamp'),
    message: textAt(conditionOf(pod, 'PodScheduled'), '/message'),
  });
  return withDaemonSets(lists, () =>
    readPods(lists, UNPLACED, (pod) => (isWaiting(pod) ? detailsOf(pod) : undefined)),
  );
}

export async function countWaiting(lists: Lists): Promise<number> {
  return (await lists.all(PODS, (pod) => isWaiting(pod) || undefined, { query: UNPLACED })).length;
}
