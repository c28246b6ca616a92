import { NO_PARENT } from '#core/address.ts';
import { own } from '#core/json.ts';
import type { OpenConnection } from '../connections/connections.ts';
import type { ConnectionIndex } from './connection-index.ts';
import type { ConnectionClusters } from '../clusters/clusters.ts';
import type { Part } from '../clusters/join.ts';

/** The clusters of one connection, as its index last read them. */
export function clustersOfConnection(
  { id: connection, provider, sandbox }: OpenConnection,
  index: ConnectionIndex | undefined,
): ConnectionClusters {
  const common = { connection, provider: provider.id, sandbox };
  const kinds = [...(index?.kinds.values() ?? [])];
  if (provider.connectionIsCluster) {
    const part = {
      ...common,
      kinds: kinds.map(({ summary }) => summary.id),
      name: connection,
      identifiers: index?.identifiers ?? [],
    };
    return { connection, parts: [part], isUnread: !index?.identifiers };
  }
  const parts = new Map<string, Part>();
  for (const { summary, parents } of kinds) {
    for (const { id: parent, name, detail, identifiers = [] } of parents?.values() ?? []) {
      const title = parent === NO_PARENT ? connection : name;
      const part = parts.get(parent) ?? { ...common, parent, kinds: [], name: title, detail, identifiers };
      const definedBy = own(provider.parentKinds, summary.id);
      const definition = definedBy && { definitions: [[connection, definedBy, NO_PARENT, parent]] };
      parts.set(parent, { ...part, kinds: [...part.kinds, summary.id], ...definition });
    }
  }
  const unlisted = kinds.filter(({ parents }) => !parents).map(({ summary }) => summary.id);
  return { connection, parts: [...parts.values()], isUnread: unlisted.length === kinds.length, unlisted };
}
