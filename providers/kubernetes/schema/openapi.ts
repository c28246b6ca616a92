import { isObject, type JsonObject } from '#core/json.ts';
import { getAt, toPointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { isFailure, isForeign404, ProviderError } from '../../kit/errors.ts';
import type { Api } from '../client/api.ts';
import { cached } from '../../kit/cached.ts';
import { apiVersionOf, type ResourceType } from '../client/discovery.ts';
import { listAt, objectAt, textAt } from '../../kit/read.ts';

/** Schemas from `/openapi/v3`, which any account may read, unlike the CRDs themselves. */
export interface SchemaSource {
  /** The same object until the CRD changes. */
  of(type: ResourceType): Promise<Schema>;
  /** Looks for changes at the next call. */
  refresh(): void;
}

const RECHECK_MS = 3000;

export function createSchemaSource(api: Api): SchemaSource {
  const index = cached(RECHECK_MS, () =>
    api.get(['openapi', 'v3']).catch((error: unknown) => {
      if (!isFailure(error, 'not-found') && !isForeign404(error)) throw error;
      throw new ProviderError(
        'bad-reply',
        'The cluster has no /openapi/v3, or a proxy hides it. Kubernetes 1.27 and later have it.',
      );
    }),
  );
  const groups = new Map<string, { address: string; schemas: Promise<JsonObject[]> }>();

  async function download(groupVersion: string): Promise<JsonObject[]> {
    try {
      // No `?hash=`: one that has just gone out of date is answered with a redirect.
      const document = await api.get(['openapi', 'v3', 'apis', ...groupVersion.split('/')]);
      return Object.values(objectAt(document, '/components/schemas')).filter(isObject);
    } catch (error) {
      groups.delete(groupVersion);
      throw error;
    }
  }

  async function schemasOf(groupVersion: string): Promise<JsonObject[]> {
    // The address holds a hash of the content, so it tells when a CRD has changed.
    const address = textAt(await index(), toPointer(['paths', `apis/${groupVersion}`, 'serverRelativeURL']));
    if (address === undefined) return [];
    const known = groups.get(groupVersion);
    if (known?.address === address) return known.schemas;
    const schemas = download(groupVersion);
    groups.set(groupVersion, { address, schemas });
    return schemas;
  }

  return {
    async of(type) {
      const found = (await schemasOf(apiVersionOf(type))).find((schema) =>
        listAt(schema, '/x-kubernetes-group-version-kind').some((entry) =>
          (['group', 'version', 'kind'] as const).every((key) => getAt(entry, `/${key}`) === type[key]),
        ),
      );
      if (found) return found;
      index.clear();
      const message = `The cluster publishes no schema for ${type.kind} in ${apiVersionOf(type)}. Its CRD may have just been changed or removed.`;
      throw new ProviderError('bad-reply', message);
    },
    refresh: () => index.clear(),
  };
}
