import type { Address } from '#core/address.ts';
import type { Activity } from '#core/api/kinds.ts';
import { resourcePath } from '#src/api/client.ts';
import { BUSY_REFRESH_INTERVAL, REFRESH_INTERVAL, useRead } from '#src/api/queries.ts';
import type { UseQueryResult } from '@tanstack/react-query';

export function useActivity(address: Address): UseQueryResult<Activity> {
  return useRead<Activity>(`${resourcePath(address)}/activity`, undefined, {
    refetchInterval: ({ state }) =>
      state.data?.operations.some((operation) => operation.state === 'running')
        ? BUSY_REFRESH_INTERVAL
        : REFRESH_INTERVAL,
  });
}
