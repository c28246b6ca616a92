// What `kustomize build` does to custom resources, as far as it decides where a value comes from.
import { posix } from 'node:path';
import { isObject, omit, type Json, type JsonObject } from '#core/json.ts';
import { getAt, setAt } from '#core/pointer.ts';
import { InputError } from '../../code/tree.ts';
import { readDocuments } from '../edit/yaml.ts';
import { pathIn, type Files } from '../files.ts';
import { Obstacle } from '../obstacle.ts';
import { groupOf, isTarget, listAt, merged, operated, textAt, type Layer, type Writing } from './patches.ts';

export const KUSTOMIZATION = /(?:^|\/)(?:kustomization\.ya?ml|Kustomization)$/;
const MANIFEST = /\.(?:ya?ml|json)$/;
const MOST_FILES = 500;
/** They can rewrite any field, by rules that are not followed here. */
const OPAQUE = ['transformers', 'vars', 'openapi'];

export interface Built {
  manifest: JsonObject;
  /** Every name that it has had. */
  names: string[];
  /** The base first. */
  layers: Layer[];
  /** What may change it in ways that are not worked out. */
  doubts: Obstacle[];
}

export interface Build {
  objects: Built[];
  /** What could not be read, and so may hold further objects. */
  unread: Obstacle[];
}

const kustomizationIn = (files: Files, folder: string): string | undefined =>
  files.under(folder, 'direct').find((path) => KUSTOMIZATION.test(path));

function parse(text: string, path: string): Json[] {
  try {
    return readDocuments(text);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const cause = text.includes('{{') ? 'it is a template, so its values are computed.' : error.message;
    throw new Obstacle(`${path} cannot be read: ${cause}`, { path, line: error.line });
  }
}

function documentsIn(files: Files, path: string): Promise<Json[]> {
  return files.derive(`documents ${path}`, async () => {
    if (!files.paths.has(path)) throw new Obstacle(`${path} is not in the repository.`);
    return parse(await files.read(path), path);
  });
}

function objectsIn(document: Json, writing: Writing, from = ''): Built[] {
  if (!isObject(document)) return [];
  if (textAt(document, '/kind')?.endsWith('List') && Array.isArray(document.items))
    return document.items.flatMap((item, index) => objectsIn(item, writing, `${from}/items/${index}`));
  const name = textAt(document, '/metadata/name');
  if (name === undefined) return [];
  const doubts = document.sops ? [new Obstacle(`${writing.file} is encrypted with SOPS.`)] : [];
  const base: Layer = { ...writing, sort: 'base', from, to: '', value: document };
  return [{ manifest: document, names: [name], layers: [base], doubts }];
}

const together = (builds: Build[]): Build => ({
  objects: builds.flatMap(({ objects }) => objects),
  unread: builds.flatMap(({ unread }) => unread),
});

async function buildFile(files: Files, file: string): Promise<Build> {
  try {
    const documents = await documentsIn(files, file);
    return {
      objects: documents.flatMap((each, document) => objectsIn(each, { file, document })),
      unread: [],
    };
  } catch (error) {
    if (!(error instanceof Obstacle)) throw error;
    return { objects: [], unread: [error] };
  }
}

const doubting = (object: Built, doubt: Obstacle): Built => ({
  ...object,
  doubts: [...object.doubts, doubt],
});

function patched(object: Built, patch: Json, writing: Writing, doubt: Obstacle): Built[] {
  if (isObject(patch)) {
    const metadata = omit(isObject(patch.metadata) ? patch.metadata : {}, ['name', 'namespace']);
    const value = { ...omit(patch, ['apiVersion', 'kind']), metadata };
    const manifest = merged(object.manifest, value);
    const layer: Layer = { ...writing, sort: 'merge', from: '', to: '', value };
    return isObject(manifest) ? [{ ...object, manifest, layers: [...object.layers, layer] }] : [];
  }
  return [
    listAt(patch, '').reduce((soFar: Built, operation, index) => {
      if (textAt(operation, '/op') === 'test') return soFar;
      const done = operated(soFar.manifest, operation);
      if (!done) return doubting(soFar, doubt);
      const layer: Layer = {
        ...writing,
        sort: 'operation',
        from: `/${index}/value`,
        to: done.to,
        value: done.value,
      };
      return { ...soFar, manifest: done.result, layers: [...soFar.layers, layer] };
    }, object),
  ];
}

/** `file` is the kustomization's, and absent when the cluster holds it. */
async function withPatches(
  files: Files,
  objects: Built[],
  kustomization: Json,
  file?: string,
): Promise<Built[]> {
  let result = objects;
  for (const field of ['patchesStrategicMerge', 'patches', 'patchesJson6902']) {
    for (const [index, entry] of listAt(kustomization, `/${field}`).entries()) {
      const isInline =
        typeof entry === 'string' ? entry.includes('\n') : textAt(entry, '/patch') !== undefined;
      const text =
        typeof entry === 'string' ? entry : (textAt(entry, '/patch') ?? textAt(entry, '/path') ?? '');
      const path = isInline ? file : pathIn(posix.dirname(file ?? '.'), text);
      const holder = isInline ? `/${field}/${index}${typeof entry === 'string' ? '' : '/patch'}` : undefined;
      const patches = isInline
        ? parse(text, path ?? 'A patch in the cluster')
        : await documentsIn(files, path ?? '');
      const doubt = new Obstacle(
        `A patch in ${path ?? 'the cluster'} may change it in a way that is not worked out here.`,
        path === undefined ? undefined : { path },
      );
      for (const [document, patch] of patches.entries()) {
        const target = getAt(entry, '/target');
        result = result.flatMap((object) => {
          const { manifest, names } = object;
          const applies = target ? isTarget(target, manifest, names) : isNamedBy(patch, object);
          if (applies === undefined) return [doubting(object, doubt)];
          return applies ? patched(object, patch, { file: path, document, holder }, doubt) : [object];
        });
      }
    }
  }
  return result;
}

function isNamedBy(patch: Json, { manifest, names }: Built): boolean {
  const [wanted, actual] = [patch, manifest].map((each) => textAt(each, '/metadata/namespace'));
  return (
    textAt(patch, '/kind') === manifest.kind &&
    groupOf(patch) === groupOf(manifest) &&
    names.includes(textAt(patch, '/metadata/name') ?? '') &&
    (wanted ?? actual) === (actual ?? wanted)
  );
}

function withMetadata(object: Built, kustomization: Json): Built {
  const [prefix = '', suffix = '', namespace] = ['/namePrefix', '/nameSuffix', '/namespace'].map((path) =>
    textAt(kustomization, path),
  );
  const name = prefix + textAt(object.manifest, '/metadata/name') + suffix;
  const labels = [
    getAt(kustomization, '/commonLabels'),
    ...listAt(kustomization, '/labels').map((each) => getAt(each, '/pairs')),
  ];
  const additions = [
    { name, ...(namespace && { namespace }) },
    ...labels.filter(isObject).map((pairs) => ({ labels: pairs })),
    ...[getAt(kustomization, '/commonAnnotations')].filter(isObject).map((annotations) => ({ annotations })),
  ];
  const metadata = additions.reduce<Json | undefined>(merged, object.manifest.metadata);
  return {
    ...object,
    manifest: setAt(object.manifest, '/metadata', metadata),
    names: [...object.names, name],
  };
}

function withDoubts(object: Built, kustomization: Json, file?: string): Built {
  const mayBeReplaced = listAt(kustomization, '/replacements').some(
    (replacement) =>
      textAt(replacement, '/path') !== undefined ||
      listAt(replacement, '/targets').some(
        (target) => isTarget(getAt(target, '/select') ?? {}, object.manifest, object.names) !== false,
      ),
  );
  const field = mayBeReplaced ? 'replacements' : OPAQUE.find((name) => getAt(kustomization, `/${name}`));
  if (field === undefined || file === undefined) return object;
  return doubting(
    object,
    new Obstacle(`${file} has ${field}, which can compute its values.`, { path: file }),
  );
}

/** Does to the objects what a kustomization says, apart from gathering them. */
export async function transformed(
  files: Files,
  build: Build,
  kustomization: Json,
  file?: string,
): Promise<Build> {
  const objects = await withPatches(files, build.objects, kustomization, file);
  return {
    ...build,
    objects: objects.map((each) => withDoubts(withMetadata(each, kustomization), kustomization, file)),
  };
}

/** `given` is what a component is applied to. */
async function buildKustomization(
  files: Files,
  file: string,
  above: string[],
  given: Build[] = [],
): Promise<Build> {
  if (above.includes(file)) throw new Obstacle(`${file} includes itself.`, { path: file });
  const [kustomization = null] = await documentsIn(files, file);
  const named = (field: string): string[] =>
    listAt(kustomization, field).filter((each) => typeof each === 'string');
  const elsewhere = (what: string): Build => ({
    objects: [],
    unread: [new Obstacle(`${file} takes objects from ${what}.`, { path: file })],
  });
  const parts = [...named('/resources'), ...named('/bases')].map(async (name) => {
    const path = pathIn(posix.dirname(file), name);
    if (files.paths.has(path)) return buildFile(files, path);
    const inner = kustomizationIn(files, path);
    return inner ? buildKustomization(files, inner, [...above, file]) : elsewhere('outside this repository');
  });
  const charts = getAt(kustomization, '/helmCharts')
    ? [elsewhere('a Helm chart, whose templates compute them')]
    : [];
  let build = together([...given, ...(await Promise.all(parts)), ...charts]);
  for (const name of named('/components')) {
    const component = kustomizationIn(files, pathIn(posix.dirname(file), name));
    if (!component)
      throw new Obstacle(`${file} has a component from outside this repository.`, { path: file });
    build = await buildKustomization(files, component, [...above, file], [build]);
  }
  return transformed(files, build, kustomization, file);
}

/** The objects that a folder yields: by its kustomization if it has one, and otherwise from its plain files. */
export function buildFolder(files: Files, folder: string, depth: 'direct' | 'deep'): Promise<Build> {
  return files.derive(`build ${depth} ${folder}`, async () => {
    const own = kustomizationIn(files, folder);
    if (own) return buildKustomization(files, own, []);
    if (files.paths.has(folder)) return buildFile(files, folder);
    const paths = files.under(folder, depth);
    const chart = paths.find((path) => path === pathIn(folder, 'Chart.yaml'));
    if (chart) {
      const values = pathIn(folder, 'values.yaml');
      const message = `It is rendered from the Helm chart in ${folder}, whose templates compute it. Change the chart's values.`;
      throw new Obstacle(message, { path: files.paths.has(values) ? values : chart });
    }
    const kustomizations = paths.filter((path) => KUSTOMIZATION.test(path));
    const isKustomized = (path: string): boolean =>
      kustomizations.some((other) => path.startsWith(`${posix.dirname(other)}/`));
    const loose = paths.filter((path) => MANIFEST.test(path) && !isKustomized(path));
    if (loose.length + kustomizations.length > MOST_FILES)
      throw new Obstacle(`${folder} holds more than ${MOST_FILES} manifests. Name a narrower path.`);
    const roots = await outermost(files, kustomizations);
    return together(
      await Promise.all([
        ...loose.map((path) => buildFile(files, path)),
        ...roots.map((path) => buildKustomization(files, path, [])),
      ]),
    );
  });
}

/** The files and the other kustomizations that one names. One that cannot be read names none. */
export async function namedBy(files: Files, file: string): Promise<string[]> {
  const [kustomization] = await documentsIn(files, file).catch((error: unknown) => {
    if (error instanceof Obstacle) return [];
    throw error;
  });
  return ['resources', 'bases', 'components', 'patches', 'patchesStrategicMerge', 'patchesJson6902']
    .flatMap((field) => listAt(kustomization, `/${field}`))
    .flatMap((entry) => (typeof entry === 'string' ? entry : (textAt(entry, '/path') ?? [])))
    .map((name) => pathIn(posix.dirname(file), name))
    .map((path) => (files.paths.has(path) ? path : (kustomizationIn(files, path) ?? path)));
}

/** Those of the kustomizations that none of the others includes. */
async function outermost(files: Files, kustomizations: string[]): Promise<string[]> {
  const included = new Set((await Promise.all(kustomizations.map((file) => namedBy(files, file)))).flat());
  return kustomizations.filter((file) => !included.has(file));
}
