import type { Address, Place } from '#core/address.ts';
import type { ConnectionError } from '#core/api/resources.ts';
import { canBrowse, canRead, type Caller } from '#server/base/access/caller.ts';
import type { Clusters, Placement } from '#server/state/clusters/clusters.ts';
import type { ConnectionIndex } from '#server/state/estate/connection-index.ts';
import type { AddressFilter } from '#server/state/estate/listing.ts';
import { holdsNoSecret, type Redacted } from '#server/base/redaction/redacted.ts';
import type { ReadSources } from '../read-sources.ts';

/** The indexes of the connections that the caller can see into, or of `only` that one. */
export function lookAtEstate(
  { connections, estate }: ReadSources,
  caller: Caller,
  only?: string,
): Promise<ConnectionIndex[]> {
  const ids = connections.all.map(({ id }) => id);
  return estate.look(ids.filter((id) => id === (only ?? id) && canBrowse(caller, { connection: id })));
}

/** When the stalest of these connections was last read. Null until one has been. */
export function stalestRead(indexes: ConnectionIndex[]): string | null {
  return indexes.flatMap(({ refreshedAt }) => refreshedAt?.toISOString() ?? []).toSorted()[0] ?? null;
}

/** What the caller may read. Undefined when that is everything. */
export function readableBy(caller: Caller): AddressFilter | undefined {
  if (canRead(caller, {})) return undefined;
  return Object.assign((address: Address) => canRead(caller, address), {
    place: (place: Place) => (canBrowse(caller, place) ? canRead(caller, place) || undefined : false),
  });
}

/** The same for callers who may read the same. */
export const scopeKeyOf = (caller: Caller): string => JSON.stringify(caller.grants.map(({ scope }) => scope));

/** The resources whose cluster and labels pass a test. */
export function byPlacement(clusters: Clusters, test: (placement: Placement) => boolean): AddressFilter {
  return Object.assign((address: Address) => test(clusters.ofOne(address)), {
    place(place: Place) {
      const placement = clusters.ofAllAt(place);
      return placement && test(placement);
    },
  });
}

export function visibleErrors(index: ConnectionIndex, caller: Caller): Redacted<ConnectionError[]> {
  // The index redacts an error as it records it.
  return holdsNoSecret(index.errors().filter((error) => canBrowse(caller, error)));
}
