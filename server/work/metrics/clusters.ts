import type { Address } from '#core/address.ts';
import { touches } from '#server/base/access/scopes.ts';
import type { Clusters } from '#server/state/clusters/clusters.ts';
import { isClusterless } from '#server/state/clusters/join.ts';

/** A connection, or a kind, a parent or a resource in one, that could not be read. */
export type Gap = Partial<Address>;

/** Those that have series even when empty. What only gathers resources that are in no cluster has none then. */
export function clusterNames(clusters: Clusters): string[] {
  return clusters
    .all()
    .filter(({ members, parts }) => members.length > 0 || !parts.every(isClusterless))
    .map(({ name }) => name);
}

/** The names of the clusters whose figures may lack something because of a gap. */
export function clustersTouchedBy(clusters: Clusters, gap: Gap): string[] {
  const { connection, kind, parent, id } = gap;
  if (connection && kind && parent && id) return [clusters.of({ connection, kind, parent, id }).cluster];
  const shared = connection && kind && parent && clusters.ofAllAt({ connection, kind, parent })?.cluster;
  if (shared) return [shared];
  const all = clusters.all();
  const touched = all.filter(({ scopes }) => scopes.some((scope) => touches(scope, gap)));
  // A connection that has never named its clusters may serve any of the others.
  const isUnplaced = touched.length === 0 && parent === undefined;
  return (isUnplaced ? all : touched).map(({ name }) => name);
}
