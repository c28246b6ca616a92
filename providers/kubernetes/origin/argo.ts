import type { Json, JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import type { Origin, OriginFolder } from '../../provider.ts';
import { groupOf } from '../code/manifest.ts';
import { listAt, objectAt, textAt } from '../../kit/read.ts';
import { Unreadable, type Lookup } from './lookup.ts';

const APPLICATIONS = 'argoproj.io/v1alpha1/applications';

/** An Application that has not synced yet lists nothing, which rules nothing out. */
function mayHold(application: Json, object: JsonObject): boolean {
  const resources = listAt(application, '/status/resources');
  const namespace = textAt(object, '/metadata/namespace');
  const isThis = (entry: Json): boolean =>
    textAt(entry, '/group') === groupOf(object) &&
    textAt(entry, '/kind') === object.kind &&
    textAt(entry, '/name') === textAt(object, '/metadata/name') &&
    (namespace === undefined || textAt(entry, '/namespace') === namespace);
  return resources.length === 0 || resources.some(isThis);
}

function branchOf(source: Json): string | undefined {
  const revision = textAt(source, '/targetRevision');
  return revision === 'HEAD' ? undefined : revision?.replace(/^refs\/heads\//, '');
}

/** A chart's values may lie in another source, which a file names as `$ref/path`. */
function helmFolder(source: Json, sources: Json[]): OriginFolder {
  const values = listAt(source, '/helm/valueFiles').findLast((file) => typeof file === 'string');
  const [, ref, inRef] = /^\$([^/]+)\/(.+)$/.exec(values ?? '') ?? [];
  const home = sources.find((other) => ref !== undefined && textAt(other, '/ref') === ref) ?? source;
  const folder = textAt(source, '/path');
  const where =
    values === undefined ? "the chart's values" : `its values, such as those in ${inRef ?? values}`;
  return {
    url: textAt(home, '/repoURL') ?? '',
    branch: branchOf(home),
    path: inRef ?? (folder === undefined ? '.' : `${folder}/${values ?? 'values.yaml'}`),
    depth: 'direct',
    obstacle: `It is rendered from the Helm chart ${textAt(source, '/chart') ?? `in ${folder}`}, whose templates compute it. Change ${where}.`,
  };
}

function folderOf(source: Json, sources: Json[]): OriginFolder[] {
  if (getAt(source, '/chart') ?? getAt(source, '/helm')) return [helmFolder(source, sources)];
  const path = textAt(source, '/path');
  // It only lends its files to another source.
  if (path === undefined && textAt(source, '/ref') !== undefined) return [];
  const overrides = objectAt(source, '/kustomize');
  const computer = getAt(source, '/plugin')
    ? 'a plugin'
    : overrides.components
      ? 'components that it adds'
      : undefined;
  return [
    {
      url: textAt(source, '/repoURL') ?? '',
      branch: branchOf(source),
      path: path ?? '.',
      depth: getAt(source, '/directory/recurse') === true ? 'deep' : 'direct',
      overrides,
      obstacle: computer && `The Application computes it with ${computer}.`,
    },
  ];
}

/** `id` is `namespace_name` for an Application outside Argo CD's own namespace. */
export async function argoOrigin(lookup: Lookup, id: string, object: JsonObject): Promise<Origin> {
  const [name = '', namespace] = id.split('_').toReversed();
  const named = (await lookup.named(APPLICATIONS, name)).filter(
    (each) => namespace === undefined || textAt(each, '/metadata/namespace') === namespace,
  );
  const [application, twin] = named.filter((each) => mayHold(each, object));
  if (named.length === 0)
    throw new Unreadable(`The Application ${id} is not in this cluster. Argo CD may run in another.`);
  if (!application) throw new Unreadable(`The Application ${id} does not list it among its resources.`);
  if (twin) throw new Unreadable(`Several Applications are named ${name}, and could each own it.`);

  const several = listAt(application, '/spec/sources');
  const dry = getAt(application, '/spec/sourceHydrator/drySource');
  const sources = dry ? [dry] : several.length > 0 ? several : [objectAt(application, '/spec/source')];
  return { folders: sources.flatMap((source) => folderOf(source, sources)) };
}
