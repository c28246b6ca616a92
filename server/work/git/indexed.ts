import type { ConnectionIndex } from '#server/state/estate/connection-index.ts';
import type { IndexedResource } from '#server/state/estate/indexed-resource.ts';

/** All that one connection's index holds, or only what is of one kind. */
export const resourcesIn = ({ kinds }: ConnectionIndex, kind?: string): IndexedResource[] =>
  [...kinds]
    .filter(([id]) => id === (kind ?? id))
    .flatMap(([, { byParent }]) => [...byParent.values()])
    .flatMap(({ resources }) => [...resources.values()]);
