import type { Conflict } from './api/writes.ts';
import { same } from './diff.ts';
import { equal, isObject, own, unionOfKeys, type Json, type JsonObject } from './json.ts';
import { keepHidden } from './redaction/keep-hidden.ts';
import { isSingle, itemKeys } from './lists.ts';
import { childNode, isHidden, rootNode, type SchemaNode } from './schema-node.ts';
import type { Schema } from './schema/types.ts';
import { visibleDocument } from './redaction/documents.ts';

export interface Sides<Value> {
  base: Value;
  theirs: Value;
  mine: Value;
}

type Value = Json | undefined;
type Winner = 'mine' | 'theirs';

interface Rules {
  /** Whose value stands at a conflict. */
  winner: Winner;
  /** Whether both sides' secrets were typed here, so that they can clash like any value. */
  secretsClash: boolean;
}

export interface MergedDocument {
  document: JsonObject;
  conflicts: Conflict[];
}

interface Merged {
  value: Value;
  conflicts: Conflict[];
}

/**
 * Both sides' changes in one document, which holds mine at each conflict. Any conflict can be resolved, in any order,
 * with `setAt(document, conflict.path, conflict.theirs)`.
 *
 * `mine` is a draft, and so is the result: a hidden value that it leaves out is kept, and a `null` that clears one
 * is still there.
 */
export function merge(schema: Schema, sides: Sides<JsonObject>): MergedDocument {
  // No client has seen a secret, so whatever they hold now counts as having been there all along.
  const base = keepHidden(schema, sides.theirs, visibleDocument(schema, sides.base, 'secrets'), 'secrets');
  const mine = keepHidden(schema, base, sides.mine, 'sensitive');
  return mergeRoot(schema, { base, theirs: sides.theirs, mine }, false);
}

/** The same for documents as a form holds them: what one leaves out is unset, hidden or not. */
export const mergeDrafts = (schema: Schema, sides: Sides<JsonObject>): MergedDocument =>
  mergeRoot(schema, sides, true);

function mergeRoot(schema: Schema, sides: Sides<JsonObject>, secretsClash: boolean): MergedDocument {
  const { value, conflicts } = mergeAt(rootNode(schema), sides, { winner: 'mine', secretsClash });
  return { document: isObject(value) ? value : {}, conflicts };
}

function mergeAt(node: SchemaNode, sides: Sides<Value>, rules: Rules): Merged {
  const { base, theirs, mine } = sides;
  if (same(node, base, mine) || same(node, theirs, mine)) return { value: theirs, conflicts: [] };
  if (same(node, base, theirs) || (!rules.secretsClash && isHidden(node, 'secrets')))
    return { value: mine, conflicts: [] };
  if (mine === null && theirs === undefined && isHidden(node, 'sensitive'))
    return { value: mine, conflicts: [] };
  if (allOrUnset(sides, isObject)) return mergeObjects(node, sides, rules);
  if (allOrUnset(sides, isList)) return mergeLists(node, sides, rules);
  return clash(node, sides, rules);
}

const isList = (value: Value): value is Json[] => Array.isArray(value);

function allOrUnset<Shape extends Json>(
  sides: Sides<Value>,
  hasShape: (value: Value) => value is Shape,
): sides is Sides<Shape | undefined> {
  return [sides.base, sides.theirs, sides.mine].every((value) => value === undefined || hasShape(value));
}

const oneSideRemoved = ({ theirs, mine }: Sides<unknown>): boolean =>
  theirs === undefined || mine === undefined;

function mapSides<From, To>(sides: Sides<From>, convert: (side: From) => To): Sides<To> {
  return { base: convert(sides.base), theirs: convert(sides.theirs), mine: convert(sides.mine) };
}

function clash(node: SchemaNode, sides: Sides<Value>, rules: Rules): Merged {
  const present = Object.entries(sides).filter(([, value]) => value !== undefined);
  return { value: sides[rules.winner], conflicts: [{ path: node.path, ...Object.fromEntries(present) }] };
}

function mergeObjects(node: SchemaNode, sides: Sides<JsonObject | undefined>, rules: Rules): Merged {
  const children = unionOfKeys(sides.theirs, sides.mine, sides.base).map((key) => ({
    key,
    ...mergeAt(
      childNode(node, key),
      mapSides(sides, (side) => own(side, key)),
      rules,
    ),
  }));
  const conflicts = children.flatMap((child) => child.conflicts);
  const entries = children.flatMap(({ key, value }) => (value === undefined ? [] : [[key, value] as const]));
  if (!oneSideRemoved(sides)) return { value: Object.fromEntries(entries), conflicts };

  // A map's entries stand alone. A block's fields belong together: what one side added to it is no block by itself.
  const isBlock = node.schema?.properties !== undefined;
  const isRemnant = entries.length > 0 && (node.schema?.required ?? []).length > 0;
  if (isBlock && (conflicts.length > 0 || isRemnant)) return clash(node, sides, rules);
  return { value: entries.length > 0 ? Object.fromEntries(entries) : undefined, conflicts };
}

function mergeLists(node: SchemaNode, sides: Sides<Json[] | undefined>, rules: Rules): Merged {
  const { base, theirs, mine } = mapSides(sides, (list = []) => {
    const keys = itemKeys(node, list);
    return keys && new Map(keys.map((key, index) => [key, list[index]]));
  });
  if (!base || !theirs || !mine) return clash(node, sides, rules);

  const merged = mergeItems(node, { base, theirs, mine }, rules);
  if (merged.resolvesInPlace) {
    const vanished = merged.items.length === 0 && oneSideRemoved(sides);
    return { value: vanished ? undefined : merged.items, conflicts: merged.conflicts };
  }
  if (isSingle(node)) return clash(node, sides, rules);

  // Resolving would move items, and with them the paths of other conflicts. So the choice is between two lists,
  // each with all the changes that do not clash.
  const wonBy = (side: Winner): Value => {
    const { items } = mergeItems(node, { base, theirs, mine }, { ...rules, winner: side });
    return items.length === 0 && sides[side] === undefined ? undefined : items;
  };
  return clash(node, { base: sides.base, theirs: wonBy('theirs'), mine: wonBy('mine') }, rules);
}

function mergeItems(
  node: SchemaNode,
  sides: Sides<Map<string, Value>>,
  rules: Rules,
): { items: Json[]; conflicts: Conflict[]; resolvesInPlace: boolean } {
  const order = mergeOrder(
    mapSides(sides, (side) => [...side.keys()]),
    rules.winner,
  );
  const items: Json[] = [];
  const conflicts: Conflict[] = [];
  let resolvesInPlace = !order.clashes;
  for (const key of order.keys) {
    const child = childNode(node, items.length);
    const item = mapSides(sides, (side) => side.get(key));
    const removedAndChanged =
      item.base !== undefined &&
      oneSideRemoved(item) &&
      !same(child, item.base, item.theirs ?? item.mine ?? item.base);
    const merged = removedAndChanged ? clash(child, item, rules) : mergeAt(child, item, rules);
    if (removedAndChanged) resolvesInPlace = false;
    if (merged.value !== undefined) items.push(merged.value);
    conflicts.push(...merged.conflicts);
  }
  return { items, conflicts, resolvesInPlace };
}

/** The order of the side that reordered, with the other's new keys placed after the keys that they follow there. */
function mergeOrder(sides: Sides<string[]>, winner: Winner): { keys: string[]; clashes: boolean } {
  const shared = (keys: string[], others: Set<string>): string[] => keys.filter((key) => others.has(key));
  const sameOrder = (a: string[], b: string[]): boolean =>
    equal(shared(a, new Set(b)), shared(b, new Set(a)));
  const theyMoved = !sameOrder(sides.base, sides.theirs);
  const iMoved = !sameOrder(sides.base, sides.mine);
  const mineLeads = iMoved && (!theyMoved || winner === 'mine');
  const [leading, following] = mineLeads ? [sides.mine, sides.theirs] : [sides.theirs, sides.mine];

  const runs = new Map(leading.map((key) => [key, [key]]));
  const opening: string[] = [];
  let run = opening;
  for (const key of following) {
    if (!runs.has(key)) run.push(key);
    run = runs.get(key) ?? run;
  }
  const keys = [opening, ...runs.values()].flat();
  return { keys, clashes: theyMoved && iMoved && !sameOrder(sides.theirs, sides.mine) };
}
