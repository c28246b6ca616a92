import { capitalCase } from 'change-case';
import type { Node, NodeList } from '#core/api/resources.ts';
import { readableNodes } from '../kit/nodes.ts';
import type { Client, NodeFilter } from './client.ts';
import type { CastNode } from './shapes.ts';

export function readNodes(client: Client, cluster: string, filter: NodeFilter): Promise<NodeList> {
  return readableNodes(async () =>
    (await client.nodes(cluster, filter)).filter(({ state }) => state?.phase !== 'deleted').map(toNode),
  );
}

function toNode({
  id,
  name,
  instanceType,
  zone,
  createdAt,
  state,
  spotConfig,
  resources,
  labels,
}: CastNode): Node {
  return {
    name: name || id,
    type: instanceType || undefined,
    zone: zone || undefined,
    lifecycle: spotConfig?.isSpot ? 'spot' : 'on-demand',
    state: state?.phase ? capitalCase(state.phase) : undefined,
    createdAt: createdAt || undefined,
    vcpus: resources?.cpuCapacityMilli ? resources.cpuCapacityMilli / 1000 : undefined,
    labels: labels ?? {},
  };
}
