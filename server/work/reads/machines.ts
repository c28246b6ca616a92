import type { Place } from '#core/address.ts';
import type { JsonObject } from '#core/json.ts';
import type { Outcome } from '#core/machines/outcome.ts';
import { getAt, setAt } from '#core/pointer.ts';
import { canRead, type Caller } from '#server/base/access/caller.ts';
import type { Catalog } from '#server/state/catalog/catalog.ts';
import type { Connections } from '#server/state/connections/connections.ts';
import { GatewayError } from '#server/base/gateway-error.ts';
import { redactStrings } from '#server/base/redaction/values.ts';

/** A provider may look up the resource that a draft names, for its region. The caller must be able to read that one. */
export async function withinScope(
  connections: Connections,
  caller: Caller,
  place: Place,
  draft: JsonObject,
): Promise<JsonObject> {
  if (canRead(caller, place)) return draft;
  const { namePath } = await (await connections.kind(place)).describe();
  const name = getAt(draft, namePath);
  const isOwn = typeof name === 'string' && canRead(caller, { ...place, id: name });
  return isOwn || name === undefined ? draft : setAt(draft, namePath, undefined);
}

export async function matchMachines(
  { connections, catalog }: { connections: Connections; catalog: Catalog },
  place: Place,
  draft: JsonObject,
  picked?: string,
): Promise<Outcome> {
  const kind = await connections.kind(place);
  const query = await kind.machines?.(place.parent, draft);
  if (!query) {
    const detail = kind.machines
      ? 'The catalogue does not cover the cloud that this definition runs on.'
      : `The kind "${place.kind}" does not choose machines.`;
    throw new GatewayError('no-machines', detail);
  }
  const answer = query.answer && redactStrings(query.answer, connections.credentials());
  return catalog.evaluate({ ...query, answer }, picked);
}
