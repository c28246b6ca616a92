import { z } from 'zod';
import type { Node, NodeList } from '#core/api/resources.ts';
import { getAt } from '#core/pointer.ts';
import { ProviderError } from '../kit/errors.ts';
import { urlOf } from '../kit/http.ts';
import { readableNodes } from '../kit/nodes.ts';
import { allPages } from '../kit/pages.ts';
import { bodyOf, jsonObject } from '../kit/replies.ts';
import { toNode } from '../kubernetes/node.ts';
import type { Stored } from '../provider.ts';
import type { Client } from './client.ts';
import { FLEET_LABEL } from './values.ts';

const pageShape = z.object({
  items: z.array(jsonObject),
  metadata: z.object({ continue: z.string().nullish() }).optional(),
});

/** Cloudfleet's API has no route for nodes, so they come from the cluster itself. */
export async function readNodes(client: Client, fleet: Stored): Promise<NodeList> {
  const limit = getAt(fleet.document, '/limits/cpu');
  const nodes = await readableNodes(() => nodesOfFleet(client, fleet));
  return typeof limit === 'number' ? { ...nodes, vcpuLimit: limit } : nodes;
}

async function nodesOfFleet(client: Client, { parent, id }: Stored): Promise<Node[]> {
  const endpoint = trusted((await client.cluster(parent)).endpoint);
  const own = await nodesLabelled(client, endpoint, `${FLEET_LABEL}=${id}`);
  if (own.length > 0) return own;

  // We only assume that the label holds the fleet's name. If other nodes belie that, "none" would be a guess.
  const [pooled, fleets] = await Promise.all([
    nodesLabelled(client, endpoint, FLEET_LABEL),
    client.fleets(parent),
  ]);
  const stranger = pooled
    .map(({ labels }) => labels[FLEET_LABEL])
    .find((pool) => !fleets.some((fleet) => fleet.id === pool));
  if (stranger === undefined) return [];
  const message = `No node carries this fleet's name, and the pool "${stranger}" is named after no fleet, so its nodes cannot be told apart.`;
  throw new ProviderError('bad-reply', message);
}

async function nodesLabelled(client: Client, endpoint: string, labelSelector: string): Promise<Node[]> {
  const what = "The cluster's list of nodes";
  const nodes = await allPages(what, async (cursor) => {
    const url = urlOf(endpoint, ['api', 'v1', 'nodes'], { labelSelector, limit: '500', continue: cursor });
    const page = bodyOf(await client.kubernetes({ method: 'GET', url }), pageShape, what);
    return { items: page.items, next: page.metadata?.continue };
  });
  return nodes.map(toNode);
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
