import type { Node } from '#core/api/resources.ts';
import type { Stored } from '../../provider.ts';
import type { SpotClient } from '../client.ts';
import { nodeOf } from '../nodes.ts';
import type { Flavour } from './flavour.ts';

export async function nodesOf(client: SpotClient, { base, nodes }: Flavour, group: Stored): Promise<Node[]> {
  const items = await client.list([...base, 'cluster', group.parent, nodes.route], {
    [nodes.filter]: group.id,
  });
  return items.map(nodeOf);
}
