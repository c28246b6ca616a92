// Which of a cluster's groups a change of the cluster reaches.
import type { NodeList } from '#core/api/resources.ts';
import { same } from '#core/diff.ts';
import { counted } from '#core/form/words.ts';
import type { Issue } from '#core/issue.ts';
import { isObject, unionOfKeys, type Json, type JsonObject } from '#core/json.ts';
import { groupBy } from '#core/machines/collections.ts';
import { listed } from '#core/machines/constraints.ts';
import { childValue, getAt, isWithin, keysOf, overlaps, parentPointer, type Pointer } from '#core/pointer.ts';
import { childNode, nodeAt, nodesAlong, rootNode, type SchemaNode } from '#core/schema-node.ts';
import { ProviderError } from '../../kit/errors.ts';
import type { Kind, Prepared } from '../../provider.ts';
import type { Flavour } from './flavour.ts';

export interface Heir {
  name: string;
  document: JsonObject;
  /** Their names. Undefined where they cannot be read. */
  nodes: string[] | undefined;
}

/** However many there are. */
const all = (words: string[]): string => listed(words, 'and', Infinity);

interface Change {
  before: JsonObject;
  after: JsonObject;
}

/** Undefined where Spot does not list them. The review then says so, and the write can still go ahead. */
export async function groupsOf(groups: Kind, cluster: string): Promise<Heir[] | undefined> {
  try {
    const heirs = (await groups.list(cluster)).map(async (group): Promise<Heir> => {
      const found = await groups.nodes?.(group);
      const nodes = found?.unavailable === undefined ? found?.items.map(({ name }) => name) : undefined;
      return { name: group.name, document: group.document, nodes };
    });
    return await Promise.all(heirs);
  } catch (error) {
    if (error instanceof ProviderError) return undefined;
    throw error;
  }
}

/** A block inherits field by field, and a list or a map whole. */
function changedSettings(node: SchemaNode, before: Json | undefined, after: Json | undefined): SchemaNode[] {
  if (same(node, before ?? undefined, after ?? undefined)) return [];
  if (!node.schema?.properties) return [node];
  return unionOfKeys(isObject(after) ? after : {}, isObject(before) ? before : {}).flatMap((key) =>
    changedSettings(childNode(node, key), childValue(before, key), childValue(after, key)),
  );
}

/** These bound every group, even one that lists types of its own. */
const CEILINGS = ['whitelist', 'blacklist', 'filters'].map((key) => `/compute/instanceTypes/${key}`);
/** Settings that every node is started with, whether or not a group has a field for them. */
const NODE_SETTINGS = ['/compute', '/strategy', '/virtualNodeGroupTemplate'];

/** The field by which a group can override a setting of its cluster. */
function overridingField({ schema, inherits }: Flavour, setting: Pointer): Pointer | undefined {
  if (CEILINGS.some((ceiling) => isWithin(setting, ceiling))) return undefined;
  return Object.entries(inherits)
    .filter(([, source]) => isWithin(setting, source))
    .map(([field, source]) => field + setting.slice(source.length))
    .find((field) => nodeAt(schema, field).schema);
}

/** It sets the field, or the other side of an either/or pair that the field is in. */
function overrides({ schema }: Flavour, { document }: Heir, field: Pointer): boolean {
  const keys = keysOf(field);
  const rivals = nodesAlong(schema, field).flatMap((node, depth) =>
    (node.schema?.['x-ui']?.choices ?? [])
      .filter(({ among }) => among.includes(keys[depth] ?? ''))
      .flatMap(({ among }) => among.filter((key) => key !== keys[depth]).map((key) => `${node.path}/${key}`)),
  );
  return [field, ...rivals].some((path) => getAt(document, path) !== undefined);
}

function titleOf({ root, path, schema }: SchemaNode): string {
  const parent = nodeAt(root, parentPointer(path));
  const title = schema?.title ?? path;
  return parent.path === '' || parent.schema?.['x-ui']?.inline ? title : `${parent.schema?.title}: ${title}`;
}

export const namesOf = (heirs: Heir[]): string =>
  all(
    heirs.map(
      ({ name, nodes }) => `${name} (${nodes ? counted(nodes.length, 'node') : 'nodes not counted'})`,
    ),
  );

function sentenceOn(settings: SchemaNode[], heirs: Heir[], others: Heir[], ungrouped: number): string {
  const subject = `${all(settings.map(titleOf))} ${settings.length === 1 ? 'is' : 'are'} inherited by`;
  const isCounted = heirs.length > 1 && heirs.every(({ nodes }) => nodes);
  const total = isCounted ? `, ${counted(heirs.flatMap(({ nodes }) => nodes).length, 'node')} in all` : '';
  const own = others.length === 1 ? 'sets its own' : 'set their own';
  return [
    `${subject} ${heirs.length > 0 ? namesOf(heirs) : 'no group'}${total}.`,
    ...(ungrouped > 0 ? [`The change also holds for ${counted(ungrouped, 'node')} in no group.`] : []),
    ...(others.length > 0 ? [`${all(others.map(({ name }) => name))} ${own}.`] : []),
  ].join(' ');
}

/** For the review: who inherits each changed setting, and which nodes it therefore leaves alone. */
export function inheritanceOf(
  flavour: Flavour,
  { before, after }: Change,
  groups: Heir[] | undefined,
  clusterNodes: NodeList,
): Pick<Prepared<void>, 'notes' | 'spares' | 'sparesAll'> {
  const changed = changedSettings(rootNode(flavour.cluster.schema), before, after);
  const settings = changed.flatMap((node) => {
    const field = overridingField(flavour, node.path);
    if (field === undefined && !NODE_SETTINGS.some((block) => isWithin(node.path, block))) return [];
    return {
      node,
      others: groups?.filter((group) => field !== undefined && overrides(flavour, group, field)) ?? [],
    };
  });
  if (settings.length === 0) return {};
  if (!groups)
    return { notes: ["The cluster's groups could not be read, so those that inherit this are not named."] };

  const grouped = new Set(groups.flatMap(({ nodes }) => nodes));
  const ungrouped = groups.every(({ nodes }) => nodes)
    ? clusterNodes.items.filter(({ name }) => !grouped.has(name)).length
    : 0;
  const spares = (path: Pointer): string[] =>
    settings.find(({ node }) => isWithin(path, node.path))?.others.flatMap(({ nodes }) => nodes ?? []) ?? [];
  const isEveryNode = (names: Set<string>): boolean =>
    clusterNodes.items.length > 0 && clusterNodes.items.every(({ name }) => names.has(name));
  const alike = groupBy(settings, ({ others }) => others.map((group) => groups.indexOf(group)).join());
  return {
    notes: [...alike.values()].map((some) => {
      const [{ others }] = some;
      const heirs = groups.filter((group) => !others.includes(group));
      return sentenceOn(
        some.map(({ node }) => node),
        heirs,
        others,
        ungrouped,
      );
    }),
    spares,
    sparesAll(path) {
      const reached = changed.filter((node) => overlaps(path, node.path));
      return reached.length > 0 && reached.every((node) => isEveryNode(new Set(spares(node.path))));
    },
  };
}

/** Spot allows some settings on a group only while its cluster leaves them unset. */
export function clashesWithGroups({ yieldsTo }: Flavour, { before, after }: Change, groups: Heir[]): Issue[] {
  return Object.entries(yieldsTo).flatMap(([field, rivals]) => {
    const path = rivals.find(
      (rival) => getAt(before, rival) === undefined && getAt(after, rival) !== undefined,
    );
    const setting = groups.filter(({ document }) => getAt(document, field) !== undefined);
    if (path === undefined || setting.length === 0) return [];
    const message = `Spot allows this on a cluster or on its groups, not on both. It is set on ${counted(setting.length, 'group')}.`;
    return { path, message, severity: 'warning' as const };
  });
}
