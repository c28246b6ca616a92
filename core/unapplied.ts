import type { SavedResource } from './api/resources.ts';
import { same } from './diff.ts';
import { equal, isObject, own, unionOfKeys, type Json, type JsonObject } from './json.ts';
import { originsOf } from './lists.ts';
import { childNode, isHidden, rootNode, type SchemaNode } from './schema-node.ts';
import type { Schema } from './schema/types.ts';
import { visiblePart } from './redaction/documents.ts';

type Unapplied = SavedResource['write']['notApplied'];

interface States<Value = Json | undefined> {
  before: Value;
  expected: Value;
  actual: Value;
}

/** The changes from `before` to `expected` that `actual` does not show. What a provider adds by itself is not one. */
export function unapplied(schema: Schema, states: States<JsonObject>): Unapplied {
  return compare(rootNode(schema), states);
}

function compare(node: SchemaNode, states: States): Unapplied {
  const { before, expected, actual } = states;
  if (same(node, before, expected) || same(node, expected, actual)) return [];
  if (isHidden(node, 'secrets'))
    return (expected === undefined) === (actual === undefined) ? [] : [{ path: node.path }];
  if (meansTheSame(node, states)) return [];

  const parts = isHidden(node, 'sensitive') ? undefined : (fieldsOf(states) ?? itemsOf(node, states));
  if (parts) return parts.flatMap(([key, part]) => compare(childNode(node, key), part));
  return [
    {
      path: node.path,
      expected: visiblePart(node, expected, 'sensitive'),
      actual: visiblePart(node, actual, 'sensitive'),
    },
  ];
}

/** Providers read an unset field back as its default or as an empty value, and the other way round. */
function meansTheSame({ schema }: SchemaNode, { before, expected, actual }: States): boolean {
  if (expected !== undefined && actual !== undefined) return false;
  const value = expected ?? actual;
  if ([schema?.default, '', [], {}].some((blank) => equal(value, blank))) return true;
  // A 0 or false that was dropped, or that stayed, is a real difference.
  return (actual === 0 || actual === false) && actual !== before;
}

function fieldsOf(states: States): [string, States][] | undefined {
  if (![states.expected, states.actual].every((value) => value === undefined || isObject(value)))
    return undefined;
  const [before, expected, actual] = [states.before, states.expected, states.actual].map((value) =>
    isObject(value) ? value : undefined,
  );
  return unionOfKeys(expected, before).map((key) => [
    key,
    { before: own(before, key), expected: own(expected, key), actual: own(actual, key) },
  ]);
}

/** Lists of objects are compared item by item, as long as every item is there. */
function itemsOf(node: SchemaNode, { before, expected, actual }: States): [number, States][] | undefined {
  if (!Array.isArray(expected) || !Array.isArray(actual) || expected.length !== actual.length)
    return undefined;
  if (!expected.every(isObject) || same(node, before, actual)) return undefined;
  const earlier = Array.isArray(before) ? before : [];
  const [inEarlier, inActual] = [originsOf(node, earlier, expected), originsOf(node, actual, expected)];
  return expected.map((item, index) => [
    index,
    { before: earlier[inEarlier[index] ?? -1], expected: item, actual: actual[inActual[index] ?? -1] },
  ]);
}
