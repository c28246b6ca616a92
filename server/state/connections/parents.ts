// Some parents are resources themselves, as an Ocean cluster is. Their provider names them in `parentKinds`.
import { NO_PARENT, type Address, type Place } from '#core/address.ts';
import { own } from '#core/json.ts';
import type { Connections } from './connections.ts';

const parentKindsAt = (connections: Connections, connection: string): Record<string, string> =>
  connections.find(connection)?.provider.parentKinds ?? {};

/** The resource that is the parent of a place, and that its resources inherit from. */
export function parentResourceOf(
  connections: Connections,
  { connection, kind, parent }: Place,
): Address | undefined {
  const parentKind = own(parentKindsAt(connections, connection), kind);
  return parentKind === undefined
    ? undefined
    : { connection, kind: parentKind, parent: NO_PARENT, id: parent };
}

/** The places that a resource is the parent of. */
export function placesUnder(
  connections: Connections,
  { connection, kind, id }: Place & { id?: string },
): Place[] {
  if (id === undefined) return [];
  return Object.entries(parentKindsAt(connections, connection))
    .filter(([, parentKind]) => parentKind === kind)
    .map(([childKind]) => ({ connection, kind: childKind, parent: id }));
}
