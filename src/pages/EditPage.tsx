import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import { addressPath, type Address } from '#core/address.ts';
import type { PastVersion } from '#core/api/history.ts';
import type { Resource } from '#core/api/resources.ts';
import { askForHidden, asDraftOf, layOver } from '#core/form/drafts.ts';
import { own } from '#core/json.ts';
import { setAt } from '#core/pointer.ts';
import { nodeAt } from '#core/schema-node.ts';
import type { Schema } from '#core/schema/types.ts';
import { REFRESH_INTERVAL, useKind, useResource } from '#src/api/queries.ts';
import { useAddress } from '#src/app/address.ts';
import { links } from '#src/app/links.ts';
import { ResourceEditor } from '#src/components/editor/ResourceEditor.tsx';
import { useImported, usePastVersion, type Imported, type Start } from '#src/components/editor/start.ts';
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
          start: startOf(kind.data.schema, resource.data, past?.data, imported),
        }
      : undefined,
  );

  if (!opened) return <Opening queries={[resource, kind, past]} />;
  const denied = opened.resource.denied.update;
  if (denied)
    return (
      <Denied
        title={`${opened.resource.name} cannot be edited`}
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

function startOf(
  schema: Schema,
  { document, secrets }: Resource,
  past?: PastVersion,
  imported?: Imported,
): Start | undefined {
  if (past) {
    const { draft, notes } = asDraftOf(schema, document, past.document);
    // A hidden value that has gone since cannot be kept. Sensitive text that is still there is in the draft.
    const wanted = past.omitted.filter(
      (path) => !(own(secrets, path) && nodeAt(schema, path).schema?.writeOnly),
    );
    return {
      draft,
      notes: [...notes, ...askForHidden(wanted, draft)],
      title: 'Reverting to an earlier version',
      message:
        'Nothing changes until you review and apply it. History holds no secrets or sensitive text, so the current ones are kept.',
    };
  }
  if (!imported) return undefined;
  const cleared = imported.unset.reduce((rest, path) => setAt(rest, path, undefined), document);
  const { draft, notes } = asDraftOf(schema, document, layOver(cleared, imported.document));
  return {
    draft,
    notes: [...imported.notes, ...notes],
    title: 'Imported over the current definition',
    message:
      'Fields that the file does not mention keep their values. Nothing changes until you review and apply it.',
  };
}
