import { waitAtMost } from '#providers/kit/wait.ts';
import { canRead, type Caller } from '#server/base/access/caller.ts';
import type { ConnectionIndex } from '#server/state/estate/connection-index.ts';
import type { OperationTracker } from '#server/state/estate/operations.ts';

/** After this long the answer goes without a slow provider's news, which the next answer will have. */
const MAX_WAIT_MS = 2000;

/** The operations under way on the resources that the caller may read. */
export async function operationsUnderWay(
  indexes: ConnectionIndex[],
  caller: Caller,
): Promise<ReturnType<OperationTracker['underWay']>> {
  const refreshed = Promise.all(indexes.map(({ operations }) => operations.refresh()));
  await waitAtMost(MAX_WAIT_MS, refreshed);
  return indexes
    .flatMap(({ operations }) => operations.underWay())
    .filter(({ indexed }) => canRead(caller, indexed.address));
}
