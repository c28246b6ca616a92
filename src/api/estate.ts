import type { Address } from '#core/address.ts';
import type { ConnectionSummary } from '#core/api/connections.ts';
import type { State } from '#core/api/resources.ts';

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
