import {
  keepPreviousData,
  useInfiniteQuery,
  type InfiniteData,
  type UseInfiniteQueryResult,
} from '@tanstack/react-query';
import type { ResourcePage } from '#core/api/resources.ts';
import type { QueryParameters } from './client.ts';
import { useGateway } from './context.ts';
import { BUSY_REFRESH_INTERVAL, readKey, REFRESH_INTERVAL } from './queries.ts';

export type Paged<Page> = UseInfiniteQueryResult<InfiniteData<Page>>;

/** A list that is read a page at a time and keeps itself fresh. The old rows stay while new filters load. */
export function usePages<Page extends { nextCursor: string | null }>(
  path: string,
  query: QueryParameters,
  isBusy: (page: Page) => boolean,
): Paged<Page> {
  const gateway = useGateway();
  return useInfiniteQuery({
    queryKey: [...readKey(path, query), 'pages'],
    queryFn: ({ pageParam, signal }) =>
      gateway.request<Page>('GET', path, { query: { ...query, cursor: pageParam }, signal }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor,
    placeholderData: keepPreviousData,
    // A refresh reads every page again, so a long list refreshes less often.
    refetchInterval: ({ state: { data } }) =>
      (data?.pages.some(isBusy) ? BUSY_REFRESH_INTERVAL : REFRESH_INTERVAL) * (data?.pages.length ?? 1),
  });
}

export function useResources(query: QueryParameters): Paged<ResourcePage> {
  return usePages<ResourcePage>('resources', { limit: 200, ...query }, (page) => page.loading.length > 0);
}

export function itemsOf<Item>(pages: InfiniteData<{ items: Item[] }> | undefined): Item[] {
  return pages?.pages.flatMap(({ items }) => items) ?? [];
}
