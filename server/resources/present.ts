import { createHash } from 'node:crypto';
import type { Place } from '#core/address.ts';
import type { Resource } from '#core/api/resources.ts';
import { canonical } from '#core/json.ts';
import type { Schema } from '#core/schema/types.ts';
import type { Stored } from '#providers/provider.ts';
import { writeDenial } from '../auth/access.ts';
import { hiddenFrom, type Caller } from '../auth/caller.ts';
import type { KindAddress } from '../connections/connections.ts';
import type { Services } from '../services.ts';
import { mask, type Masked } from './mask.ts';

/** Made of what the caller sees, so that it cannot be used to test guesses at a hidden value. */
function contentVersion({ document, secrets }: Masked): string {
  return createHash('sha256').update(canonical({ document, secrets })).digest('base64url').slice(0, 16);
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
  const masked = mask(schema, stored, hiddenFrom(caller, address), connections.get(connection));
  const denial = writeDenial(connections, caller, address);
  return {
    ...address,
    ...masked,
    parentName: estate.parentName(place),
    version: masked.version ?? contentVersion(masked),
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
