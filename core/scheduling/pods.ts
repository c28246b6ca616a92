import type { Requirement } from '../requirements.ts';

export const ZONE = 'topology.kubernetes.io/zone';
export const HOSTNAME = 'kubernetes.io/hostname';

/** Amounts by name: `cpu` in cores, `memory` in bytes. */
export type Resources = Record<string, number>;

export interface Toleration {
  key?: string;
  operator?: string;
  value?: string;
  effect?: string;
}

export interface PodRule extends Requirement {
  /** It comes from a volume, not from the pod's own spec. */
  isVolume?: boolean;
}

/** What a pod asks of a node. Pods that ask the same share one of these. */
export interface Demands {
  tolerations: Toleration[];
  /** A node must meet every rule of one of them. Each holds the selector, one affinity term and the volumes' zones. */
  terms: PodRule[][];
  requests: Resources;
  /** What else it asks, which no verdict covers: "topology spread". */
  unmodelled: string[];
  /** What keeps it off every node: "names the claim data, which does not exist". */
  obstacle?: string;
}

/** A pod's top owner, such as a Deployment, or the bare pod. Its pods share one of these. */
export interface Workload {
  namespace: string;
  kind: string;
  name: string;
}

/** The PodDisruptionBudgets that stand in the way of one pod's eviction. */
export interface BudgetHold {
  budgets: string[];
  /** The eviction API refuses it. */
  refusesEviction: boolean;
  /** Karpenter leaves its node alone. Its own test is the stricter one for a pod that is not ready. */
  stopsKarpenter: boolean;
}

/** All that is kept of a pod. */
export interface Pod {
  name: string;
  workload: Workload;
  demands: Demands;
  hold?: BudgetHold;
  /** Until when it asks not to be disrupted, as `Date.now()` counts. */
  protectedUntil?: number;
}

export interface WaitingPod extends Pod {
  since?: string;
  /** What the scheduler says of the nodes that run now. */
  message?: string;
}

export interface DaemonSet {
  workload: Workload;
  demands: Demands;
}

/** What a cluster says of a node beyond its pool's own list. */
export interface NodeFacts {
  capacity: Resources;
  isReady: boolean;
  isInitialised: boolean;
  isLeaving: boolean;
  /** It asks not to be disrupted. */
  isProtected: boolean;
  /** Its drain has a deadline, so no pod can hold it for ever. */
  hasGracePeriod: boolean;
}

/** A read of a cluster's pods. */
export interface PodReading<Pods> {
  pods: Pods;
  daemonSets: DaemonSet[];
  /** What could not be read, in sentences. */
  gaps: string[];
  /** As `Date.now()` counts. */
  readAt: number;
}

export const nameOfWorkload = ({ namespace, name }: Workload): string => `${namespace}/${name}`;

/** Their pods belong to one node, and go with it. */
export const isBoundToNode = ({ kind }: Workload): boolean => kind === 'DaemonSet' || kind === 'Node';
