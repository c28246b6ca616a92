import type { ClusterMember } from '#core/api/clusters.ts';
import type { Labels } from '#core/labels.ts';
import { groupBy } from '#core/machines/collections.ts';
import { canBrowse, canRead, type Caller } from '#server/base/access/caller.ts';
import type { Cluster } from '#server/state/clusters/clusters.ts';
import { holdsWhole, isClusterless, type Part } from '#server/state/clusters/join.ts';
import type { IndexedResource } from '#server/state/estate/indexed-resource.ts';
import type { ReadSources } from '../read-sources.ts';

/** What a caller may know of a cluster's make-up. */
export interface ClusterView {
  members: ClusterMember[];
  labels: Labels;
}

function maySee(caller: Caller, { connection, parent, kinds }: Part): boolean {
  return (
    canRead(caller, { connection }) || kinds.some((kind) => canBrowse(caller, { connection, kind, parent }))
  );
}

/** A key on which the connections disagree describes some of the cluster's resources, and not the cluster. */
function agreedLabels(all: Labels[]): Labels {
  const byKey = groupBy(all.flatMap(Object.entries<string>), ([key]) => key);
  const agreed = [...byKey.values()].filter((pairs) => new Set(pairs.map(([, value]) => value)).size === 1);
  return Object.fromEntries(agreed.flat());
}

/** Undefined when nothing of the cluster is in the caller's scopes. `resources` are those of it that they may read. */
export function viewOf(
  { connections }: ReadSources,
  caller: Caller,
  cluster: Cluster,
  resources: IndexedResource[],
): ClusterView | undefined {
  const holding = new Set(resources.map(({ address }) => address.connection));
  const parts = cluster.parts.filter(
    (part) => maySee(caller, part) && (!isClusterless(part) || holding.has(part.connection)),
  );
  const readable = cluster.members.filter((scope) => {
    const [connection, kind, parent, id] = scope.map((segment) => segment ?? undefined);
    return canRead(caller, { connection, kind, parent, id });
  });
  if (parts.length === 0 && readable.length === 0 && resources.length === 0) return undefined;

  // These serve it with a share of what they hold, or have not been read.
  const further = [...new Set([...holding, ...readable.flatMap(([connection]) => connection ?? [])])].filter(
    (id) => !parts.some(({ connection }) => connection === id),
  );
  const joinOf = (part: Part): ClusterMember['joinedBy'] =>
    holdsWhole(cluster, part)
      ? 'configuration'
      : parts.length + further.length > 1
        ? 'identifier'
        : undefined;
  const members = [
    ...parts.map((part) => {
      const { connection, parent, name, detail } = part;
      const isNamed = parent !== undefined && !isClusterless(part);
      return { connection, parent, ...(isNamed && { name, detail }), joinedBy: joinOf(part) };
    }),
    ...further.map((connection) => ({ connection, joinedBy: 'configuration' as const })),
  ].flatMap((member) => {
    const open = connections.find(member.connection);
    return open ? { ...member, providerTitle: open.provider.title } : [];
  });
  const inherited = agreedLabels(members.map(({ connection }) => connections.get(connection).labels));
  return { members, labels: { ...inherited, ...cluster.labels } };
}
