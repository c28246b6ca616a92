import type { Address } from '#core/address.ts';
import type { NodeList } from '#core/api/resources.ts';
import { ProviderError } from '#providers/kit/errors.ts';
import { canRead, roleAt, type Caller } from '#server/base/access/caller.ts';
import type { Redacted } from '#server/base/redaction/redacted.ts';
import { placesUnder } from '#server/state/connections/parents.ts';
import { NOT_REPORTED } from '#server/state/usage/read-nodes.ts';
import { askAbout } from './ask.ts';
import type { Reader, ReadSources } from '../read-sources.ts';

export async function readNodes(
  sources: ReadSources,
  reader: Reader,
  address: Address,
): Promise<Redacted<NodeList>> {
  const nodes = await askAbout(
    sources,
    reader,
    address,
    'nodes',
    async (kind, current): Promise<NodeList> => {
      if (!kind.nodes) return { items: [], unavailable: NOT_REPORTED };
      return kind.nodes(current).catch((error: unknown) => {
        if (error instanceof ProviderError) return { items: [], unavailable: error.message };
        throw error;
      });
    },
  );
  return withoutOthersNames(sources, reader.caller, address, nodes);
}

/** A node's labels name the pool or template that started it, which a viewer of its class may have no access to. */
async function withoutOthersNames(
  { estate, connections }: ReadSources,
  caller: Caller,
  target: Address,
  nodes: Redacted<NodeList>,
): Promise<Redacted<NodeList>> {
  const { connection, parent } = target;
  if (roleAt(caller, target) === 'editor' || canRead(caller, { connection })) return nodes;
  await estate.look([connection]);
  const parents = [parent, ...placesUnder(connections, target).map((place) => place.parent)];
  const resources = parents.flatMap(
    (each) => estate.listing.page({ connection, parent: each, limit: Infinity }).resources,
  );
  const names = new Set(resources.map(({ stored }) => stored.name));
  for (const { address, stored } of resources) if (canRead(caller, address)) names.delete(stored.name);
  const items = nodes.items.map((node) => ({
    ...node,
    labels: Object.fromEntries(Object.entries(node.labels).filter(([, value]) => !names.has(value))),
  }));
  return { ...nodes, items };
}
