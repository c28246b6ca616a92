import type { Issue } from '#core/issue.ts';
import { omit, withKey, type JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { admit } from '#core/validation/kubernetes/admit.ts';
import { joinWords } from '#core/validation/wording.ts';
import type { ManifestSchemas } from '../../manifests.ts';
import { overlayFor } from '../overlays/index.ts';
import { annotate, warningsIn } from '../overlays/overlay.ts';
import { listAt, objectAt, textAt } from '../../kit/read.ts';
import { groupOf } from './manifest.ts';

/** One served version of a CustomResourceDefinition. */
export interface CrdVersion {
  /** `<plural>.<group>` */
  id: string;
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
      id: `${textAt(crd, '/spec/names/plural')}.${group}`,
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

/** The CRD's schema, with the warnings that the form gives for a well-known kind. */
function withWarnings({ id, apiVersion, schema }: CrdVersion, siblings: JsonObject[]): Schema {
  const overlay = overlayFor(id);
  if (!overlay || !apiVersion.endsWith(`/${overlay.version}`)) return schema;
  return annotate(annotate(schema, warningsIn(overlay.fields)), overlay.alongside?.(siblings) ?? {});
}

const errorAt = (path: string, message: string): Issue => ({ path, severity: 'error', message });

export function schemasIn(crds: JsonObject[]): ManifestSchemas | undefined {
  const versions = crds.flatMap(versionsOf);
  if (versions.length === 0) return undefined;
  const schemas = new Map<CrdVersion, Schema>();
  const candidates = (manifest: JsonObject): CrdVersion[] =>
    versions.filter(({ kind, group }) => kind === manifest.kind && ['', group].includes(groupOf(manifest)));
  return {
    title: joinWords([...new Set(versions.map(({ kind, group }) => `${kind}.${group}`))], 'or'),
    covers: (manifest) => candidates(manifest).length > 0,
    prepare(manifest, old, siblings) {
      const version = candidates(manifest).find(({ apiVersion }) => apiVersion === manifest.apiVersion);
      if (!version) {
        const served = candidates(manifest).map(({ apiVersion }) => apiVersion);
        return { issues: [errorAt('/apiVersion', `Must be ${joinWords(served, 'or')}.`)] };
      }
      const schema = schemas.get(version) ?? withWarnings(version, siblings);
      schemas.set(version, schema);
      const document = version.submitted(manifest);
      // The server ignores a status, but only after it has read it strictly.
      const unknown = document.status === undefined ? admit(version.schema, manifest).unknown : [];
      return {
        input: { schema, document, base: old && admit(version.schema, version.submitted(old)).document },
        issues: unknown
          .filter((path) => path.startsWith('/status/'))
          .map((path) => errorAt(path, 'Unknown field.')),
      };
    },
  };
}
