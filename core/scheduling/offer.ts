import type { Budget } from '../impact/budgets.ts';
import type { MachineType } from '../machines/catalog.ts';
import type { Outcome } from '../machines/outcome.ts';
import type { Edit, ListConstraint } from '../machines/query.ts';
import type { Pointer } from '../pointer.ts';
import type { Requirement } from '../requirements.ts';
import type { DaemonSet, Resources } from './pods.ts';

export interface Taint {
  key: string;
  value?: string;
  effect: string;
  /** The edits that take it off. */
  remove?: Edit[];
}

/** The values that a pool can give one label. */
export interface OfferedLabel extends Requirement {
  path?: Pointer;
  /** The edits that give it these values instead. */
  write?: (values: string[]) => Edit[];
}

/** The most of one resource, or of `nodes`, that a pool's nodes may have between them. */
export interface PoolLimit {
  resource: string;
  amount: number;
  path: Pointer;
}

/** What a node keeps for pods lies between these. A resource that `most` lacks is not modelled. */
export interface Allocatable {
  least: Resources;
  most: Resources;
}

/** What the nodes of one definition are like to a pod, in terms that are the same for every kind. */
export interface NodeOffer {
  /** The same for two kinds that show one pool, so that it is not taken for its own fallback. */
  identity?: string;
  /** Why it starts no node at all: "it is turned off". */
  closed?: string;
  /** It keeps a number of nodes, and adds none for a pod. */
  hasFixedSize?: boolean;
  /** Among pools that fit, the heaviest is tried first. */
  weight?: number;
  taints: Taint[];
  labels: OfferedLabel[];
  /** How to read a label that follows from the machine. */
  machineLabel(key: string): Pick<ListConstraint, 'facet' | 'read' | 'unknownFor'> | undefined;
  /** For any other label: whether its nodes may carry it all the same, with a value that we cannot tell. */
  mayCarry(key: string): boolean;
  /** No node is started for a pod that names this label. */
  refuses?(key: string): boolean;
  /** Only the labels above count, whatever its running nodes have been given since. */
  isExact?: boolean;
  addLabel?(key: string, value: string): Edit[];
  allocatable(machine: MachineType): Allocatable;
  /** Where there are more than its machine query has. */
  limits?: PoolLimit[];
  /** What else is not known of its nodes: "the cluster's own taints". */
  doubts?: string[];
  /** For a pool whose nodes Karpenter replaces. `budgets` is absent where they are not known. */
  karpenter?: { budgets?: Budget[] };
}

/** A pool as the fit sees it. */
export interface Pool {
  offer: NodeOffer;
  /** Absent on a cloud that the catalogue lacks. */
  machines?: Outcome;
  daemonSets: DaemonSet[];
  /** What its running nodes count against its limits. */
  used: Resources;
  /** The types of its running nodes. */
  runningTypes: Set<string>;
  /** Labels on its running nodes that its stored definition does not explain. */
  foreignLabels: Set<string>;
}

export function limitsOf({ offer, machines }: Pool): PoolLimit[] {
  const limit = machines?.query.limit;
  return offer.limits ?? (limit ? [{ ...limit, resource: limit.unit === 'vCPU' ? 'cpu' : 'nodes' }] : []);
}
