import { NO_PARENT } from '#core/address.ts';
import type { Denials } from '#core/api/resources.ts';
import { getAt, setAt } from '#core/pointer.ts';
import type { Stored } from '../provider.ts';
import type { ResourceType } from './client/discovery.ts';
import type { Row } from './client/table.ts';
import { documentOf } from './manifest.ts';
import type { Overlay } from './overlays/overlay.ts';
import { ownersOf } from './ownership.ts';
import { listAt, textAt } from '../kit/read.ts';
import { factsOf, statusOf } from './status.ts';

export function toStored(row: Row, type: ResourceType, overlay: Overlay | undefined, server: string): Stored {
  const object = (overlay?.sensitiveStatus ?? []).reduce(
    (rest, path) => setAt(rest, path, undefined),
    row.object,
  );
  const name = textAt(object, '/metadata/name') ?? '';
  const status = statusOf(object, overlay?.verdict);
  const own = overlay?.facts?.(object) ?? [];
  const columns = factsOf(row).filter(({ label }) => !own.some((other) => other.label === label));
  const elsewhere = overlay?.managedElsewhere?.(server, object);
  const claims = ownersOf(object);
  const denied: Denials = {
    ...(status.state === 'deleting' && { delete: 'It is already being deleted.' }),
    ...(elsewhere && { update: elsewhere.message, delete: elsewhere.message }),
  };
  return {
    parent: textAt(object, '/metadata/namespace') ?? NO_PARENT,
    id: name,
    name,
    document: documentOf(object, type),
    status,
    version: textAt(object, '/metadata/resourceVersion'),
    facts: [...own, ...columns],
    notices: elsewhere ? [elsewhere] : claims.map(({ notice }) => notice),
    owner: claims[0]?.owner,
    uses: overlay?.uses?.(object),
    aliases: overlay?.aliases?.(object),
    denied,
    createdAt: textAt(object, '/metadata/creationTimestamp'),
    updatedAt: lastEdit(row),
  };
}

/** When a manager last wrote anything but the status. */
function lastEdit({ object }: Row): string | undefined {
  return listAt(object, '/metadata/managedFields')
    .filter((entry) => getAt(entry, '/subresource') !== 'status')
    .flatMap((entry) => textAt(entry, '/time') ?? [])
    .toSorted()
    .at(-1);
}
