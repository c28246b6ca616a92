import type { Node, NodeList } from '#core/api/resources.ts';
import type { Json } from '#core/json.ts';
import { readableNodes } from '../../../kit/nodes.ts';
import type { Cluster } from '../../cluster.ts';
import { toNode } from '../../node.ts';
import { textAt } from '../../read.ts';

export const NODE_POOLS = 'nodepools.karpenter.sh';
export const EC2_NODE_CLASSES = 'ec2nodeclasses.karpenter.k8s.aws';

export const nameOf = (object: Json): string => textAt(object, '/metadata/name') ?? '';

export const nodesOfPools = (cluster: Cluster, pools: string[]): Promise<NodeList> =>
  readableNodes(() => labelled(cluster, pools));

export const nodesOfClass = (cluster: Cluster, name: string): Promise<NodeList> =>
  readableNodes(async () => labelled(cluster, (await poolsOfClass(cluster, name)).map(nameOf)));

/** Karpenter labels each node with the name of its NodePool. */
async function labelled(cluster: Cluster, pools: string[]): Promise<Node[]> {
  if (pools.length === 0) return [];
  const labelSelector = `karpenter.sh/nodepool in (${pools.join(',')})`;
  return (await cluster.api.items(['api', 'v1', 'nodes'], { labelSelector })).map(toNode);
}

export async function poolsOfClass(cluster: Cluster, name: string): Promise<Json[]> {
  const pools = (await cluster.objectsOf(NODE_POOLS)) ?? [];
  return pools.filter(
    (pool) =>
      textAt(pool, '/spec/template/spec/nodeClassRef/name') === name &&
      textAt(pool, '/spec/template/spec/nodeClassRef/kind') === 'EC2NodeClass',
  );
}
