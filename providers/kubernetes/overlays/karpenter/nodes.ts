import type { NodeList } from '#core/api/resources.ts';
import type { Json } from '#core/json.ts';
import { readableNodes } from '../../../kit/nodes.ts';
import type { Cluster } from '../../cluster.ts';
import { textAt } from '../../../kit/read.ts';

export const NODE_POOLS = 'nodepools.karpenter.sh';
export const EC2_NODE_CLASSES = 'ec2nodeclasses.karpenter.k8s.aws';
export const AKS_NODE_CLASSES = 'aksnodeclasses.karpenter.azure.com';

export const nameOf = (object: Json): string => textAt(object, '/metadata/name') ?? '';

export const nodesOfPools = (cluster: Cluster, pools: string[]): Promise<NodeList> =>
  readableNodes(() => cluster.nodes.ofPools(pools));

export const nodesOfClass = (cluster: Cluster, kind: string, name: string): Promise<NodeList> =>
  readableNodes(async () => cluster.nodes.ofPools((await poolsOfClass(cluster, kind, name)).map(nameOf)));

export async function poolsOfClass(cluster: Cluster, kind: string, name: string): Promise<Json[]> {
  const rows = await cluster.inventories.get(NODE_POOLS)?.all();
  const pools = rows?.map(({ object }) => object) ?? [];
  return pools.filter(
    (pool) =>
      textAt(pool, '/spec/template/spec/nodeClassRef/name') === name &&
      textAt(pool, '/spec/template/spec/nodeClassRef/kind') === kind,
  );
}
