import { z } from 'zod';
import type { Node } from '#core/api/resources.ts';
import { groupBy } from '#core/machines/collections.ts';
import { getAt } from '#core/pointer.ts';
import { ProviderError } from '../kit/errors.ts';
import { urlOf } from '../kit/http.ts';
import { readableNodes, sharedNodeList } from '../kit/nodes.ts';
import { allPages } from '../kit/pages.ts';
import { bodyOf, jsonObject } from '../kit/replies.ts';
import { toNode } from '../kit/kubernetes-node.ts';
import type { Kind, Stored } from '../provider.ts';
import type { Client } from './client.ts';
import { FLEET_LABEL } from './values.ts';

const pageShape = z.object({
  items: z.array(jsonObject),
  metadata: z.object({ continue: z.string().nullish() }).optional(),
});

/** Cloudfleet's API has no route for nodes, so they come from the cluster itself: one list for all its fleets. */
export function fleetNodes(client: Client): Pick<Kind, 'nodes' | 'nodeSource'> {
  const nodesIn = sharedNodeList(client, (cluster) => pooledNodes(client, cluster));
  const fleetsIn = sharedNodeList(client, (cluster) => client.fleets(cluster));

  async function nodesOf({ parent, id }: Stored): Promise<Node[]> {
    const pools = groupBy(await nodesIn(parent), ({ labels }) => labels[FLEET_LABEL]);
    const own = pools.get(id);
    if (own || pools.size === 0) return own ?? [];

    // We only assume that the label holds the fleet's name. If other nodes belie that, "none" would be a guess.
    const fleets = await fleetsIn(parent);
    const stranger = [...pools.keys()].find((pool) => pool && !fleets.some((fleet) => fleet.id === pool));
    if (stranger === undefined) return [];
    const message = `No node carries this fleet's name, and the pool "${stranger}" is named after no fleet, so its nodes cannot be told apart.`;
    throw new ProviderError('bad-reply', message);
  }

  return {
    nodeSource: () => 'cluster-list',
    async nodes(fleet) {
      const limit = getAt(fleet.document, '/limits/cpu');
      const nodes = await readableNodes(() => nodesOf(fleet));
      return typeof limit === 'number' ? { ...nodes, vcpuLimit: limit } : nodes;
    },
  };
}

async function pooledNodes(client: Client, cluster: string): Promise<Node[]> {
  const endpoint = trusted((await client.cluster(cluster)).endpoint);
  const what = "The cluster's list of nodes";
  return allPages(what, async (cursor) => {
    const query = { labelSelector: FLEET_LABEL, limit: '500', continue: cursor };
    const url = urlOf(endpoint, ['api', 'v1', 'nodes'], query);
    const page = bodyOf(await client.kubernetes({ method: 'GET', url }), pageShape, what);
    return { items: page.items.map(toNode), next: page.metadata?.continue };
  });
}

/** The access token opens the whole organisation, so it never crosses a network unencrypted. */
function trusted(endpoint: string | null | undefined): string {
  if (!endpoint) throw new ProviderError('unreachable', 'The cluster has no Kubernetes endpoint yet.');
  const url = URL.parse(endpoint);
  const loopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url?.hostname ?? '');
  if (url?.protocol === 'https:' || (url?.protocol === 'http:' && loopback)) return endpoint;
  const message = `The cluster's endpoint, ${endpoint}, is not an https address, so the access token is not sent to it.`;
  throw new ProviderError('unreachable', message);
}
