import type { Node } from '#core/api/resources.ts';
import { getAt } from '#core/pointer.ts';
import { readableNodes, sharedNodeList } from '../../kit/nodes.ts';
import type { Kind, Stored } from '../../provider.ts';
import type { SpotClient } from '../client.ts';
import { nodeOf } from '../nodes.ts';
import { textAt } from '../wire.ts';
import type { Flavour } from './flavour.ts';

const pathOf = ({ base, nodes }: Flavour, cluster: string): string[] => [
  ...base,
  'cluster',
  cluster,
  nodes.route,
];

/** One group's nodes, as they are this moment. */
export async function nodesOf(client: SpotClient, flavour: Flavour, group: Stored): Promise<Node[]> {
  const items = await client.list(pathOf(flavour, group.parent), { [flavour.nodes.filter]: group.id });
  return items.map(nodeOf);
}

export type NodeLists = (cluster: string) => Promise<{ group: string | undefined; node: Node }[]>;

/** One list of an Ocean cluster serves it and all its groups, since each node names its own. */
export const nodeListsOf = (client: SpotClient, flavour: Flavour): NodeLists =>
  sharedNodeList(client, async (cluster) =>
    (await client.list(pathOf(flavour, cluster))).map((item) => ({
      group: textAt(item, `/${flavour.nodes.filter}`),
      node: nodeOf(item),
    })),
  );

export function groupNodes(
  client: SpotClient,
  flavour: Flavour,
  nodesIn: NodeLists,
): Pick<Kind, 'nodes' | 'nodeSource'> {
  async function shareOf(current: Stored): Promise<Node[]> {
    const all = await nodesIn(current.parent);
    // The specification makes the field optional. Where no node has it, only Spot's filter can tell them apart.
    if (all.length > 0 && !all.some(({ group }) => group)) return nodesOf(client, flavour, current);
    return all.filter(({ group }) => group === current.id).map(({ node }) => node);
  }

  return {
    nodeSource: () => 'cluster-list',
    async nodes(group) {
      const limit = getAt(group.document, flavour.nodes.limit);
      const listed = await readableNodes(() => shareOf(group));
      return typeof limit === 'number' ? { ...listed, nodeLimit: limit } : listed;
    },
  };
}
