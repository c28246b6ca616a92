import type { Node } from '#core/api/resources.ts';
import type { RunningNode } from '#core/scheduling/holds.ts';
import { ProviderError } from '#providers/kit/errors.ts';
import { waitAtMost } from '#providers/kit/wait.ts';
import type { PodCluster, ClusterFacts } from './pools.ts';

/** An answer goes without the pods after this long. Their read carries on, for the next. */
const MAX_WAIT_MS = 10_000;

export const STILL_READING = "The cluster's pods are still being read.";

/** The answer, or why there is none: the provider failed, or is slow. */
export async function answerOrReason<Answer extends object>(read: Promise<Answer>): Promise<Answer | string> {
  return (await waitAtMost(MAX_WAIT_MS, read).catch(reasonOf)) ?? STILL_READING;
}

export function reasonOf(error: unknown): string {
  if (error instanceof ProviderError) return error.message;
  throw error;
}

/** The pods that run in one cluster. */
export interface Running extends ClusterFacts {
  cluster: PodCluster;
  gaps: string[];
  readAt: number;
  on(nodes: Node[]): RunningNode[];
}

async function runningIn(cluster: PodCluster): Promise<Running> {
  const [{ pods, daemonSets, gaps, readAt }, nodes] = await Promise.all([
    cluster.pods.running(),
    cluster.pods.nodes(),
  ]);
  const { factsOf } = nodes;
  return {
    cluster,
    daemonSets,
    factsOf,
    readAt,
    gaps: [...gaps, ...nodes.gaps],
    on: (some) =>
      some.map(({ name, type }) => ({ name, type, pods: pods.get(name) ?? [], facts: factsOf(name) })),
  };
}

/** Reads the one among a resource's Kubernetes connections that its nodes belong to. */
export async function readRunning(
  clusters: PodCluster[],
  connection: string,
  nodes: Node[],
): Promise<Running> {
  for (const cluster of clusters) {
    const running = await runningIn(cluster);
    // Every node of a real cluster has some pod, if only kube-proxy's.
    const isTheirs = nodes.length === 0 || running.on(nodes).some(({ pods }) => pods.length > 0);
    if (isTheirs || cluster.connection === connection) return running;
  }
  throw new ProviderError(
    'not-found',
    "No pod runs on any of these nodes, so they may have other names in Kubernetes, or be another cluster's.",
  );
}
