import type { NodeList } from '#core/api/resources.ts';
import type { Json } from '#core/json.ts';
import { ProviderError } from '../../../kit/errors.ts';
import type { Cluster } from '../../cluster.ts';
import { toNode } from '../../node.ts';
import { textAt } from '../../read.ts';

export const NODE_POOLS = 'nodepools.karpenter.sh';
export const EC2_NODE_CLASSES = 'ec2nodeclasses.karpenter.k8s.aws';

export const nameOf = (object: Json): string => textAt(object, '/metadata/name') ?? '';

/** Karpenter labels each node with the name of its NodePool. */
export function nodesOfPools(cluster: Cluster, pools: string[]): Promise<NodeList> {
  return orUnavailable(async () => {
    if (pools.length === 0) return { items: [] };
    const labelSelector = `karpenter.sh/nodepool in (${pools.join(',')})`;
    return { items: (await cluster.api.items(['api', 'v1', 'nodes'], { labelSelector })).map(toNode) };
  });
}

export function nodesOfClass(cluster: Cluster, name: string): Promise<NodeList> {
  return orUnavailable(async () => nodesOfPools(cluster, (await poolsOfClass(cluster, name)).map(nameOf)));
}

export async function poolsOfClass(cluster: Cluster, name: string): Promise<Json[]> {
  const pools = (await cluster.objectsOf(NODE_POOLS)) ?? [];
  return pools.filter(
    (pool) =>
      textAt(pool, '/spec/template/spec/nodeClassRef/name') === name &&
      textAt(pool, '/spec/template/spec/nodeClassRef/kind') === 'EC2NodeClass',
  );
}

async function orUnavailable(read: () => Promise<NodeList>): Promise<NodeList> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof ProviderError) return { items: [], unavailable: error.message };
    throw error;
  }
}
