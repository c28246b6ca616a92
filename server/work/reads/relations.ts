import type { Address } from '#core/address.ts';
import type { BriefResource, Relations } from '#core/api/clusters.ts';
import { canRead, type Caller } from '#server/base/access/caller.ts';
import { holdsNoSecret, type Redacted } from '#server/base/redaction/redacted.ts';
import { parentResourceOf, placesUnder } from '#server/state/connections/parents.ts';
import type { IndexedResource } from '#server/state/estate/indexed-resource.ts';
import { resolve, usedIn, usersOf } from '#server/state/estate/relations.ts';
import { readResource } from './ask.ts';
import { indexedFor } from './present.ts';
import type { Reader, ReadSources } from '../read-sources.ts';
import { lookAtEstate, visibleErrors } from './visible.ts';

/** Enough of a resource for a link with its status. */
export function briefOf(sources: ReadSources, caller: Caller, indexed: IndexedResource): BriefResource {
  const { address, shared } = indexed;
  const { name, status } = indexedFor(sources, caller, indexed);
  const { state, label, message } = status;
  return { ...address, name, kindTitle: shared.summary.title, status: { state, label, message } };
}

export async function readRelations(
  sources: ReadSources,
  reader: Reader,
  address: Address,
): Promise<Redacted<Relations>> {
  const { estate, connections } = sources;
  const { caller } = reader;
  const [index] = await lookAtEstate(sources, caller, address.connection);
  // This also answers for a resource that does not exist.
  if (!estate.indexed(address)) await readResource(sources, reader, address);
  const indexed = estate.indexed(address);
  if (!index || !indexed) return holdsNoSecret({ uses: [], usedBy: [], missing: [], complete: false });

  const shown = (related: IndexedResource[]): BriefResource[] =>
    related
      .filter((other) => canRead(caller, other.address))
      .map((other) => briefOf(sources, caller, other))
      .toSorted((a, b) => a.name.localeCompare(b.name));
  const above = parentResourceOf(connections, address);
  const inheritsFrom = above && estate.indexed(above);
  const below = placesUnder(connections, address);
  const parents = [address.parent, ...below.map(({ parent }) => parent)];
  const complete =
    index.checkedAt !== undefined &&
    visibleErrors(index, caller).every(({ parent = address.parent }) => !parents.includes(parent));
  // Only someone who may list a kind learns what is absent from it.
  const missing = (indexed.stored.uses ?? []).flatMap((reference) => {
    const kindTitle = index.kinds.get(reference.kind)?.summary.title;
    const mayList = canRead(caller, { ...address, kind: reference.kind, id: undefined });
    const isAbsent = complete && mayList && resolve(estate, indexed, reference).length === 0;
    return isAbsent && kindTitle ? { kindTitle, id: reference.id } : [];
  });
  return holdsNoSecret({
    uses: shown([...usedIn(estate, indexed), ...(inheritsFrom ? [inheritsFrom] : [])]),
    usedBy: shown([
      ...usersOf(estate, indexed, [...index.kinds.keys()]),
      ...below.flatMap((place) => estate.resourcesAt(place)),
    ]),
    missing,
    complete,
  });
}
