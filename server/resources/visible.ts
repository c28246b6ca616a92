import type { ConnectionError } from '#core/api/resources.ts';
import { canBrowse, type Caller } from '../auth/caller.ts';
import type { ConnectionIndex } from '../estate/connection-index.ts';
import type { Services } from '../services.ts';

/** The indexes of the connections that the caller can see into, or of `only` that one. */
export function lookAtEstate(services: Services, caller: Caller, only?: string): Promise<ConnectionIndex[]> {
  const ids = services.connections.all.map(({ id }) => id);
  return services.estate.look(
    ids.filter((id) => id === (only ?? id) && canBrowse(caller, { connection: id })),
  );
}

export function visibleErrors(index: ConnectionIndex, caller: Caller): ConnectionError[] {
  return index.errors().filter((error) => canBrowse(caller, error));
}
