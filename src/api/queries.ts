import {
  useQuery,
  useQueryClient,
  type QueryKey,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query';
import { useCallback } from 'react';
import { addressPath, type Address, type Place } from '#core/address.ts';
import type { ConnectionSummary, Session } from '#core/api/connections.ts';
import type { KindDescription, Parent } from '#core/api/kinds.ts';
import type { Resource } from '#core/api/resources.ts';
import { resourcePath, type Gateway, type QueryParameters } from './client.ts';
import { useGateway } from './context.ts';

/** How often a view of live state reads it again, in milliseconds. */
export const REFRESH_INTERVAL = 15_000;
/** The same, while something is known to be changing. */
export const BUSY_REFRESH_INTERVAL = 2000;

export type ReadOptions<Answer> = Omit<UseQueryOptions<Answer>, 'queryKey' | 'queryFn'>;

/** A read is cached under its own path and parameters. */
export const readKey = (path: string, query: QueryParameters = {}): QueryKey => [path, query];

export const resourceKey = (address: Address): QueryKey => readKey(resourcePath(address));

export const kindPath = ({ connection, kind }: Omit<Place, 'parent'>): string =>
  `kinds/${addressPath({ connection, kind })}`;

export function readQuery<Answer>(
  gateway: Gateway,
  path: string,
  query?: QueryParameters,
): { queryKey: QueryKey; queryFn: () => Promise<Answer> } {
  return { queryKey: readKey(path, query), queryFn: () => gateway.request<Answer>('GET', path, { query }) };
}

/** Any GET of the API. */
export function useRead<Answer>(
  path: string,
  query?: QueryParameters,
  options?: ReadOptions<Answer>,
): UseQueryResult<Answer> {
  return useQuery({ ...readQuery<Answer>(useGateway(), path, query), ...options });
}

export function useSession(): UseQueryResult<Session> {
  return useRead<Session>(
    'session',
    {},
    {
      staleTime: 60_000,
      retryOnMount: false,
      // A sign-in that has ended is renewed in another window, which this one hears nothing of.
      refetchInterval: ({ state }) => (state.data && state.error ? BUSY_REFRESH_INTERVAL : false),
    },
  );
}

export function useConnections(): UseQueryResult<{ items: ConnectionSummary[] }> {
  return useRead<{ items: ConnectionSummary[] }>('connections', undefined, {
    refetchInterval: ({ state }) =>
      state.data?.items.some(({ health }) => health.state === 'loading')
        ? BUSY_REFRESH_INTERVAL
        : REFRESH_INTERVAL,
  });
}

export function useResource(address: Address, options?: ReadOptions<Resource>): UseQueryResult<Resource> {
  return useRead(resourcePath(address), {}, options);
}

export function useKind(
  place: Place,
  options?: ReadOptions<KindDescription>,
): UseQueryResult<KindDescription> {
  return useRead(kindPath(place), { parent: place.parent }, { staleTime: 30_000, ...options });
}

export function useParents(kind: Omit<Place, 'parent'>): UseQueryResult<{ items: Parent[] }> {
  return useRead(`${kindPath(kind)}/parents`);
}

/** Call after any write: what is on screen is read again, and the rest when it is next shown. */
export function useRefreshAll(): () => Promise<void> {
  const queryClient = useQueryClient();
  return useCallback(() => queryClient.invalidateQueries(), [queryClient]);
}
