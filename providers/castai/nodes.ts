import { capitalCase } from 'change-case';
import type { Node, NodeList } from '#core/api/resources.ts';
import { readableNodes } from '../kit/nodes.ts';
import type { Kind, Stored } from '../provider.ts';
import type { Client } from './client.ts';
import type { CastNode } from './shapes.ts';

const existing = (nodes: CastNode[]): Node[] =>
  nodes.filter(({ state }) => state?.phase !== 'deleted').map(toNode);

/** A node does not name its template, so each template needs a list of its own. */
export const templateNodes = (client: Client, { parent, id }: Stored): Promise<NodeList> =>
  readableNodes(async () => existing(await client.nodes(parent, { nodeTemplateName: id })));

export const clusterNodes = (client: Client, cluster: string): Promise<NodeList> =>
  readableNodes(async () => existing(await client.sharedNodes(cluster)));

/** One list of a cluster serves all its configurations, since each node names its own. */
export function configurationNodes(client: Client): Pick<Kind, 'nodes' | 'nodeSource'> {
  async function nodesOf({ parent, id, name }: Stored): Promise<CastNode[]> {
    const all = await client.sharedNodes(parent);
    // The field may be null. Where no node has it, only CAST AI's filter can tell them apart.
    if (all.length > 0 && !all.some(({ nodeConfigurationId }) => nodeConfigurationId)) {
      return client.nodes(parent, { nodeConfigurationName: name });
    }
    return all.filter(({ nodeConfigurationId }) => nodeConfigurationId === id);
  }

  return {
    nodeSource: () => 'cluster-list',
    nodes: (current) => readableNodes(async () => existing(await nodesOf(current))),
  };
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
