import type { Issue } from '#core/issue.ts';
import { equal, isObject, omit, own, unionOfKeys, type Json, type JsonObject } from '#core/json.ts';
import { childPointer } from '#core/pointer.ts';
import { apiVersionOf, type ResourceType } from './client/discovery.ts';
import { objectAt, textAt } from '../kit/read.ts';

const EDITABLE_METADATA = ['name', 'namespace', 'labels', 'annotations'];

/** Each repeats a whole manifest, scripts included: kubectl's, kapp's and Rancher Fleet's. */
const MANIFEST_COPIES = [
  'kubectl.kubernetes.io/last-applied-configuration',
  'kapp.k14s.io/original',
  'kapp.k14s.io/original-diff',
  'objectset.rio.cattle.io/applied',
];

/** An object without its status and without the metadata that the server and controllers own. */
export function documentOf(object: JsonObject, type: ResourceType): JsonObject {
  const { name = '', namespace, labels } = objectAt(object, '/metadata');
  const annotations = omit(objectAt(object, '/metadata/annotations'), MANIFEST_COPIES);
  return {
    apiVersion: apiVersionOf(type),
    kind: type.kind,
    metadata: {
      name,
      ...(namespace !== undefined && { namespace }),
      ...(labels !== undefined && { labels }),
      ...(Object.keys(annotations).length > 0 && { annotations }),
    },
    ...omit(object, ['apiVersion', 'kind', 'metadata', 'status']),
  };
}

/** The RFC 7386 patch from one document to another. */
export function patchBetween(before: JsonObject, after: JsonObject): JsonObject {
  return mergePatch(withMaps(before), withMaps(after));
}

/** With both maps present a patch removes keys one by one, and so spares the annotations that are not shown. */
function withMaps(document: JsonObject): JsonObject {
  const labels = objectAt(document, '/metadata/labels');
  const annotations = objectAt(document, '/metadata/annotations');
  return { ...document, metadata: { labels, annotations } };
}

function mergePatch(before: JsonObject, after: JsonObject): JsonObject {
  const entries = unionOfKeys(after, before).flatMap((key): [string, Json][] => {
    const [was, now] = [own(before, key) ?? null, own(after, key) ?? null];
    if (equal(was, now)) return [];
    return [[key, isObject(was) && isObject(now) ? mergePatch(was, now) : now]];
  });
  return Object.fromEntries(entries);
}

/** What a document may not say, whatever its schema allows. `name` is that of the resource being changed. */
export function envelopeIssues(
  document: JsonObject,
  type: ResourceType,
  place: { namespace?: string; name?: string },
): Issue[] {
  const issues: Issue[] = [];
  const refuse = (path: string, message: string): number => issues.push({ path, message, severity: 'error' });
  const expect = (path: string, expected: string | undefined, message: string): void => {
    const given = textAt(document, path);
    if (given !== undefined && given !== expected) refuse(path, message);
  };

  expect('/apiVersion', apiVersionOf(type), `This kind is edited as ${apiVersionOf(type)}.`);
  expect('/kind', type.kind, `The kind must be ${type.kind}.`);
  const elsewhere = place.namespace
    ? `The namespace must be ${place.namespace}.`
    : 'This kind has no namespace.';
  expect('/metadata/namespace', place.namespace, elsewhere);
  if (place.name) expect('/metadata/name', place.name, 'A resource cannot be renamed. Duplicate it instead.');

  const notOurs = 'The cluster or another tool keeps this. Remove it.';
  if (Object.hasOwn(document, 'status')) refuse('/status', notOurs);
  for (const key of Object.keys(omit(objectAt(document, '/metadata'), EDITABLE_METADATA))) {
    refuse(childPointer('/metadata', key), notOurs);
  }
  const annotations = objectAt(document, '/metadata/annotations');
  for (const key of MANIFEST_COPIES.filter((copy) => Object.hasOwn(annotations, copy))) {
    refuse(childPointer('/metadata/annotations', key), notOurs);
  }
  return issues;
}
