import { addressPath, NO_PARENT } from '#core/address.ts';
import type { PlacePage } from '#core/api/places.ts';
import { labelTexts } from '#core/labels.ts';
import { waitAtMost } from '#providers/kit/wait.ts';
import { denialsWithin } from '#server/base/access/access.ts';
import { canBrowse, type Caller } from '#server/base/access/caller.ts';
import { collator } from '#server/base/compare.ts';
import { holdsNoSecret, type Redacted } from '#server/base/redaction/redacted.ts';
import { redactError } from '#server/base/redaction/values.ts';
import type { ConnectionIndex } from '#server/state/estate/connection-index.ts';
import { healthOf } from './health.ts';
import type { ReadSources } from '../read-sources.ts';
import { lookAtEstate } from './visible.ts';

/** One slow provider must not hold up the places of the others. */
const MAX_WAIT_MS = 2000;
/** A search asks again at each keystroke. */
const KEEP_MS = 10_000;

type Found = Pick<PlacePage, 'items' | 'errors'>;

export interface PlaceQuery {
  kind: string;
  connection?: string;
  q?: string;
  limit: number;
}

const missing = (connection: string, code: string, message: string): Found => ({
  items: [],
  errors: [{ connection, code, message }],
});

async function placesIn(
  sources: ReadSources,
  caller: Caller,
  index: ConnectionIndex,
  kind: string,
): Promise<Found> {
  const { connections, estate } = sources;
  const address = { connection: index.id, kind };
  if (!index.kinds.has(kind)) {
    // A connection that has not said which kinds it has may have this one.
    const { state, message = 'It is still being read.' } = healthOf(index, caller);
    return index.kinds.size === 0 && state !== 'ok'
      ? missing(index.id, state, message)
      : { items: [], errors: [] };
  }
  const adapter = await connections.kind(address);
  const parents = adapter.summary.parentTitle
    ? await estate.shared.ask(addressPath(address), 'places', () => adapter.parents(), KEEP_MS)
    : [{ id: NO_PARENT, name: undefined, detail: undefined }];
  const items = parents.flatMap(({ id: parent, name: parentName, detail }) => {
    const place = { ...address, parent };
    if (!canBrowse(caller, place)) return [];
    const denied = denialsWithin(connections, caller, place).create ?? adapter.summary.createDenied;
    return { ...place, parentName, detail, ...estate.clusters.of(place), denied };
  });
  return { items, errors: [] };
}

function textOf({ cluster, connection, parent, parentName, detail, labels }: Found['items'][number]): string {
  return [cluster, connection, parent, parentName, detail, ...labelTexts(labels)].join(' ').toLowerCase();
}

/** The clusters and namespaces that hold a kind, across connections. Those that the caller may create in come first. */
export async function listPlaces(
  sources: ReadSources,
  caller: Caller,
  { kind, connection, q = '', limit }: PlaceQuery,
): Promise<Redacted<PlacePage>> {
  const indexes = await lookAtEstate(sources, caller, connection);
  async function placesOrError(index: ConnectionIndex): Promise<Found> {
    try {
      const places = await waitAtMost(MAX_WAIT_MS, placesIn(sources, caller, index, kind));
      return places ?? missing(index.id, 'provider-slow', 'It has not answered yet.');
    } catch (error) {
      const { code, message } = redactError(error, sources.connections.credentials());
      return missing(index.id, code, message);
    }
  }
  const browsable = indexes.filter(({ id }) => canBrowse(caller, { connection: id, kind }));
  const found = await Promise.all(browsable.map(placesOrError));
  const words = q.toLowerCase().split(/\s+/);
  const matches = found
    .flatMap(({ items }) => items)
    .filter((place) => words.every((word) => textOf(place).includes(word)))
    .toSorted(
      (a, b) =>
        Number(a.denied !== undefined) - Number(b.denied !== undefined) ||
        collator.compare(a.cluster, b.cluster),
    );
  return holdsNoSecret({
    items: matches.slice(0, limit),
    total: matches.length,
    errors: found.flatMap(({ errors }) => errors),
  });
}
