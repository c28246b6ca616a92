import type { Notice } from '#core/api/resources.ts';
import type { JsonObject } from '#core/json.ts';
import { getAt, toPointer, type Pointer } from '#core/pointer.ts';
import { listAt, stringsAt, textAt } from './read.ts';

const marks = (map: string, keys: string[]): Pointer[] =>
  keys.map((key) => toPointer(['metadata', map, key]));

/** With these, a tool would take a copy for its own and prune it, or Crossplane would take it for the original. */
export const OWNERS_MARKS: Pointer[] = [
  ...marks('labels', [
    'app.kubernetes.io/instance',
    'app.kubernetes.io/managed-by',
    'argocd.argoproj.io/instance',
    'crossplane.io/composite',
    ...['kustomize', 'helm'].flatMap((part) => [
      `${part}.toolkit.fluxcd.io/name`,
      `${part}.toolkit.fluxcd.io/namespace`,
    ]),
  ]),
  ...marks('annotations', [
    'argocd.argoproj.io/tracking-id',
    'meta.helm.sh/release-name',
    'meta.helm.sh/release-namespace',
    'crossplane.io/external-name',
    ...['pending', 'succeeded', 'failed'].map((outcome) => `crossplane.io/external-create-${outcome}`),
  ]),
];

const managedBy = (tool: string, message: string): Notice => ({
  severity: 'warning',
  title: `Managed by ${tool}`,
  message,
});

/** The tools and controllers that may undo an edit, from the marks that they leave on an object. */
export function ownersOf(object: JsonObject): Notice[] {
  const labels = stringsAt(object, '/metadata/labels');
  const annotations = stringsAt(object, '/metadata/annotations');
  // Flux drives Helm, and a chart that Argo CD renders keeps Helm's label, so the outermost tool is named.
  const tool = argo(object, labels, annotations) ?? flux(labels) ?? helm(labels, annotations);
  return [tool, controller(object)].filter((notice) => notice !== undefined);
}

type Marks = Record<string, string>;

function argo(object: JsonObject, labels: Marks, annotations: Marks): Notice | undefined {
  const managers = listAt(object, '/metadata/managedFields').map((entry) => textAt(entry, '/manager'));
  // Older versions track by `app.kubernetes.io/instance`, which other tools set too.
  const wrote = managers.some((manager) => manager?.startsWith('argocd'));
  const application =
    annotations['argocd.argoproj.io/tracking-id']?.split(':')[0] ??
    labels['argocd.argoproj.io/instance'] ??
    (wrote ? labels['app.kubernetes.io/instance'] : undefined);
  if (application === undefined && !wrote) return undefined;
  const source = application ? `The application ${application}` : 'Argo CD';
  return managedBy(
    'Argo CD',
    `${source} may undo an edit at its next sync. Change it in Git to make it last.`,
  );
}

function flux(labels: Marks): Notice | undefined {
  const kustomization = labels['kustomize.toolkit.fluxcd.io/name'];
  const name = kustomization ?? labels['helm.toolkit.fluxcd.io/name'];
  if (name === undefined) return undefined;
  const source = `The ${kustomization ? 'Kustomization' : 'HelmRelease'} ${name}`;
  return managedBy(
    'Flux',
    `${source} may undo an edit when it next reconciles. Change it in Git to make it last.`,
  );
}

function helm(labels: Marks, annotations: Marks): Notice | undefined {
  const release = annotations['meta.helm.sh/release-name'];
  if (release === undefined && labels['app.kubernetes.io/managed-by'] !== 'Helm') return undefined;
  const source = release ? `the release ${release}` : 'its release';
  return managedBy(
    'Helm',
    `The next upgrade of ${source} may undo an edit. Change its values to make it last.`,
  );
}

function controller(object: JsonObject): Notice | undefined {
  const owner = listAt(object, '/metadata/ownerReferences').find(
    (entry) => getAt(entry, '/controller') === true,
  );
  if (!owner) return undefined;
  const name = `${textAt(owner, '/kind')} ${textAt(owner, '/name')}`;
  return managedBy(name, `The controller of ${name} owns this resource, and may undo an edit.`);
}
