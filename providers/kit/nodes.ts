import type { Node, NodeList } from '#core/api/resources.ts';
import { cached } from './cached.ts';
import { ProviderError } from './errors.ts';
import type { Http } from './http.ts';

/** How long one list of a cluster's nodes serves all its resources, unless a write comes first. */
export const NODES_SHARED_MS = 5000;

/** The nodes, or why they cannot be read. A failure must never look like a definition without nodes. */
export async function readableNodes(read: () => Promise<Node[]>): Promise<NodeList> {
  try {
    return { items: await read() };
  } catch (error) {
    if (!(error instanceof ProviderError)) throw error;
    return unavailableNodes(error);
  }
}

export function unavailableNodes({ message, retryAfterSeconds }: ProviderError): NodeList {
  return { items: [], unavailable: message, ...(retryAfterSeconds !== undefined && { retryAfterSeconds }) };
}

export interface CountsWrites {
  /** How many writes have ended, in whatever way. */
  writes: () => number;
}

export function countingWrites(send: Http): CountsWrites & { http: Http } {
  let writes = 0;
  return {
    writes: () => writes,
    http: (request, options) =>
      send(request, options).finally(() => {
        if (request.method !== 'GET' && !options?.safe) writes += 1;
      }),
  };
}

/** Shares one list of a cluster among those who ask at about the same time. A write ends the sharing. */
export function sharedNodeList<Item>(
  client: CountsWrites,
  list: (cluster: string) => Promise<Item[]>,
): (cluster: string) => Promise<Item[]> {
  const shared = cached(NODES_SHARED_MS, list);
  let writes = 0;
  return (cluster) => {
    if (writes !== client.writes()) shared.clear();
    writes = client.writes();
    return shared(cluster);
  };
}
