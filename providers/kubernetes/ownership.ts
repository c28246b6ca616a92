import type { Notice, Owner } from '#core/api/resources.ts';
import type { JsonObject } from '#core/json.ts';
import { getAt, toPointer, type Pointer } from '#core/pointer.ts';
import { listAt, stringsAt, textAt } from '../kit/read.ts';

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

/** A tool that has a say in an edit, and what it does to one. */
export interface Claim {
  owner: Owner;
  notice: Notice;
}

const managedBy = (owner: Owner, message: string, who = owner.tool): Claim => ({
  owner,
  notice: { severity: 'warning', title: `Managed by ${who}`, message },
});

/** The tools and controllers that have a say in an edit, from the marks on an object. Their own settings are not read. */
export function ownersOf(object: JsonObject): Claim[] {
  const labels = stringsAt(object, '/metadata/labels');
  const annotations = stringsAt(object, '/metadata/annotations');
  // Flux drives Helm, and a chart that Argo CD renders keeps Helm's label, so the outermost tool is named.
  const tool = argo(object, labels, annotations) ?? flux(labels, annotations) ?? helm(labels, annotations);
  return [tool, controller(object)].filter((claim) => claim !== undefined);
}

type Marks = Record<string, string>;

/** The application in `APP:GROUP/KIND:NAMESPACE/NAME`. Argo CD ignores an id that was copied from another object. */
function trackedBy(object: JsonObject, id: string | undefined): string | undefined {
  const [, application, group, kind, namespace, name] =
    /^([^:]+):([^:/]*)\/([^:]+):([^/]*)\/(.+)$/.exec(id ?? '') ?? [];
  const isThis =
    textAt(object, '/apiVersion')?.split('/')[0] === group &&
    object.kind === kind &&
    textAt(object, '/metadata/name') === name &&
    (textAt(object, '/metadata/namespace') ?? namespace) === namespace;
  return isThis ? application : undefined;
}

function argo(object: JsonObject, labels: Marks, annotations: Marks): Claim | undefined {
  const id = annotations['argocd.argoproj.io/tracking-id'];
  const managers = listAt(object, '/metadata/managedFields').map((entry) => textAt(entry, '/manager'));
  // Older versions track by `app.kubernetes.io/instance`, which other tools set too.
  const wrote = managers.some((manager) => manager?.startsWith('argocd'));
  const labelled =
    labels['argocd.argoproj.io/instance'] ?? (wrote ? labels['app.kubernetes.io/instance'] : undefined);
  const application = id === undefined ? labelled : trackedBy(object, id);
  if (application === undefined) return undefined;
  return managedBy(
    { tool: 'Argo CD', name: application },
    `The application ${application} puts back the values that Git declares, unless its syncs are set to ignore them: ` +
      'within seconds if it self-heals, otherwise at its next sync. Change them in Git to make an edit last.',
  );
}

/** The annotation with which an object tells a Kustomization to leave it as it is. */
function fluxExemption(annotations: Marks): string | undefined {
  const exempting = { reconcile: ['disabled'], ssa: ['ignore', 'ifnotpresent'] };
  for (const [name, values] of Object.entries(exempting)) {
    const key = `kustomize.toolkit.fluxcd.io/${name}`;
    if (values.includes(annotations[key]?.toLowerCase() ?? '')) return `${key}: ${annotations[key]}`;
  }
  return undefined;
}

function flux(labels: Marks, annotations: Marks): Claim | undefined {
  const kustomization = labels['kustomize.toolkit.fluxcd.io/name'];
  const release = labels['helm.toolkit.fluxcd.io/name'];
  const exemption = fluxExemption(annotations);
  if (kustomization !== undefined && exemption === undefined) {
    return managedBy(
      { tool: 'Flux', name: kustomization },
      `The Kustomization ${kustomization} puts back the fields that Git declares at each interval, unless it is ` +
        'suspended or ignores them. A field that Git does not declare should stay. Change it in Git to make an edit last.',
    );
  }
  if (release !== undefined) {
    return managedBy(
      { tool: 'Flux', name: release },
      `An upgrade of the HelmRelease ${release} may overwrite an edit to a field that its chart sets. Between upgrades ` +
        'an edit is undone only if drift detection is enabled. Change its values to make an edit last.',
    );
  }
  if (kustomization === undefined) return undefined;
  const notice: Notice = {
    severity: 'info',
    title: 'Exempt from Flux',
    message: `The Kustomization ${kustomization} does not undo edits while this is annotated "${exemption}". Git will not have them.`,
  };
  return { owner: { tool: 'Flux', name: kustomization }, notice };
}

function helm(labels: Marks, annotations: Marks): Claim | undefined {
  const release = annotations['meta.helm.sh/release-name'];
  if (release === undefined && labels['app.kubernetes.io/managed-by'] !== 'Helm') return undefined;
  const source = release ? `the release ${release}` : 'its release';
  return managedBy(
    { tool: 'Helm', name: release },
    `Helm leaves an edit alone until ${source} is upgraded. If Helm 4 installed it, an edit to a field that the chart ` +
      'sets is likely to make that upgrade fail. With client-side apply, the edit stays unless the chart changes that ' +
      "field or list. Change the release's values to avoid both.",
  );
}

function controller(object: JsonObject): Claim | undefined {
  const owner = listAt(object, '/metadata/ownerReferences').find(
    (entry) => getAt(entry, '/controller') === true,
  );
  if (!owner) return undefined;
  const [tool = 'A controller', name] = [textAt(owner, '/kind'), textAt(owner, '/name')];
  const who = `${tool} ${name}`;
  return managedBy({ tool, name }, `The controller of ${who} owns this resource, and may undo an edit.`, who);
}
