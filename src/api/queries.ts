import {
  skipToken,
  useQuery,
  useQueryClient,
  type QueryKey,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query';
import { useCallback } from 'react';
import type { AnswerOf, ApiPath } from '#core/api/endpoints.ts';
import { addressPath, type Address, type Place, type Segments } from '#core/address.ts';
import type { ConnectionSummary, Session } from '#core/api/connections.ts';
import type { KindDescription, Parent } from '#core/api/kinds.ts';
import type { Resource } from '#core/api/resources.ts';
import type { Schema } from '#core/schema/types.ts';
import { resourcePath, type Gateway, type QueryParameters } from './client.ts';
import { useAccess, useGateway } from './context.ts';

/** How often a view of live state reads it again, in milliseconds. */
export const REFRESH_INTERVAL = 15_000;
/** The same, while something is known to be changing. */
export const BUSY_REFRESH_INTERVAL = 2000;

export type ReadOptions<Answer> = Omit<UseQueryOptions<Answer>, 'queryKey' | 'queryFn'>;

/** A read is cached under its own path and parameters. */
export const readKey = (path: string, query: QueryParameters = {}): QueryKey => [path, query];

export const kindPath = ({ connection, kind }: Omit<Place, 'parent'>): `kinds/${Segments}` =>
  `kinds/${addressPath({ connection, kind })}`;

/** Without a path, nothing is read. */
export function readQuery<Path extends ApiPath<'GET'>>(
  gateway: Gateway,
  path: Path | undefined,
  query?: QueryParameters,
): UseQueryOptions<AnswerOf<'GET', Path>> {
  return {
    queryKey: readKey(path ?? '', query),
    queryFn: path ? () => gateway.request('GET', path, { query }) : skipToken,
  };
}

/** Any GET in `Endpoints`. */
export function useRead<Path extends ApiPath<'GET'>>(
  path: Path | undefined,
  query?: QueryParameters,
  options?: ReadOptions<AnswerOf<'GET', Path>>,
): UseQueryResult<AnswerOf<'GET', Path>> {
  return useQuery({ ...readQuery(useGateway(), path, query), ...options });
}

/** Who is asking, once the gateway has said. A component never sees the subject change: it is unmounted first. */
export function useSession(): { data: Session | undefined } {
  return { data: useAccess().session };
}

export function useConnections(): UseQueryResult<{ items: ConnectionSummary[] }> {
  return useRead('connections', undefined, {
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

const NO_SCHEMA: Schema = {};

/** Undefined while it loads. A kind that can no longer be read has an empty one, so its fields go by their keys. */
export function useSchema(place: Place): Schema | undefined {
  const kind = useKind(place);
  return kind.isPending ? undefined : (kind.data?.schema ?? NO_SCHEMA);
}
