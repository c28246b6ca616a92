import type { Issue } from '#core/issue.ts';
import { isObject, omit, type JsonObject } from '#core/json.ts';
import { childPointer } from '#core/pointer.ts';
import { documentOf } from '../manifest.ts';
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
