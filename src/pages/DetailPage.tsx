import type { ReactNode } from 'react';
import { addressPath } from '#core/address.ts';
import { hasCode } from '#src/api/error.ts';
import { BUSY_REFRESH_INTERVAL, REFRESH_INTERVAL, useKind, useResource } from '#src/api/queries.ts';
import { useAddress } from '#src/app/address.ts';
import { ResourceDetail } from '#src/components/detail/ResourceDetail.tsx';
import { MissingResource } from '#src/components/history/MissingResource.tsx';
import { ErrorState } from '#src/components/ui/ErrorState.tsx';
import { Freshness } from '#src/components/ui/Freshness.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import { isChanging } from '#src/components/ui/StatusBadge.tsx';

export function DetailPage(): ReactNode {
  const address = useAddress();
  const kind = useKind(address);
  const resource = useResource(address, {
    refetchInterval: ({ state: { data, error } }) => {
      if (hasCode(error, 'not-found')) return false;
      // Each read goes to the provider, so even a changing resource is not read at the fastest pace.
      return data && !error && isChanging(data.status.state) ? 2.5 * BUSY_REFRESH_INTERVAL : REFRESH_INTERVAL;
    },
  });

  if (hasCode(resource.error, 'not-found'))
    return <MissingResource address={address} reason={resource.error.message} />;
  const failed = [resource, kind].find(({ data, error }) => error && !data);
  if (failed)
    return <ErrorState page error={failed.error} onRetry={() => [resource.refetch(), kind.refetch()]} />;
  if (!resource.data || !kind.data) return <Loading page />;
  return (
    <ResourceDetail
      key={addressPath(address)}
      resource={resource.data}
      kind={kind.data}
      freshness={<Freshness at={resource.dataUpdatedAt} failed={resource.isError} indexed={false} />}
    />
  );
}
