import type { UseQueryResult } from '@tanstack/react-query';
import { segments } from '#core/address.ts';
import type { Cluster, ClusterList, ClusterSummary } from '#core/api/clusters.ts';
import { BUSY_REFRESH_INTERVAL, REFRESH_INTERVAL, useRead } from './queries.ts';

const isBeingRead = ({ loading, usage }: ClusterSummary): boolean => loading.length + usage.pending > 0;
const paceFor = (isBusy: boolean | undefined): number => (isBusy ? BUSY_REFRESH_INTERVAL : REFRESH_INTERVAL);

export function useClusters(): UseQueryResult<ClusterList> {
  return useRead('clusters', undefined, {
    refetchInterval: ({ state: { data } }) =>
      paceFor(data && (data.loading.length > 0 || data.items.some(isBeingRead))),
  });
}

export function useCluster(name: string): UseQueryResult<Cluster> {
  return useRead(`clusters/${segments(name)}`, undefined, {
    refetchInterval: ({ state: { data } }) => paceFor(data && isBeingRead(data)),
  });
}
