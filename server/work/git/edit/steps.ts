import { same } from '#core/diff.ts';
import { equal, isObject, own, unionOfKeys, type Json, type JsonObject } from '#core/json.ts';
import { isSet, originsOf, sameMembers } from '#core/lists.ts';
import { childPointer, getAt, keysOf, parentPointer, setAt, type Pointer } from '#core/pointer.ts';
import { childNode, isHidden, rootNode, type SchemaNode } from '#core/schema-node.ts';
import type { Schema } from '#core/schema/types.ts';

type Value = Json | undefined;

/** One edit of a document. Without a `value` it removes. Each path leads into what the steps before it leave. */
export interface Step {
  path: Pointer;
  value?: Json;
  /** It adds an item to a list, before the one at `path`. */
  inserts?: boolean;
}

/** An edited field that the file holds otherwise than the provider does. */
export interface Clash {
  path: Pointer;
  inFile: Value;
  live?: Value;
}

interface Sides<Side = Value> {
  file: Side;
  live: Side;
  intended: Side;
}

export interface Route {
  steps: Step[];
  clashes: Clash[];
}

export function applyStep<Document extends Json>(
  document: Document,
  { path, value, inserts }: Step,
): Document {
  const list = getAt(document, parentPointer(path));
  if (!inserts || !Array.isArray(list) || value === undefined) return setAt(document, path, value);
  return setAt(document, parentPointer(path), list.toSpliced(Number(keysOf(path).at(-1)), 0, value));
}

/**
 * The smallest steps that do to `file` what takes `live` to `intended`. Whatever a provider adds to a file, such as
 * its defaults, stays out of it.
 */
export function routeOf(schema: Schema, sides: Sides<JsonObject>): Route {
  const route: Route = { steps: [], clashes: [] };
  walk(rootNode(schema), '', sides, route);
  return route;
}

export const stepsBetween = (before: JsonObject, after: JsonObject): Step[] =>
  routeOf({}, { file: before, live: before, intended: after }).steps;

function walk(node: SchemaNode, path: Pointer, { file, live, intended }: Sides, route: Route): void {
  if (same(node, live, intended)) return;
  if (isObject(intended) && isObject(file) && (live === undefined || isObject(live))) {
    for (const key of unionOfKeys(intended, live)) {
      const sides = { file: own(file, key), live: own(live, key), intended: own(intended, key) };
      walk(childNode(node, key), childPointer(path, key), sides, route);
    }
  } else if (file !== undefined && same(node, file, intended)) return;
  else if (file === undefined || file === null) addToFile(node, path, { file, live, intended }, route);
  else if (Array.isArray(file) && Array.isArray(live) && Array.isArray(intended))
    walkList(node, path, { file, live, intended }, route);
  else if (driftAt(node, file, live).length > 0) route.clashes.push({ path: node.path, inFile: file, live });
  else route.steps.push({ path, value: intended });
}

function addToFile(node: SchemaNode, path: Pointer, { live, intended }: Sides, route: Route): void {
  if (intended === undefined) route.clashes.push({ path: node.path, inFile: undefined });
  else if (!isObject(live) || !isObject(intended)) route.steps.push({ path, value: intended });
  else {
    const inner: Route = { steps: [], clashes: route.clashes };
    walk(node, '', { file: {}, live, intended }, inner);
    if (inner.steps.length > 0) route.steps.push({ path, value: inner.steps.reduce(applyStep<Json>, {}) });
  }
}

/** An item that takes the place of another with the same fields is that one edited, and keeps its comments. */
function withRenames(
  origins: (number | undefined)[],
  live: Json[],
  intended: Json[],
): (number | undefined)[] {
  const fieldsOf = (item: Value): string | undefined =>
    isObject(item) ? Object.keys(item).toSorted().join() : undefined;
  const isRename = (index: number): boolean =>
    live.length === intended.length &&
    !origins.includes(index) &&
    fieldsOf(live[index]) === fieldsOf(intended[index]);
  return origins.map((origin, index) => origin ?? (isRename(index) ? index : undefined));
}

function walkList(
  node: SchemaNode,
  path: Pointer,
  { file, live, intended }: Sides<Json[]>,
  route: Route,
): void {
  const inFile = originsOf(node, file, live);
  const corresponds = file.every(isObject)
    ? file.length === live.length && !inFile.includes(undefined)
    : driftAt(node, file, live).length === 0;
  if (!corresponds) return void route.clashes.push({ path: node.path, inFile: file, live });

  // An item that moves is taken out and put in again.
  let furthest = -1;
  const origins = withRenames(originsOf(node, live, intended), live, intended).map((origin) => {
    if (origin === undefined || (origin < furthest && !isSet(node))) return undefined;
    furthest = origin;
    return origin;
  });
  const positionOf = (origin: number): number => inFile[origin] ?? origin;
  /** What is in the file's list as the steps go: the live items' numbers, and null for a new item. */
  const rows: (number | null)[] = file.map((_, position) =>
    live.findIndex((__, origin) => positionOf(origin) === position),
  );

  // Additions come first, so that a list is never empty on the way and keeps its style.
  let previous = -1;
  for (const [index, item] of intended.entries()) {
    const origin = origins[index];
    if (origin === undefined) {
      rows.splice(++previous, 0, null);
      route.steps.push({ path: childPointer(path, previous), value: item, inserts: true });
      continue;
    }
    previous = rows.indexOf(origin);
    const sides = { file: file[positionOf(origin)], live: live[origin], intended: item };
    walk(childNode(node, index), childPointer(path, previous), sides, route);
  }
  for (const [position, origin] of [...rows.entries()].toReversed()) {
    if (origin === null || origins.includes(origin)) continue;
    const [child, item] = [childNode(node, origin), file[positionOf(origin)]];
    if (driftAt(child, item, live[origin]).length > 0)
      route.clashes.push({ path: child.path, inFile: item, live: live[origin] });
    else route.steps.push({ path: childPointer(path, position) });
  }
}

/** The fields that the file sets and the provider holds otherwise. Hidden values are left out. */
export const driftOf = (schema: Schema, file: JsonObject, live: JsonObject): Clash[] =>
  driftAt(rootNode(schema), file, live).filter(({ hidden }) => !hidden);

/** Providers leave out what is blank, and give a quantity back as text. */
function readsAs(file: Json, live: Value): boolean {
  if (live === undefined) return [null, false, 0, '', [], {}].some((blank) => equal(file, blank));
  return (
    file === null || (typeof file !== 'object' && typeof live !== 'object' && String(file) === String(live))
  );
}

function driftAt(node: SchemaNode, file: Value, live: Value): (Clash & { hidden: boolean })[] {
  if (file === undefined || same(node, file, live) || readsAs(file, live)) return [];
  const whole = [{ path: node.path, inFile: file, hidden: isHidden(node, 'sensitive') }];
  if (isHidden(node, 'sensitive')) return whole;
  if (isObject(file) && (live === undefined || isObject(live)))
    return Object.keys(file).flatMap((key) => driftAt(childNode(node, key), own(file, key), own(live, key)));
  if (!Array.isArray(file) || !Array.isArray(live) || file.length !== live.length) return whole;
  if (!file.every(isObject)) return sameMembers(file, live) ? [] : whole;
  const origins = originsOf(node, file, live);
  if (origins.includes(undefined)) return whole;
  return live.flatMap((item, index) => driftAt(childNode(node, index), file[origins[index] ?? index], item));
}
