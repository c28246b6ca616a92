import type { Address } from '#core/address.ts';
import type { Activity } from '#core/api/kinds.ts';
import { resourcePath } from '#src/api/client.ts';
import { REFRESH_INTERVAL, useRead } from '#src/api/queries.ts';
import type { UseQueryResult } from '@tanstack/react-query';

/** Each read reaches the provider, whose rate limit the whole organisation shares. */
const RUNNING_INTERVAL = 5000;

export function useActivity(address: Address): UseQueryResult<Activity> {
  return useRead<Activity>(`${resourcePath(address)}/activity`, undefined, {
    refetchInterval: ({ state }) =>
      state.data?.operations.some((operation) => operation.state === 'running')
        ? RUNNING_INTERVAL
        : REFRESH_INTERVAL,
  });
}
