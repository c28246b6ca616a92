import type { Node, NodeList } from '#core/api/resources.ts';
import { ProviderError } from './errors.ts';

/** The nodes, or why they cannot be read. A failure must never look like a definition without nodes. */
export async function readableNodes(read: () => Promise<Node[]>): Promise<NodeList> {
  try {
    return { items: await read() };
  } catch (error) {
    if (!(error instanceof ProviderError)) throw error;
    return { items: [], unavailable: error.message };
  }
}
