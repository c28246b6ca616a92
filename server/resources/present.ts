import { createHash } from 'node:crypto';
import type { Place } from '#core/address.ts';
import type { Resource } from '#core/api/resources.ts';
import { canonical, equal } from '#core/json.ts';
import type { Secrecy } from '#core/schema-node.ts';
import type { Schema } from '#core/schema/types.ts';
import type { Stored } from '#providers/provider.ts';
import { writeDenial } from '../auth/access.ts';
import { hiddenFrom, type Caller } from '../auth/caller.ts';
import { secretsIn, type KindAddress, type OpenConnection } from '../connections/connections.ts';
import type { Services } from '../services.ts';
import { mask, type Masked } from './mask.ts';

type View = Masked & { version: string };

/** Lists show the same readings over and over. A view holds until its schema changes or another secret is known. */
const views: Record<Secrecy, WeakMap<Stored, { schema: Schema; secrets: string[]; view: View }>> = {
  secrets: new WeakMap(),
  sensitive: new WeakMap(),
};

/** Made of what the caller sees, so that it cannot be used to test guesses at a hidden value. */
function contentVersion({ document, secrets }: Masked): string {
  return createHash('sha256').update(canonical({ document, secrets })).digest('base64url').slice(0, 16);
}

function viewOf(schema: Schema, stored: Stored, level: Secrecy, connection: OpenConnection): View {
  const secrets = secretsIn(connection);
  const known = views[level].get(stored);
  if (known?.schema === schema && equal(known.secrets, secrets)) return known.view;
  const masked = mask(schema, stored, level, connection);
  const view = { ...masked, version: masked.version ?? contentVersion(masked) };
  views[level].set(stored, { schema, secrets, view });
  return view;
}

/** A resource as one caller may see it, with the reason for each write that they cannot make. */
export function resourceFor(
  { connections, estate }: Pick<Services, 'connections' | 'estate'>,
  caller: Caller,
  { connection, kind }: KindAddress,
  schema: Schema,
  stored: Stored,
): Resource {
  const place: Place = { connection, kind, parent: stored.parent };
  const address = { ...place, id: stored.id };
  const masked = viewOf(schema, stored, hiddenFrom(caller, address), connections.get(connection));
  const denial = writeDenial(connections, caller, address);
  return {
    ...address,
    ...masked,
    parentName: estate.parentName(place),
    notices: masked.notices ?? [],
    denied: {
      create: writeDenial(connections, caller, place) ?? masked.denied?.create,
      update: denial ?? masked.denied?.update,
      delete: denial ?? masked.denied?.delete,
    },
  };
}

export async function presentResource(
  services: Pick<Services, 'connections' | 'estate'>,
  caller: Caller,
  address: KindAddress,
  stored: Stored,
): Promise<Resource> {
  return resourceFor(services, caller, address, await services.connections.schema(address), stored);
}
