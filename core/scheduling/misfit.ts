import type { Edit } from '../machines/query.ts';

export interface Remedy {
  /** "Remove the taint team=payments". */
  label: string;
  edits: Edit[];
}

/** One rule that keeps a pod off a pool. */
export interface Misfit {
  /** `machine` is for a label that follows from the machine. */
  rule: 'closed' | 'taint' | 'label' | 'machine' | 'size' | 'limit';
  /** What follows the pod's name: "does not tolerate team=payments". */
  message: string;
  /** The same without a word of the pool, where the pod's own demand says it all: "needs team=checkout". */
  demand?: string;
  remedy?: Remedy;
}

export interface Fit {
  misfits: Misfit[];
  /** What was not checked: "topology spread". It matters only while there is no misfit. */
  doubts: string[];
}

/** Null for not checked. */
export function verdictOf({ misfits, doubts }: Fit): boolean | null {
  if (misfits.length > 0) return false;
  return doubts.length > 0 ? null : true;
}

/** A taint or a label is one edit away. A pool that starts nothing is the furthest. */
const DISTANCES: Record<Misfit['rule'], number> = {
  limit: 2,
  machine: 3,
  size: 3,
  label: 4,
  taint: 5,
  closed: 100,
};

export const distanceOf = ({ misfits, doubts }: Fit): number =>
  misfits.reduce((sum, { rule }) => sum + DISTANCES[rule], doubts.length > 0 ? 1 : 0);
