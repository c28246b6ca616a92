import type { ResourcePage, ResourceQuery, SortKey } from '#core/api/resources.ts';
import { hasLabelTexts } from '#core/labels.ts';
import type { Caller } from '#server/base/access/caller.ts';
import { compareTexts } from '#server/base/compare.ts';
import { holdsNoSecret, type Redacted } from '#server/base/redaction/redacted.ts';
import { filterInSlices, inSlices } from '#server/base/in-slices.ts';
import type { Clusters } from '#server/state/clusters/clusters.ts';
import type { IndexedResource } from '#server/state/estate/indexed-resource.ts';
import type { AddressFilter } from '#server/state/estate/listing.ts';
import { orderedBy, pageOf, type IndexedPage, type Ordered } from '#server/state/estate/order.ts';
import { DefinitionSearch } from './contains/definition-search.ts';
import { groupCriterion, groupsOf, isFigure, isIndexed, sortCriterion } from './list-order.ts';
import { indexedFor } from './present.ts';
import type { UsageReadSources } from '../read-sources.ts';
import { lookAtEstate, byPlacement, readableBy, scopeKeyOf, stalestRead, visibleErrors } from './visible.ts';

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
  const refreshedAt = stalestRead(indexes);

  const text = query.contains ?? query.search;
  const search = text === undefined ? undefined : new DefinitionSearch(sources, caller, indexes, text);
  const limit = Math.min(query.limit, MAX_PAGE_SIZE);
  const { resources, ...paging } = await findPage(sources, caller, { ...query, limit }, search, signal);
  await usages.look(resources);
  return holdsNoSecret({
    // A reload may have removed a connection meanwhile.
    items: resources
      .filter(({ address }) => sources.connections.has(address.connection))
      .map((indexed) => {
        const matches = search?.matchesIn(indexed);
        return {
          ...indexedFor(sources, caller, indexed),
          usage: usages.known(indexed),
          matches: matches?.slice(0, MOST_MATCHES),
          moreMatches: matches && matches.length > MOST_MATCHES ? matches.length - MOST_MATCHES : undefined,
        };
      }),
    ...paging,
    errors,
    refreshedAt,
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

/** What a page says of the whole list. */
type Summary = Pick<ResourcePage, 'groups' | 'unranked'>;

async function findPage(
  sources: UsageReadSources,
  caller: Caller,
  query: ResourceQuery & { limit: number },
  search: DefinitionSearch | undefined,
  signal: AbortSignal | undefined,
): Promise<IndexedPage & Summary> {
  const { listing, clusters, sortedLists } = sources.estate;
  const { limit, cursor, ...asked } = query;
  const [sort, descending] = sortOf(query);
  // The nearest order that the index keeps.
  const sorting = isIndexed(sort) ? { sort, descending } : {};
  if (sorting.sort) await listing.keep(sorting.sort);
  const readings = isFigure(sort) ? await sources.usages.basis() : [];
  const [filters, visible] = [{ ...query, within: placementFilter(clusters, query) }, readableBy(caller)];
  if (!search && !query.group && sorting.sort) return listing.page(filters, visible, sorting);

  async function work(): Promise<Arranged> {
    const selected = listing.select(filters, visible, sorting);
    const found = search
      ? await searchIn(sources, selected, query, search, visible !== undefined, signal)
      : selected;
    return arrange(sources, found, query);
  }
  // Later pages and other readers need not arrange it again. What Git shows of owners has no revision.
  const basis = [listing.revision, clusters.revision, ...readings];
  const question = `${scopeKeyOf(caller)} ${JSON.stringify(asked)}`;
  const { found, ranked, ...summary } = await (search || sort === 'owner'
    ? work()
    : sortedLists.ask(question, basis, work));
  if (ranked) await sources.usages.look(ranked);
  return { ...pageOf(found, limit, cursor), ...summary };
}

interface Arranged extends Summary {
  found: Ordered;
  /** The resources whose nodes the order goes by. */
  ranked?: IndexedResource[];
}

/** Sorts and groups by what the index does not hold. */
async function arrange(
  sources: UsageReadSources,
  selected: Ordered,
  query: ResourceQuery,
): Promise<Arranged> {
  const { usages } = sources;
  const [sort, descending] = sortOf(query);
  const ranked = isFigure(sort) ? selected.resources : undefined;
  if (ranked) await usages.look(ranked);
  const unranked = ranked && (await filterInSlices(ranked, (each) => !usages.known(each))).length;
  const sorted = isIndexed(sort)
    ? selected
    : await orderedBy(selected, sortCriterion(sources, sort, descending));
  const grouped = query.group && (await orderedBy(sorted, groupCriterion(sources, query.group)));
  const { resources, order } = grouped ?? sorted;
  return { found: { resources, order }, ranked, unranked, groups: grouped && (await groupsOf(grouped.runs)) };
}

/** Those that hold the text in their definitions or, for the search box, in their names. */
async function searchIn(
  { estate }: UsageReadSources,
  selected: Ordered,
  query: ResourceQuery,
  search: DefinitionSearch,
  isScoped: boolean,
  signal: AbortSignal | undefined,
): Promise<Ordered> {
  const words = [...new Set(query.search?.toLowerCase().split(/\s+/))].map((word) => ({
    word,
    finds: estate.listing.finderOf(word, isScoped),
  }));
  const isNamed = (indexed: IndexedResource): boolean =>
    words.length > 0 &&
    words.every(
      ({ word, finds }) =>
        finds(indexed) || estate.clusters.ofIndexed(indexed).cluster.toLowerCase().includes(word),
    );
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
function placementFilter(
  clusters: Clusters,
  { cluster, label = [] }: ResourceQuery,
): AddressFilter | undefined {
  if (cluster === undefined && label.length === 0) return undefined;
  const name = cluster === undefined ? undefined : (clusters.find(cluster)?.name ?? cluster);
  return byPlacement(
    clusters,
    (placement) =>
      placement.cluster === (name ?? placement.cluster) && hasLabelTexts(placement.labels, label),
  );
}
