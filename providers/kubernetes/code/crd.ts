import { omit, withKey, type JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { listAt, objectAt, textAt } from '../read.ts';

/** One served version of a CustomResourceDefinition. */
export interface CrdVersion {
  group: string;
  apiVersion: string;
  kind: string;
  schema: Schema;
  /** A manifest less what the API server ignores in a write. */
  submitted(manifest: JsonObject): JsonObject;
}

/** None for any other manifest. */
export function versionsOf(crd: JsonObject): CrdVersion[] {
  if (crd.kind !== 'CustomResourceDefinition') return [];
  const group = textAt(crd, '/spec/group') ?? '';
  const isClusterScoped = textAt(crd, '/spec/scope') === 'Cluster';
  return listAt(crd, '/spec/versions')
    .filter((version) => getAt(version, '/served') !== false && getAt(version, '/schema/openAPIV3Schema'))
    .map((version) => ({
      group,
      apiVersion: `${group}/${textAt(version, '/name')}`,
      kind: textAt(crd, '/spec/names/kind') ?? '',
      schema: { ...objectAt(version, '/schema/openAPIV3Schema'), 'x-dialect': 'kubernetes' },
      submitted(manifest) {
        const written = getAt(version, '/subresources/status') ? omit(manifest, ['status']) : manifest;
        if (!isClusterScoped || textAt(written, '/metadata/namespace') === undefined) return written;
        return withKey(written, 'metadata', omit(objectAt(written, '/metadata'), ['namespace']));
      },
    }));
}
