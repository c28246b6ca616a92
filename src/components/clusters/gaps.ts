import type { ClusterSummary } from '#core/api/clusters.ts';
import { counted, formatCount } from '#core/form/words.ts';

const sentence = (parts: (string | false | undefined)[]): string | undefined =>
  parts.filter(Boolean).join(' ') || undefined;

/** What every count of the cluster leaves out. */
export function unreadNote({ errors, loading }: ClusterSummary): string | undefined {
  const unread = new Set([...errors.map(({ connection }) => connection), ...loading]);
  return unread.size > 0 ? `Not read in full: ${[...unread].join(', ')}.` : undefined;
}

/** What a figure about nodes leaves out. */
export function nodesNote(cluster: ClusterSummary): string | undefined {
  const { unread, pending } = cluster.usage;
  return sentence([
    unreadNote(cluster),
    unread > 0 && `Without ${counted(unread, 'resource')} whose nodes cannot be read.`,
    pending > 0 && `Still reading the nodes of ${counted(pending, 'resource')}.`,
  ]);
}

export function costNote(cluster: ClusterSummary): string | undefined {
  const { unpricedNodes } = cluster.usage;
  return sentence([
    nodesNote(cluster),
    unpricedNodes > 0 && `Without ${counted(unpricedNodes, 'node')} of unknown price.`,
  ]);
}

/** Which pools the CPU figure is about. */
export function limitsNote({ limits: { pools, poolsWithout } }: ClusterSummary): string | undefined {
  if (poolsWithout === 0) return undefined;
  if (pools === 0) return 'No pool has a CPU limit.';
  return `${formatCount(poolsWithout)} of ${formatCount(pools + poolsWithout)} pools ${poolsWithout === 1 ? 'has no CPU limit and is' : 'have no CPU limit and are'} left out.`;
}

/** No node is known, and that does not mean that none runs. */
export const isUncounted = ({ complete, nodes, usage, resources }: ClusterSummary): boolean =>
  nodes === 0 && (!complete || (resources > 0 && usage.unreported === resources));
