import type { Activity } from '#core/api/kinds.ts';
import type { RolloutNode } from '#core/api/workloads.ts';
import { counted, formatCount } from '#core/form/words.ts';
import { own } from '#core/json.ts';
import { ProviderError } from '../../../kit/errors.ts';
import type { Cluster } from '../../cluster.ts';
import type { NodeClaim } from '../../pods/node-claims.ts';

const DRIFT_REASONS: Record<string, string> = {
  NodePoolDrifted: "The pool's template has changed.",
  RequirementsDrifted: "It no longer meets the pool's requirements.",
  NodeClassDrift: 'The node class has changed.',
  AMIDrift: 'The node class selects another image.',
  SubnetDrift: 'The node class selects other subnets.',
  SecurityGroupDrift: 'The node class selects other security groups.',
};

function stateOf({ drift, isInitialised, isLeaving }: NodeClaim, isTainted = false): RolloutNode['state'] {
  // A node that leaves without having drifted is consolidated or expired, which is no part of a rollout.
  if (drift) return isLeaving || isTainted ? 'replacing' : 'drifted';
  return isInitialised ? 'current' : 'starting';
}

export async function rolloutOf(cluster: Cluster, pools: string[]): Promise<RolloutNode[]> {
  const claims = (await cluster.claims()).filter(({ pool }) => pools.includes(pool));
  const factsOf = claims.some(({ drift }) => drift)
    ? await cluster.nodes.facts().catch(() => undefined)
    : undefined;
  return claims.map((claim) => {
    const { node, name, image, drift } = claim;
    const state = stateOf(claim, factsOf?.(node ?? '')?.isLeaving);
    const reason = drift?.reason && (own(DRIFT_REASONS, drift.reason) ?? drift.reason);
    return { name: node ?? name, state, image, reason, since: drift?.since };
  });
}

/** A rollout is under way while any node has drifted. */
export async function activityOf(cluster: Cluster, pool: string): Promise<Activity> {
  const nodes = await rolloutOf(cluster, [pool]).catch((error: unknown) => {
    if (error instanceof ProviderError) return error;
    throw error;
  });
  if (nodes instanceof ProviderError) return { actions: [], operations: [], unavailable: nodes.message };
  const behind = nodes.filter(({ state }) => state === 'drifted' || state === 'replacing');
  if (behind.length === 0) return { actions: [], operations: [] };
  // A replacement that is still starting stands beside the node that it replaces.
  const total = nodes.filter(({ state }) => state !== 'starting').length;
  const current = total - behind.length;
  const operation = {
    id: 'rollout',
    action: 'rollout',
    title: 'Rollout',
    state: 'running' as const,
    detail: `${formatCount(current)} of ${counted(total, 'node')} current`,
    percent: Math.round((100 * current) / total),
    startedAt: behind.flatMap(({ since }) => since ?? []).toSorted()[0],
  };
  return { actions: [], operations: [operation] };
}
