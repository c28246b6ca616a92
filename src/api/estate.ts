import { NO_PARENT, type Address } from '#core/address.ts';
import type { ConnectionSummary } from '#core/api/connections.ts';
import type { Resource, ResourcePage, State } from '#core/api/resources.ts';

export type KindOfConnection = ConnectionSummary['kinds'][number];

export const STATE_TITLES: Record<State, string> = {
  ready: 'Ready',
  pending: 'Changing',
  failing: 'Failing',
  deleting: 'Deleting',
  unknown: 'Unknown',
};

export const STATES = Object.keys(STATE_TITLES) as State[];

/** How many resources these kinds have, in all or in one state. */
export function countOf(kinds: KindOfConnection[], state?: State): number {
  const states = state ? [state] : STATES;
  return kinds.flatMap(({ counts }) => states.map((each) => counts[each] ?? 0)).reduce((a, b) => a + b, 0);
}

/** What a list or a search may have missed, as a sentence. Undefined when every connection was read. */
export function describeUnread({
  errors,
  loading,
}: Pick<ResourcePage, 'errors' | 'loading'>): string | undefined {
  const unread = new Set([...errors.map(({ connection }) => connection), ...loading]);
  return unread.size === 0 ? undefined : `Not read in full: ${[...unread].join(', ')}.`;
}

/** Where a resource is: its cluster, then its parent and its connection where they have other names. */
export const describePlace = ({ cluster, connection, parent, parentName }: Resource): string =>
  [...new Set([cluster, parent === NO_PARENT ? cluster : parentName, connection])].join(' · ');

/** "general in shop-eu", since many clusters have a "general". */
export const nameInCluster = ({ name, cluster }: Pick<Resource, 'name' | 'cluster'>): string =>
  `${name} in ${cluster}`;

/** Beside the cluster's own name, a parent that is a cluster too needs another heading. */
export const parentLabel = (title = 'Parent'): string => (title === 'Cluster' ? 'Provider’s name' : title);

/** The kinds of one connection, or of all. Two connections to one provider give the same kind twice. */
export function kindsIn(
  connections: ConnectionSummary[] | undefined,
  connection?: string,
): KindOfConnection[] {
  return (connections ?? [])
    .filter(({ id }) => !connection || id === connection)
    .flatMap(({ kinds }) => kinds);
}

export function findKind(
  connections: ConnectionSummary[] | undefined,
  { connection, kind }: Partial<Address>,
): KindOfConnection | undefined {
  return kindsIn(connections, connection).find(({ id }) => id === kind);
}

/** Why none of these kinds can be created; undefined when one can. */
export function createDenial(kinds: KindOfConnection[]): string | undefined {
  return kinds.every(({ createDenied }) => createDenied) ? kinds[0]?.createDenied : undefined;
}
