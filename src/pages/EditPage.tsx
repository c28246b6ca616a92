import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import { addressPath, type Address } from '#core/address.ts';
import type { PastVersion } from '#core/api/history.ts';
import type { Resource } from '#core/api/resources.ts';
import { reverted } from '#core/form/copies.ts';
import type { Schema } from '#core/schema/types.ts';
import { nameInCluster } from '#src/api/estate.ts';
import { REFRESH_INTERVAL, useKind, useResource } from '#src/api/queries.ts';
import { useAddress } from '#src/app/address.ts';
import { links } from '#src/app/links.ts';
import { ResourceEditor } from '#src/components/editor/ResourceEditor.tsx';
import { useImported, usePastVersion, type Start } from '#src/components/editor/start.ts';
import { Denied, Opening } from '#src/components/editor/Unavailable.tsx';
import { useOpened } from '#src/components/editor/useOpened.ts';

export function EditPage(): ReactNode {
  const address = useAddress();
  return <Edit key={`${addressPath(address)}${useLocation().search}`} address={address} />;
}

function Edit({ address }: { address: Address }): ReactNode {
  const resource = useResource(address, { refetchInterval: REFRESH_INTERVAL });
  const kind = useKind(address, { refetchInterval: 4 * REFRESH_INTERVAL });
  const past = usePastVersion(address);
  const imported = useImported();

  // Not from the cache while a read is under way: the editor would open on a version that is already old.
  const ready = resource.isSuccess && !resource.isFetching && kind.data && (!past || past.data);
  const opened = useOpened(
    ready
      ? {
          resource: resource.data,
          kind: kind.data,
          start: past?.data
            ? reverting(kind.data.schema, resource.data, past.data)
            : imported?.(kind.data, resource.data),
        }
      : undefined,
  );

  if (!opened) return <Opening queries={[resource, kind, past]} />;
  const denied = opened.resource.denied.update;
  if (denied)
    return (
      <Denied
        title={`${nameInCluster(opened.resource)} cannot be edited`}
        reason={denied}
        back={links.detail(address)}
      />
    );
  return (
    <ResourceEditor
      address={address}
      kind={kind.data ?? opened.kind}
      opened={opened.resource}
      latest={resource}
      start={opened.start}
    />
  );
}

function reverting(schema: Schema, resource: Resource, past: PastVersion): Start {
  return {
    ...reverted(schema, resource, past),
    title: 'Reverting to an earlier version',
    message: 'Nothing changes until you review and apply it.',
  };
}
