import { own } from '../json.ts';
import { groupBy, unique } from '../machines/collections.ts';
import { joinWords } from '../validation/wording.ts';
import { budgetPause } from './allowance.ts';
import { limitsOf, type Pool } from './offer.ts';
import { isBoundToNode, nameOfWorkload, type NodeFacts, type Pod } from './pods.ts';
import { describeAmount } from './size.ts';

const MOST_NAMED = 3;

export interface RunningNode {
  name: string;
  type?: string;
  pods: Pod[];
  /** Absent for a node that Karpenter did not start. */
  facts?: NodeFacts;
}

export interface Replacement {
  /** Absent when it is being deleted: its nodes are then drained at once, whatever its budgets. */
  pool?: Pool;
  isKarpenter: boolean;
  /** All of the pool's. */
  nodes: RunningNode[];
  /** Whether a pod would find no other node. */
  isStranded(pod: Pod): boolean;
  now: number;
}

const nameOfPod = ({ workload, name }: Pod): string => `${workload.namespace}/${name}`;
const named = (pods: Pod[]): string => joinWords(pods.map(nameOfPod), 'and', MOST_NAMED);

function budgetHolds(pods: Pod[], isDrift: boolean): string[] {
  const held = pods.filter(({ hold }) => (isDrift ? hold?.stopsKarpenter : hold?.refusesEviction));
  return [...groupBy(held, ({ workload, hold }) => [workload.namespace, hold?.budgets].join()).values()].map(
    (same) => {
      const { workload, hold } = same[0];
      const budgets = (hold?.budgets ?? []).map((name) => `${workload.namespace}/${name}`);
      return budgets.length === 1
        ? `The PodDisruptionBudget ${budgets[0]} allows no eviction of ${named(same)}.`
        : `The PodDisruptionBudgets ${joinWords(budgets, 'and')} select the same pod, so ${named(same)} cannot be evicted.`;
    },
  );
}

function podHolds({ pods, facts }: RunningNode, { pool, isKarpenter, now }: Replacement): string[] {
  if (facts?.hasGracePeriod) return [];
  const movable = pods.filter(({ workload }) => !isBoundToNode(workload));
  const guarded = isKarpenter ? pods.filter(({ protectedUntil = 0 }) => protectedUntil > now) : [];
  return [
    ...budgetHolds(movable, isKarpenter && pool !== undefined),
    ...(guarded.length === 1 ? [`The pod ${named(guarded)} has karpenter.sh/do-not-disrupt.`] : []),
    ...(guarded.length > 1 ? [`The pods ${named(guarded)} have karpenter.sh/do-not-disrupt.`] : []),
  ];
}

/** "The pool has 60 vCPU against a limit of 8 vCPU". A pool of fixed size needs room even to replace a node. */
export function exceededLimit(pool: Pool): string | undefined {
  for (const { resource, amount } of limitsOf(pool)) {
    const used = own(pool.used, resource) ?? 0;
    if (pool.offer.hasFixedSize ? used < amount : used <= amount) continue;
    return `The pool has ${describeAmount(resource, used)} against a limit of ${describeAmount(resource, amount)}`;
  }
  return undefined;
}

/** Why each node cannot be replaced or removed just now, by its name. A node that nothing holds is left out. */
export function heldNodes(replacement: Replacement): Map<string, string> {
  const { pool, nodes, isKarpenter, now } = replacement;
  const drifts = isKarpenter ? pool : undefined;
  const allFacts = nodes.flatMap(({ facts }) => facts ?? []);
  const pause = budgetPause(drifts?.offer.karpenter?.budgets ?? [], allFacts, now);
  const exceeded = drifts && exceededLimit(drifts);
  const limit =
    exceeded &&
    `${exceeded}, so it starts no replacement. The node goes only if its pods find room elsewhere.`;

  function driftHolds({ pods, facts }: RunningNode): (string | false | undefined)[] {
    const movable = pods.filter(({ workload }) => !isBoundToNode(workload));
    const stranded = unique(
      movable.filter((pod) => replacement.isStranded(pod)).map(({ workload }) => nameOfWorkload(workload)),
    );
    return [
      facts?.isProtected && 'The node has karpenter.sh/do-not-disrupt.',
      facts?.isInitialised === false && 'The node has not finished starting.',
      stranded.length > 0 && `The pods of ${joinWords(stranded, 'and', MOST_NAMED)} would fit nowhere.`,
      pause,
      (movable.length > 0 || drifts?.offer.hasFixedSize) && limit,
    ];
  }

  const reasons = nodes.map((node): [string, string] => {
    const all = [
      ...podHolds(node, replacement),
      ...(drifts && !node.facts?.isLeaving ? driftHolds(node) : []),
    ];
    return [node.name, all.filter(Boolean).join(' ')];
  });
  return new Map(reasons.filter(([, reason]) => reason !== ''));
}
