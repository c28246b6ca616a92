import { useQueryClient, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import type { Address } from '#core/address.ts';
import type { Activity } from '#core/api/kinds.ts';
import { resourcePath } from '#src/api/client.ts';
import { REFRESH_INTERVAL, useRead } from '#src/api/queries.ts';

/** Each read reaches the provider, whose rate limit the whole organisation shares. */
const RUNNING_INTERVAL = 5000;

/** What can be done to a resource and what is under way. Its nodes and their cost are read again at each step. */
export function useActivity(address: Address): UseQueryResult<Activity> {
  const path = resourcePath(address);
  const activity = useRead(`${path}/activity`, undefined, {
    refetchInterval: ({ state }) =>
      state.data?.operations.some((operation) => operation.state === 'running')
        ? RUNNING_INTERVAL
        : REFRESH_INTERVAL,
  });

  const queryClient = useQueryClient();
  // A query keeps the identity of whatever a refresh did not change.
  const operations = activity.data?.operations;
  const seen = useRef(operations);
  useEffect(() => {
    if (seen.current && seen.current !== operations) {
      for (const part of ['nodes', 'cost', 'rollout'])
        void queryClient.invalidateQueries({ queryKey: [`${path}/${part}`] });
    }
    seen.current = operations;
  }, [operations, path, queryClient]);
  return activity;
}
