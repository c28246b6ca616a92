import {
  keepPreviousData,
  useInfiniteQuery,
  type InfiniteData,
  type UseInfiniteQueryResult,
} from '@tanstack/react-query';
import type { AnswerOf, ApiPath } from '#core/api/endpoints.ts';
import type { ResourcePage } from '#core/api/resources.ts';
import type { QueryParameters } from './client.ts';
import { useGateway } from './context.ts';
import { BUSY_REFRESH_INTERVAL, readKey, REFRESH_INTERVAL } from './queries.ts';

interface Page {
  nextCursor: string | null;
}

export type Paged<Answer> = UseInfiniteQueryResult<InfiniteData<Answer>>;

/** A list that is read a page at a time and keeps itself fresh. The old rows stay while new filters load. */
export function usePages<Path extends ApiPath<'GET', Page>>(
  path: Path,
  query: QueryParameters,
  isBusy: (page: AnswerOf<'GET', Path>) => boolean,
): Paged<AnswerOf<'GET', Path>> {
  const gateway = useGateway();
  return useInfiniteQuery({
    queryKey: [...readKey(path, query), 'pages'],
    queryFn: ({ pageParam, signal }) =>
      gateway.request('GET', path, { query: { ...query, cursor: pageParam }, signal }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => (page as Page).nextCursor,
    placeholderData: keepPreviousData,
    // A refresh reads every page again, so a long list refreshes less often.
    refetchInterval: ({ state: { data } }) =>
      (data?.pages.some(isBusy) ? BUSY_REFRESH_INTERVAL : REFRESH_INTERVAL) * (data?.pages.length ?? 1),
  });
}

export function useResources(query: QueryParameters): Paged<ResourcePage> {
  return usePages(
    'resources',
    { limit: 200, ...query },
    ({ loading, unranked, items }) =>
      loading.length > 0 || Boolean(unranked) || items.some(({ usage }) => !usage),
  );
}

export function itemsOf<Item>(pages: InfiniteData<{ items: Item[] }> | undefined): Item[] {
  return pages?.pages.flatMap(({ items }) => items) ?? [];
}
