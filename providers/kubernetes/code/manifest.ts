import type { Issue } from '#core/issue.ts';
import { isObject, omit, type JsonObject } from '#core/json.ts';
import { childPointer, getAt, type Pointer } from '#core/pointer.ts';
import { documentOf } from '../manifest.ts';
import { overlays } from '../overlays/index.ts';
import { objectAt, textAt } from '../../kit/read.ts';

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

export const mayBeOfKind = (manifest: JsonObject, id: string): boolean =>
  id.includes('.') && id.slice(id.indexOf('.') + 1) === groupOf(manifest);

/** Whether a manifest is of the kind `<plural>.<group>`. A plural cannot be told from it, but starts as its kind does. */
export function isOfKind(manifest: JsonObject, id: string): boolean {
  const stem = textAt(manifest, '/kind')?.toLowerCase().slice(0, -1) ?? '';
  return id.startsWith(stem) && id.endsWith(`.${groupOf(manifest)}`);
}

export function kindOf(manifest: JsonObject): string {
  const singular = textAt(manifest, '/kind')?.toLowerCase() ?? '';
  const plural = singular.endsWith('s') ? `${singular}es` : `${singular.replace(/(?<![aeiou])y$/, 'ie')}s`;
  return `${plural}.${groupOf(manifest)}`;
}

export function sensitivePaths(manifest: JsonObject): Pointer[] {
  const notes = overlays.find(({ id }) => isOfKind(manifest, id))?.fields ?? {};
  return Object.keys(notes).filter(
    (path) => notes[path]?.['x-sensitive'] && getAt(manifest, path) !== undefined,
  );
}

export function toDocument(manifest: JsonObject): { document: JsonObject; notes: Issue[] } {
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
