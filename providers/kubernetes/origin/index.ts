import type { Json, JsonObject } from '#core/json.ts';
import { cached } from '../../kit/cached.ts';
import { isFailure, isForeign404 } from '../../kit/errors.ts';
import type { Origin, Stored } from '../../provider.ts';
import type { Api } from '../client/api.ts';
import { argoOrigin } from './argo.ts';
import { fluxOrigin } from './flux.ts';
import { Unreadable, type Lookup } from './lookup.ts';

/** Many resources share one Application, and a bulk change asks for all of them at once. */
const REMEMBER_MS = 5000;

function createLookup(api: Api): Lookup {
  const read = cached(REMEMBER_MS, async (question): Promise<JsonObject | Json[] | undefined> => {
    const [type = '', namespace, name = ''] = JSON.parse(question) as (string | null)[] as string[];
    const [group = '', version = '', plural = ''] = type.split('/');
    try {
      if (namespace) return await api.get(['apis', group, version, 'namespaces', namespace, plural, name]);
      return await api.items(['apis', group, version, plural], { fieldSelector: `metadata.name=${name}` });
    } catch (error) {
      // A cluster without the CRD answers in plain text.
      if (isFailure(error, 'not-found') || isForeign404(error)) return undefined;
      if (!isFailure(error, 'forbidden')) throw error;
      throw new Unreadable(
        `The connection's account may not ${namespace ? 'get' : 'list'} ${plural}.${group}.`,
      );
    }
  });
  return {
    get: (type, namespace, name) => read(JSON.stringify([type, namespace, name])),
    named: async (type, name) => [(await read(JSON.stringify([type, null, name]))) ?? []].flat(),
  };
}

/** Follows an object's marks to the settings of the tool that made it. */
export function createOrigins(api: Api): (resource: Stored) => Promise<Origin | undefined> {
  const lookup = createLookup(api);
  return async ({ owner, document }) => {
    try {
      if (owner?.tool === 'Argo CD') return await argoOrigin(lookup, owner.name ?? '', document);
      if (owner?.tool === 'Flux') return await fluxOrigin(lookup, document);
    } catch (error) {
      if (error instanceof Unreadable) return { folders: [], obstacle: error.message };
      throw error;
    }
    if (owner?.tool !== 'Helm') return undefined;
    const release = owner.name === undefined ? 'its release' : `the release ${owner.name}`;
    const obstacle = `Helm's templates compute it, and a release names no repository. Change the values of ${release}.`;
    return { folders: [], obstacle };
  };
}
