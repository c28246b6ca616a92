import { isError } from '../issue.ts';
import { isObject, own, type Json, type JsonObject } from '../json.ts';
import { childPointer } from '../pointer.ts';
import { resolve } from '../schema/resolve.ts';
import type { Schema } from '../schema/types.ts';
import type { Checker } from './checker.ts';
import { fault, under, type Fault } from './fault.ts';
import { isHidden } from './hidden.ts';
import { duplicateIndexes, keyOfItem } from './lists.ts';
import { DUPLICATE, joinWords, REQUIRED } from './wording.ts';

export function itemFaults(checker: Checker, schema: Schema, items: Json[], old: Json | undefined): Fault[] {
  const duplicates = duplicateIndexes(schema, items).map((index) =>
    fault('uniqueItems', DUPLICATE, `/${index}`),
  );
  const itemSchema = schema.items;
  if (!itemSchema) return duplicates;
  // Only an item with a key has an old value, as on an API server.
  const oldByKey = new Map(Array.isArray(old) ? old.map((item) => [keyOfItem(schema, item), item]) : []);
  oldByKey.delete(undefined);
  const faults = items.flatMap((item, index) =>
    under(index, checker.check(itemSchema, item, oldByKey.get(keyOfItem(schema, item)))),
  );
  return [...faults, ...duplicates];
}

export function propertyFaults(
  checker: Checker,
  schema: Schema,
  object: JsonObject,
  old: Json | undefined,
): Fault[] {
  const propertySchema = (key: string): Schema => resolve(checker.root, own(schema.properties, key) ?? {});
  const isSet = (key: string): boolean => {
    const value = own(object, key);
    return value !== undefined && !(value === null && isHidden(propertySchema(key)));
  };
  const titles = (keys: string[]): string =>
    joinWords(
      keys.map((key) => propertySchema(key).title ?? key),
      'and',
    );

  const dependents = Object.entries(schema.dependentRequired ?? {}).flatMap(([key, keys]) =>
    isSet(key) ? keys : [],
  );
  const identity = schema['x-kubernetes-embedded-resource'] ? ['apiVersion', 'kind'] : [];
  const faults = [...(schema.required ?? []), ...dependents, ...identity]
    .filter((key) => !isSet(key))
    .map((key) => fault('required', REQUIRED, childPointer('', key)));

  for (const { among } of schema['x-ui']?.choices ?? []) {
    // An empty list stands for no block in a schema that was generated from Terraform.
    const chosen = among.filter((key) => isSet(key) && !isEmptyList(own(object, key)));
    if (chosen.length < 2) continue;
    const message = `Only one of ${titles(chosen)} can be set.`;
    faults.push(...chosen.map((key) => fault('choices', message, childPointer('', key))));
  }

  for (const key of Object.keys(object)) {
    const value = object[key];
    if (value === undefined || (value === null && !isSet(key))) continue;
    const found = entryFaults(checker, schema, key, value, isObject(old) ? own(old, key) : undefined);
    if (found.length > 0) for (const placed of under(key, found)) faults.push(placed);
  }
  return faults;
}

const isEmptyList = (value: Json | undefined): boolean => Array.isArray(value) && value.length === 0;

function entryFaults(
  checker: Checker,
  parent: Schema,
  key: string,
  value: Json,
  old: Json | undefined,
): readonly Fault[] {
  const declared = own(parent.properties, key);
  if (declared && !parent.patternProperties && !parent.propertyNames)
    return checker.check(declared, value, old);

  const schemas = declared ? [declared] : [];
  let isKnown = declared !== undefined;
  for (const [pattern, schema] of Object.entries(parent.patternProperties ?? {})) {
    const matched = checker.matches(pattern, key);
    if (matched) schemas.push(schema);
    isKnown ||= matched !== false;
  }
  if (!isKnown && parent.additionalProperties === false) return [fault('unknown', 'Unknown field.')];
  if (!isKnown && typeof parent.additionalProperties === 'object') schemas.push(parent.additionalProperties);
  const nameFaults = parent.propertyNames ? checker.check(parent.propertyNames, key, undefined) : [];
  return [...nameFaults.map(aboutKey), ...schemas.flatMap((schema) => checker.check(schema, value, old))];
}

export function aboutKey(found: Fault): Fault {
  if (!isError(found)) return found;
  const message = found.message.startsWith('Must ')
    ? `The key m${found.message.slice(1)}`
    : 'This key is not allowed.';
  return fault('propertyNames', message);
}
