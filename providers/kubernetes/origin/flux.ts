import type { Json, JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import type { Origin, OriginFolder } from '../../provider.ts';
import { groupOf } from '../code/manifest.ts';
import { listAt, objectAt, stringsAt, textAt } from '../../kit/read.ts';
import { Unreadable, type Lookup } from './lookup.ts';

const TYPES = {
  Kustomization: 'kustomize.toolkit.fluxcd.io/v1/kustomizations',
  GitRepository: 'source.toolkit.fluxcd.io/v1/gitrepositories',
  HelmRelease: 'helm.toolkit.fluxcd.io/v2/helmreleases',
};

async function read(
  lookup: Lookup,
  kind: keyof typeof TYPES,
  namespace = 'flux-system',
  name = '',
): Promise<Json> {
  const found = await lookup.get(TYPES[kind], namespace, name);
  if (found === undefined) throw new Unreadable(`The ${kind} ${namespace}/${name} is not in this cluster.`);
  return found;
}

function markOn(object: Json, controller: 'kustomize' | 'helm'): [namespace?: string, name?: string] {
  const labels = stringsAt(object, '/metadata/labels');
  return [
    labels[`${controller}.toolkit.fluxcd.io/namespace`],
    labels[`${controller}.toolkit.fluxcd.io/name`],
  ];
}

/** Later ones win over earlier ones, and all over `branch`. */
function refOf(repository: Json): Pick<OriginFolder, 'branch' | 'obstacle'> {
  const ref = stringsAt(repository, '/spec/ref');
  const pin = ['tag', 'semver', 'name', 'commit'].findLast((field) => ref[field]);
  if (pin === undefined) return { branch: ref.branch ?? 'master' };
  if (pin === 'name' && ref.name?.startsWith('refs/heads/'))
    return { branch: ref.name.slice('refs/heads/'.length) };
  return {
    obstacle: `Its GitRepository is pinned to the ${pin} ${ref[pin]}, and only a branch takes a pull request.`,
  };
}

async function folderOf(lookup: Lookup, object: JsonObject): Promise<OriginFolder> {
  const [namespace, name] = markOn(object, 'kustomize');
  const kustomization = await read(lookup, 'Kustomization', namespace, name);
  const inventory = listAt(kustomization, '/status/inventory/entries').map((entry) => textAt(entry, '/id'));
  const [ownNamespace = '', ownName, kind] = ['/metadata/namespace', '/metadata/name', '/kind'].map((path) =>
    textAt(object, path),
  );
  if (inventory.length > 0 && !inventory.includes([ownNamespace, ownName, groupOf(object), kind].join('_')))
    throw new Unreadable(`The Kustomization ${name} does not list it in its inventory.`);

  const spec = objectAt(kustomization, '/spec');
  const source = stringsAt(spec, '/sourceRef');
  if (source.kind !== 'GitRepository')
    throw new Unreadable(
      `The Kustomization ${name} takes it from the ${source.kind} ${source.name}, which has no branch.`,
    );
  const repository = await read(lookup, 'GitRepository', source.namespace ?? namespace, source.name);
  const { patches = [], namePrefix = '', nameSuffix = '', targetNamespace = '' } = spec;
  return {
    url: textAt(repository, '/spec/url') ?? '',
    path: textAt(spec, '/path') ?? '.',
    depth: 'deep',
    overrides: {
      patches,
      namePrefix,
      nameSuffix,
      namespace: targetNamespace,
      commonLabels: objectAt(spec, '/commonMetadata/labels'),
      commonAnnotations: objectAt(spec, '/commonMetadata/annotations'),
    },
    substitutes: getAt(spec, '/postBuild') !== undefined,
    ...(listAt(spec, '/components').length > 0 && {
      obstacle: `The Kustomization ${name} computes it with components that it adds.`,
    }),
    ...refOf(repository),
  };
}

export async function fluxOrigin(lookup: Lookup, object: JsonObject): Promise<Origin> {
  const [namespace, release] = markOn(object, 'helm');
  if (release === undefined || markOn(object, 'kustomize')[1] !== undefined)
    return { folders: [await folderOf(lookup, object)] };

  const obstacle = `The templates of a Helm chart compute it. Change the values of the HelmRelease ${release}.`;
  try {
    const manifest = objectAt(await read(lookup, 'HelmRelease', namespace, release), '');
    const isFromGit = markOn(manifest, 'kustomize')[1] !== undefined;
    return { folders: isFromGit ? [await folderOf(lookup, manifest)] : [], manifest, obstacle };
  } catch (error) {
    throw error instanceof Unreadable ? new Unreadable(`${obstacle} ${error.message}`) : error;
  }
}
