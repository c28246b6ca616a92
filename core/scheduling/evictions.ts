import { own } from '../json.ts';
import { labelTest, type Requirement } from '../requirements.ts';
import type { BudgetHold, Toleration } from './pods.ts';
import { isTolerated } from './taints.ts';

export interface PodBudget {
  name: string;
  /** Null selects no pod, and an empty list every pod of the namespace. */
  selector: Requirement[] | null;
  disruptionsAllowed: number;
  /** Enough of its pods are ready. */
  isMet: boolean;
  /** Its status is of an older spec. */
  isOutdated: boolean;
  evictsUnhealthy: boolean;
}

export interface PodHealth {
  labels: Record<string, string>;
  tolerations: Toleration[];
  isPending: boolean;
  isReady: boolean;
}

export const DISRUPTED = { key: 'karpenter.sh/disrupted', effect: 'NoSchedule' };

const selects = ({ selector }: PodBudget, labels: PodHealth['labels']): boolean =>
  selector?.every((rule) => labelTest([rule])(own(labels, rule.key))) ?? false;

/** What the budgets of a pod's namespace do to its eviction. The pod is neither finished nor being deleted. */
export function budgetHold(pod: PodHealth, ofNamespace: PodBudget[]): BudgetHold | undefined {
  const budgets = ofNamespace.filter((budget) => selects(budget, pod.labels));
  const [budget, second] = budgets;
  if (!budget) return undefined;
  const isFreed = !pod.isReady && budget.evictsUnhealthy;
  const isSpent = budget.disruptionsAllowed <= 0;
  // A pod that is not ready takes nothing from a budget that is met without it.
  const costsNothing = isFreed || (!pod.isReady && budget.isMet);
  const refusesEviction =
    !pod.isPending && (second !== undefined || (!costsNothing && (isSpent || budget.isOutdated)));
  const stopsKarpenter =
    !isTolerated(pod.tolerations, DISRUPTED) && (second !== undefined || (isSpent && !isFreed));
  if (!refusesEviction && !stopsKarpenter) return undefined;
  return { budgets: budgets.map(({ name }) => name), refusesEviction, stopsKarpenter };
}
