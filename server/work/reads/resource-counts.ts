import type { State } from '#core/api/resources.ts';
import type { Caller } from '#server/base/access/caller.ts';
import { inSlices } from '#server/base/in-slices.ts';
import type { IndexedResource } from '#server/state/estate/indexed-resource.ts';
import type { KindIndex } from '#server/state/estate/kind-index.ts';
import type { ParentIndex } from '#server/state/estate/parent-index.ts';
import type { ReadSources } from '../read-sources.ts';
import { readableBy, scopeKeyOf } from './visible.ts';

export type StateCounts = Partial<Record<State, number>>;

/** How much there is of what one caller may read. */
export interface ResourceCounts {
  resources: number;
  clusters: number;
  byConnection: Map<string, number>;
  byKind: Map<KindIndex, StateCounts>;
}

export function countResources(sources: ReadSources, caller: Caller): Promise<ResourceCounts> {
  const { listing, clusters, answers } = sources.estate;
  return answers.ask(`counts ${scopeKeyOf(caller)}`, [listing.revision, clusters.revision], () =>
    count(sources, caller),
  );
}

async function count({ estate }: ReadSources, caller: Caller): Promise<ResourceCounts> {
  const visible = readableBy(caller);
  const counted: Omit<ResourceCounts, 'clusters'> = {
    resources: 0,
    byConnection: new Map(),
    byKind: new Map(),
  };
  const clusters = new Set<string>();

  function add(kind: KindIndex, { shared, resources, counts }: ParentIndex): void {
    const { place } = shared;
    const verdict = visible ? visible.place?.(place) : true;
    if (verdict === false || resources.size === 0) return;
    const states = counted.byKind.get(kind) ?? {};
    counted.byKind.set(kind, states);
    function note(state: State, number: number, cluster: string): void {
      states[state] = (states[state] ?? 0) + number;
      counted.resources += number;
      counted.byConnection.set(place.connection, (counted.byConnection.get(place.connection) ?? 0) + number);
      clusters.add(cluster);
    }
    const noteOne = (indexed: IndexedResource): void =>
      note(indexed.stored.status.state, 1, estate.clusters.ofIndexed(indexed).cluster);
    const placement = verdict && estate.clusters.ofAllAt(place);
    if (placement) for (const [state, number] of counts) note(state, number, placement.cluster);
    else
      for (const indexed of resources.values()) if (verdict ?? visible?.(indexed.address)) noteOne(indexed);
  }
  for (const kind of estate.indexes.flatMap(({ kinds }) => [...kinds.values()]))
    await inSlices(kind.byParent.values(), (parentIndex) => add(kind, parentIndex));
  return { ...counted, clusters: clusters.size };
}
