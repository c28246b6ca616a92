import type { NodeList } from '#core/api/resources.ts';
import { regionOfNode } from '#core/machines/cost.ts';
import { ProviderError } from '#providers/kit/errors.ts';
import { unavailableNodes } from '#providers/kit/nodes.ts';
import type { Kind, Stored } from '#providers/provider.ts';

export const NOT_REPORTED = 'The provider does not report nodes for this kind.';

/** A resource's nodes, and the region of those that do not name their own. */
export interface LocatedNodes extends NodeList {
  region?: string;
}

export async function readLocatedNodes(kind: Kind, stored: Stored): Promise<LocatedNodes> {
  if (!kind.nodes) return { items: [], unavailable: NOT_REPORTED };
  try {
    const nodes = await kind.nodes(stored);
    if (nodes.unavailable !== undefined) return { ...nodes, items: [] };
    if (nodes.items.every(regionOfNode)) return nodes;
    const query = await kind.machines?.(stored.parent, stored.document);
    return { ...nodes, region: query?.location?.region };
  } catch (error) {
    if (error instanceof ProviderError) return unavailableNodes(error);
    throw error;
  }
}
