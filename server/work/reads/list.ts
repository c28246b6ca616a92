import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ResourcePage, ResourceQuery, SortKey } from '#core/api/resources.ts';
import { hasLabelTexts } from '#core/labels.ts';
import type { Caller } from '#server/base/access/caller.ts';
import { holdsNoSecret, type Redacted } from '#server/base/redaction/redacted.ts';
import { inSlices } from '#server/base/in-slices.ts';
import type { Clusters } from '#server/state/clusters/clusters.ts';
import type { IndexedResource } from '#server/state/estate/indexed-resource.ts';
import type { Sieve } from '#server/state/estate/listing.ts';
import { compareTexts, orderedBy, pageOf, reversed, type Ordered } from '#server/state/estate/order.ts';
import { DefinitionSearch } from './contains/definition-search.ts';
import { groupCriterion, groupsOf, isFigure, isIndexed, sortCriterion } from './list-order.ts';
import { resourceFor } from './present.ts';
import type { UsageReadSources } from './sources.ts';
import { lookAtEstate, placedSo, readableBy, visibleErrors } from './visible.ts';

export const MAX_PAGE_SIZE = 1000;
const MOST_MATCHES = 50;

export async function listResources(
  sources: UsageReadSources,
  caller: Caller,
  query: ResourceQuery & { limit: number },
  signal?: AbortSignal,
): Promise<Redacted<ResourcePage>> {
  const { usages } = sources;
  const indexes = await lookAtEstate(sources, caller, query.connection);
  // Before the search, during which a connection may fill: this is what it did not see.
  const concerns = (level: string | undefined, asked = level): boolean => (level ?? asked) === asked;
  const errors = indexes
    .flatMap((index) => visibleErrors(index, caller))
    .filter(({ kind, parent }) => concerns(kind, query.kind) && concerns(parent, query.parent));
  const loading = indexes.filter(({ checkedAt }) => !checkedAt).map(({ id }) => id);
  const [stalest] = indexes.flatMap(({ refreshedAt }) => refreshedAt?.toISOString() ?? []).toSorted();

  const text = query.contains ?? query.search;
  const search = text === undefined ? undefined : new DefinitionSearch(sources, caller, indexes, text);
  let found = await find(sources, caller, query, search, signal);

  const [sort, descending] = sortOf(query);
  if (isFigure(sort)) await usages.look(found.resources);
  const unranked = isFigure(sort) ? found.resources.filter((each) => !usages.known(each)).length : undefined;
  if (isFigure(sort)) await nextTurn();
  if (!isIndexed(sort)) found = orderedBy(found, sortCriterion(sources, sort, descending));
  else if (descending) found = reversed(found);
  const grouping = query.group && groupCriterion(sources, query.group);
  if (grouping) found = orderedBy(found, grouping);

  const { resources, ...paging } = pageOf(found, Math.min(query.limit, MAX_PAGE_SIZE), query.cursor);
  const groups = grouping && groupsOf(found.resources, grouping);
  await usages.look(resources);
  return holdsNoSecret({
    // A reload may have removed a connection meanwhile.
    items: resources
      .filter(({ address }) => sources.connections.has(address.connection))
      .map((indexed) => {
        const matches = search?.matchesIn(indexed);
        return {
          ...resourceFor(sources, caller, indexed.address, indexed.shared.schema, indexed.stored),
          usage: usages.known(indexed),
          matches: matches?.slice(0, MOST_MATCHES),
          moreMatches: matches && matches.length > MOST_MATCHES ? matches.length - MOST_MATCHES : undefined,
        };
      }),
    ...paging,
    groups,
    unranked,
    errors,
    refreshedAt: stalest ?? null,
    loading,
    notSearched: search && [
      ...errors.map(({ connection, kind, parent, message }) => ({
        connection,
        kind,
        parent,
        reason: message,
      })),
      ...loading.map((connection) => ({ connection, reason: 'It is still being read for the first time.' })),
      ...search.notSearched,
    ],
  });
}

const sortOf = ({ sort = 'name' }: ResourceQuery): [key: SortKey, descending: boolean] => [
  sort.replace('-', '') as SortKey,
  sort.startsWith('-'),
];

/** All that the caller may read and the query asks for, in the nearest order that the index keeps. */
async function find(
  { estate }: UsageReadSources,
  caller: Caller,
  query: ResourceQuery,
  search: DefinitionSearch | undefined,
  signal: AbortSignal | undefined,
): Promise<Ordered> {
  const visible = readableBy(caller);
  const [sort] = sortOf(query);
  const within = placementFilter(estate.clusters, query);
  const selected = estate.listing.select({ ...query, within }, visible, isIndexed(sort) ? sort : 'name');
  if (!search) return selected;

  const words = query.search?.toLowerCase().split(/\s+/);
  function isNamed(indexed: IndexedResource): boolean {
    if (!words) return false;
    // With a scope, a search must not confirm a name from outside it.
    const names = (visible && indexed.ownText) ?? indexed.text;
    const { cluster } = estate.clusters.ofIndexed(indexed);
    return words.every((word) => names.includes(word) || cluster.toLowerCase().includes(word));
  }
  const byName = new Set<IndexedResource>();
  const resources: IndexedResource[] = [];
  await inSlices(
    selected.resources,
    (indexed) => {
      if (isNamed(indexed)) byName.add(indexed);
      else if (!search.finds(indexed)) return;
      resources.push(indexed);
    },
    signal,
  );
  const found = { ...selected, resources };
  if (query.search === undefined || query.sort !== undefined) return found;
  const valueOf = (indexed: IndexedResource): string | undefined => (byName.has(indexed) ? '' : undefined);
  return orderedBy(found, { name: 'found by name', valueOf, compare: compareTexts });
}

/** The test for a query's `cluster` and `label`, if it has any. */
function placementFilter(clusters: Clusters, { cluster, label = [] }: ResourceQuery): Sieve | undefined {
  if (cluster === undefined && label.length === 0) return undefined;
  const name = cluster === undefined ? undefined : (clusters.find(cluster)?.name ?? cluster);
  return placedSo(
    clusters,
    (placement) =>
      placement.cluster === (name ?? placement.cluster) && hasLabelTexts(placement.labels, label),
  );
}
