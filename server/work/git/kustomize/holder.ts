import { posix } from 'node:path';
import { equal, isObject, type Json, type JsonObject } from '#core/json.ts';
import {
  childPointer,
  getAt,
  isIndex,
  isWithin,
  keysOf,
  parentPointer,
  toPointer,
  type Pointer,
} from '#core/pointer.ts';
import { joinWords } from '#core/validation/wording.ts';
import type { Schema } from '#core/schema/types.ts';
import type { OriginFolder } from '#providers/provider.ts';
import { applyStep, type Step } from '../edit/steps.ts';
import { editEmbedded, editYaml, lineOf } from '../edit/yaml.ts';
import type { Files } from '../files.ts';
import type { Edited, Holder } from '../holder.ts';
import { at, labelOf, Obstacle, type Spot } from '../obstacle.ts';
import { buildFolder, KUSTOMIZATION, namedBy, transformed, type Build, type Built } from './build.ts';
import { groupOf, textAt, type Layer } from './patches.ts';

const MOST_KUSTOMIZATIONS = 500;

type ManifestFolder = Pick<OriginFolder, 'path' | 'depth' | 'overrides' | 'substitutes'>;

/** Kustomize gives its namespace to every custom resource, and the server ignores it where the kind has none. */
export function isManifestOf(candidate: JsonObject, wanted: JsonObject): boolean {
  const [theirs, ours] = [candidate, wanted].map((each) => textAt(each, '/metadata/namespace'));
  return (
    candidate.kind === wanted.kind &&
    groupOf(candidate) === groupOf(wanted) &&
    textAt(candidate, '/metadata/name') === textAt(wanted, '/metadata/name') &&
    (theirs === undefined || ours === undefined || theirs === ours)
  );
}

async function build(files: Files, { path, depth, overrides }: ManifestFolder): Promise<Build> {
  const built = await buildFolder(files, path, depth);
  return overrides ? transformed(files, built, overrides) : built;
}

const within = ({ to }: Layer, path: Pointer): Pointer | undefined =>
  isWithin(path, to) ? path.slice(to.length) : undefined;

function holds(layer: Layer, path: Pointer): boolean {
  const inner = within(layer, path);
  return inner !== undefined && getAt(layer.value, inner) !== undefined;
}

async function spotIn(files: Files, layer: Layer, path: Pointer): Promise<Spot> {
  const { file = '', document, holder, from } = layer;
  const text = await files.read(file);
  const line =
    holder === undefined
      ? lineOf(text, document, from + (within(layer, path) ?? ''))
      : lineOf(text, 0, holder);
  return { path: file, line };
}

/** The ways to take a step, likeliest first. Each is a step in one layer's own terms. */
function waysOf({ layers, manifest }: Built, step: Step): [Layer, Step][] {
  const { path, value, inserts } = step;
  const parent = parentPointer(path);
  const inLayer = (layer: Layer, change: Partial<Step> = {}): [Layer, Step] => [
    layer,
    { ...step, path: layer.from + (within(layer, path) ?? ''), ...change },
  ];
  const topDown = layers.toReversed();
  const isInList = keysOf(path).some(
    (key, depth, keys) => isIndex(key) && Array.isArray(getAt(manifest, toPointer(keys.slice(0, depth)))),
  );
  const merges = isInList ? [] : topDown.filter(({ sort }) => sort === 'merge');
  if (inserts) {
    return topDown
      .filter((layer) => holds(layer, parent))
      .map((layer) => {
        // Later patches may have appended to the list.
        const list = getAt(layer.value, within(layer, parent) ?? '');
        const index = Math.min(Number(keysOf(path).at(-1)), Array.isArray(list) ? list.length : 0);
        return inLayer(layer, { path: childPointer(layer.from + within(layer, parent), index) });
      });
  }
  const setters = topDown.filter((layer) => holds(layer, path));
  if (value === undefined) {
    const removals = setters.map((layer) =>
      layer.to === path ? inLayer(layer, { path: parentPointer(layer.from) }) : inLayer(layer),
    );
    return [...removals, ...merges.map((layer) => inLayer(layer, { value: null }))];
  }
  // A new field goes into the overlay's own patch rather than into a base, which others may share.
  return [...new Set([...setters, ...merges, ...topDown.filter((layer) => holds(layer, parent))])].map(
    (layer) => inLayer(layer),
  );
}

async function taken(files: Files, layer: Layer, step: Step, spot: () => Promise<Spot>): Promise<Files> {
  const { file, document, holder } = layer;
  if (file === undefined)
    throw new Obstacle("It is set by a patch in the tool's own settings in the cluster, not by a file.");
  const text = await files.read(file);
  const edit = (): string =>
    holder === undefined ? editYaml(text, document, step) : editEmbedded(text, 0, holder, step);
  return files.with(file, at(await spot(), edit));
}

/** The outermost kustomizations that lead to any of these files. */
async function rootsAbove(files: Files, edited: string[]): Promise<string[]> {
  const all = [...files.paths].filter((path) => KUSTOMIZATION.test(path));
  if (all.length > MOST_KUSTOMIZATIONS)
    throw new Obstacle(
      `The repository has more than ${MOST_KUSTOMIZATIONS} kustomizations, too many to tell who shares the file.`,
    );
  const named = await Promise.all(all.map(async (file) => ({ file, parts: await namedBy(files, file) })));
  const reached = new Set(edited);
  for (const path of reached)
    for (const { file, parts } of named) if (parts.includes(path)) reached.add(file);
  return all.filter((file) => reached.has(file) && !named.some(({ parts }) => parts.includes(file)));
}

/** Every other object whose build differs: in this folder through a shared patch, and in the other overlays. */
async function othersChanged(
  before: Files,
  after: Files,
  folder: ManifestFolder,
  own: Built,
): Promise<Omit<Edited, 'files'>> {
  const edited = [...after.edits.keys()].filter((path) => after.edits.get(path) !== before.edits.get(path));
  const roots = (await rootsAbove(before, edited)).map((file) => posix.dirname(file));
  const { objects: built } = await buildFolder(before, folder.path, folder.depth);
  const same = (a: Built, b: Built): boolean =>
    equal(a.layers as unknown as Json, b.layers as unknown as Json);
  const isOwnRoot = (root: string): boolean =>
    folder.path === '.' || `${root}/`.startsWith(`${folder.path}/`);
  const self = built.find((each) =>
    same(each, { ...own, layers: own.layers.filter(({ file }) => file !== undefined) }),
  );
  const shared = new Set<string | undefined>();
  const others = [folder.path, ...roots.filter((root) => !isOwnRoot(root))].map(async (root) => {
    try {
      const [was, now] = await Promise.all([
        buildFolder(before, root, folder.depth),
        buildFolder(after, root, folder.depth),
      ]);
      const changed = was.objects.filter(
        (object, index) => object !== self && !equal(object.manifest, now.objects[index]?.manifest),
      );
      for (const { file } of changed.flatMap(({ layers }) => layers)) shared.add(file);
      return changed.map(
        ({ manifest }) => `${textAt(manifest, '/kind')} ${textAt(manifest, '/metadata/name')} in ${root}`,
      );
    } catch (error) {
      if (error instanceof Obstacle) return [`Perhaps ${root}, which uses the file and could not be built`];
      throw error;
    }
  });
  const alsoChanges = (await Promise.all(others)).flat();
  return { alsoChanges, sharedFiles: edited.filter((path) => shared.has(path)) };
}

function substituted(value: Json, path: Pointer = ''): Pointer[] {
  if (typeof value === 'string') return value.includes('${') ? [path] : [];
  if (!isObject(value) && !Array.isArray(value)) return [];
  return Object.entries(value).flatMap(([key, item]) => substituted(item, childPointer(path, key)));
}

/** The one object in a folder that is the resource. Undefined when all of the folder was read and none is. */
export async function manifestHolder(
  files: Files,
  folder: ManifestFolder,
  live: JsonObject,
): Promise<Holder | undefined> {
  const find = async (inFiles: Files): Promise<Built[]> =>
    (await build(inFiles, folder)).objects.filter(({ manifest }) => isManifestOf(manifest, live));
  const [own, ...twins] = await find(files);
  const baseOf = ({ layers: [base] }: Built): Layer => base as Layer;
  if (!own) {
    const [unread] = (await build(files, folder)).unread;
    if (unread)
      throw new Obstacle(`It is not in the files that could be read. ${unread.message}`, unread.spot);
    return undefined;
  }
  const spot = await spotIn(files, baseOf(own), '');
  if (twins.length > 0) {
    const places = joinWords([...new Set([own, ...twins].map((each) => baseOf(each).file ?? ''))], 'and', 4);
    throw new Obstacle(
      `${folder.path} yields it ${twins.length + 1} times, from ${places}, so its place is not certain.`,
      spot,
    );
  }

  async function take(current: Files, object: Built, step: Step, schema: Schema): Promise<[Files, Built]> {
    const expected = applyStep(object.manifest, step);
    for (const [layer, ownStep] of waysOf(object, step)) {
      const next = await taken(current, layer, ownStep, () => spotIn(current, layer, step.path));
      const [result] = await find(next);
      if (result?.doubts.length === 0 && equal(result.manifest, expected)) return [next, result];
    }
    const message = `No edit of one file gives exactly this change to ${labelOf(schema, step.path)}: a kustomization or several patches decide it.`;
    throw new Obstacle(message, await spotOf(step.path));
  }

  function spotOf(path: Pointer): Promise<Spot> {
    const setter = own?.layers.findLast((layer) => layer.file !== undefined && holds(layer, path));
    if (setter) return spotIn(files, setter, path);
    return path === '' ? Promise.resolve(spot) : spotOf(parentPointer(path));
  }

  return {
    spot,
    document: own.manifest,
    computed: folder.substitutes ? substituted(own.manifest) : [],
    spotOf,
    async edit(steps, schema) {
      const [doubt] = own.doubts;
      if (doubt) throw new Obstacle(doubt.message, doubt.spot ?? spot);
      if (folder.substitutes && steps.some(({ value }) => substituted(value ?? null).length > 0))
        throw new Obstacle('The new value holds "${", which Flux would take for a variable.', spot);
      let [current, object] = [files, own];
      for (const step of steps) [current, object] = await take(current, object, step, schema);
      return { files: current, ...(await othersChanged(files, current, folder, own)) };
    },
  };
}
