import type { RolloutNode } from '../api/workloads.ts';

export const isBehind = ({ state }: RolloutNode): boolean => state !== 'current' && state !== 'starting';

/** Nodes are left to replace, and every one of them is held. */
export function hasStalled(nodes: RolloutNode[]): boolean {
  const behind = nodes.filter(isBehind);
  return behind.length > 0 && behind.every(({ state }) => state === 'held');
}
