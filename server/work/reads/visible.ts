import type { ConnectionError } from '#core/api/resources.ts';
import { canBrowse, type Caller } from '#server/base/access/caller.ts';
import type { ConnectionIndex } from '#server/state/estate/connection-index.ts';
import { holdsNoSecret, type Redacted } from '#server/base/redaction/redacted.ts';
import type { ReadSources } from './sources.ts';

/** The indexes of the connections that the caller can see into, or of `only` that one. */
export function lookAtEstate(
  { connections, estate }: ReadSources,
  caller: Caller,
  only?: string,
): Promise<ConnectionIndex[]> {
  const ids = connections.all.map(({ id }) => id);
  return estate.look(ids.filter((id) => id === (only ?? id) && canBrowse(caller, { connection: id })));
}

export function visibleErrors(index: ConnectionIndex, caller: Caller): Redacted<ConnectionError[]> {
  // The index redacts an error as it records it.
  return holdsNoSecret(index.errors().filter((error) => canBrowse(caller, error)));
}
