import type { Issue } from '#core/issue.ts';
import { isObject, omit, type JsonObject } from '#core/json.ts';
import { childPointer, getAt, type Pointer } from '#core/pointer.ts';
import { documentOf } from '../manifest.ts';
import { overlays } from '../overlays/index.ts';
import { objectAt, textAt } from '../read.ts';

const STAMPED_BY_SERVER = [
  'uid',
  'resourceVersion',
  'generation',
  'creationTimestamp',
  'managedFields',
  'selfLink',
];

/** The API group of a manifest; empty for the core group. */
export const groupOf = (manifest: JsonObject): string =>
  textAt(manifest, '/apiVersion')?.split('/').at(-2) ?? '';

/** Whether a manifest is of the kind `<plural>.<group>`. A plural cannot be told from it, but starts as its kind does. */
export function isManifestOf(manifest: JsonObject, id: string): boolean {
  const stem = textAt(manifest, '/kind')?.toLowerCase().slice(0, -1) ?? '';
  return id.startsWith(stem) && id.endsWith(`.${groupOf(manifest)}`);
}

/** The sensitive fields that a manifest sets, as far as they are known without its CRD. */
export function sensitiveIn(manifest: JsonObject): Pointer[] {
  const notes = overlays.find(({ id }) => isManifestOf(manifest, id))?.fields ?? {};
  return Object.keys(notes).filter(
    (path) => notes[path]?.['x-sensitive'] && getAt(manifest, path) !== undefined,
  );
}

/** A manifest from a file as a document, with a note for each piece of metadata that a person may have written. */
export function portable(manifest: JsonObject): { document: JsonObject; notes: Issue[] } {
  const { metadata } = documentOf(manifest, {
    group: '',
    version: '',
    plural: '',
    kind: '',
    namespaced: false,
  });
  const kept = isObject(metadata) ? metadata : {};
  const dropped = omit(objectAt(manifest, '/metadata'), [
    ...Object.keys(kept),
    'annotations',
    ...STAMPED_BY_SERVER,
  ]);
  return {
    document: { ...omit(manifest, ['status']), metadata: kept },
    notes: Object.keys(dropped).map((key) => ({
      path: childPointer('/metadata', key),
      message:
        'Left out: of the metadata, only the name, namespace, labels and annotations are carried over.',
      severity: 'warning',
    })),
  };
}
