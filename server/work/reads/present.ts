import { createHash } from 'node:crypto';
import { addressPath, type Place } from '#core/address.ts';
import type { Resource } from '#core/api/resources.ts';
import { canonical, equal } from '#core/json.ts';
import type { Secrecy } from '#core/schema-node.ts';
import type { Schema } from '#core/schema/types.ts';
import type { Stored } from '#providers/provider.ts';
import { proposeDenial, writeDenial } from '#server/base/access/access.ts';
import { canRead, hiddenFrom, type Caller } from '#server/base/access/caller.ts';
import type { KindAddress, OpenConnection } from '#server/state/connections/connections.ts';
import type { Redacted } from '#server/base/redaction/redacted.ts';
import { redactResource, secretsIn, type RedactedFields } from '#server/base/redaction/resource.ts';
import type { IndexedResource } from '#server/state/estate/indexed-resource.ts';
import { withOwnerInGit } from './owner.ts';
import type { ReadSources } from '../read-sources.ts';

type View = Redacted<RedactedFields> & { version: string };

/** Lists show the same readings over and over. A view holds until its schema changes or another secret is known. */
const views: Record<Secrecy, WeakMap<Stored, { schema: Schema; secrets: string[]; view: View }>> = {
  secrets: new WeakMap(),
  sensitive: new WeakMap(),
};

/** Made of what the caller sees, so that it cannot be used to test guesses at a hidden value. */
function contentVersion({ document, secrets }: RedactedFields): string {
  return createHash('sha256').update(canonical({ document, secrets })).digest('base64url').slice(0, 16);
}

function viewOf(schema: Schema, stored: Stored, level: Secrecy, connection: OpenConnection): View {
  const secrets = secretsIn(connection);
  const known = views[level].get(stored);
  if (known?.schema === schema && equal(known.secrets, secrets)) return known.view;
  const redacted = redactResource(schema, stored, level, connection);
  const view = { ...redacted, version: redacted.version ?? contentVersion(redacted) };
  views[level].set(stored, { schema, secrets, view });
  return view;
}

/** A resource as one caller may see it, with the reason for each write that they cannot make. */
export function resourceFor(
  { connections, estate }: ReadSources,
  caller: Caller,
  { connection, kind }: KindAddress,
  schema: Schema,
  stored: Stored,
): Redacted<Resource> {
  const place: Place = { connection, kind, parent: stored.parent };
  const address = { ...place, id: stored.id };
  const redacted = viewOf(schema, stored, hiddenFrom(caller, address), connections.get(connection));
  const denial = proposeDenial(connections, caller, address);
  const writes = writeDenial(connections, caller, address) === undefined;
  return {
    ...address,
    ...redacted,
    // As in a picker, an editor may learn what the resources around theirs are called.
    facts: redacted.facts.filter(
      ({ kind: named }) => !named || writes || canRead(caller, { ...place, kind: named }),
    ),
    parentName: estate.parentName(place),
    ...estate.clusters.of(address),
    ...withOwnerInGit(redacted, estate.owners.get(addressPath(address))),
    denied: {
      create: proposeDenial(connections, caller, place) ?? redacted.denied?.create,
      update: denial ?? redacted.denied?.update,
      delete: denial ?? redacted.denied?.delete,
    },
  };
}

export const indexedFor = (
  sources: ReadSources,
  caller: Caller,
  { address, shared, stored }: IndexedResource,
): Redacted<Resource> => resourceFor(sources, caller, address, shared.schema, stored);
