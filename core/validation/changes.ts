import { isError } from '../issue.ts';
import { equal, isObject, own, unionOfKeys, type Json, type JsonObject } from '../json.ts';
import { getAt } from '../pointer.ts';
import { childSchema, resolve } from '../schema/resolve.ts';
import type { Schema } from '../schema/types.ts';
import { asWarning, fault, identify, NO_FAULTS, under, type Fault } from './fault.ts';
import { counterpartPointer, isHidden } from './hidden.ts';
import { keyOfItem } from './lists.ts';

/** An error for each `x-immutable` value that differs from the old one. It visits only what changed. */
export function immutableFaults(root: Schema, draft: JsonObject, base: JsonObject): readonly Fault[] {
  // Kubernetes compares with an old value only where there is one, so a field can be set late, once.
  const maySetLate = root['x-dialect'] === 'kubernetes';

  function visit(
    schema: Schema | undefined,
    value: Json | undefined,
    old: Json | undefined,
  ): readonly Fault[] {
    if (!schema || (value === undefined && isHidden(schema))) return NO_FAULTS;
    const lock = schema['x-immutable'];
    if (lock && !equal(value ?? null, old ?? null) && !(maySetLate && old === undefined)) {
      return [fault('x-immutable', `Cannot be changed after creation.${lock === true ? '' : ` ${lock}`}`)];
    }
    if (Array.isArray(value) && Array.isArray(old)) {
      const oldByKey = new Map(old.map((item) => [keyOfItem(schema, item), item]));
      const isSingle = value.length === 1 && old.length === 1;
      return value.flatMap((item, index) => {
        const key = keyOfItem(schema, item);
        const before = key !== undefined || isSingle ? oldByKey.get(key) : undefined;
        return before === undefined ? [] : descend(schema, String(index), item, before);
      });
    }
    if (!isObject(old)) return NO_FAULTS;
    const object = isObject(value) ? value : {};
    return unionOfKeys(object, old).flatMap((key) => descend(schema, key, own(object, key), own(old, key)));
  }

  function descend(
    parent: Schema,
    key: string,
    value: Json | undefined,
    old: Json | undefined,
  ): readonly Fault[] {
    return value === old ? NO_FAULTS : under(key, visit(childSchema(root, parent, key), value, old));
  }

  return visit(resolve(root, root), draft, base);
}

/** Turns an error into a warning when `base` had it too, in a value that the draft leaves as it was. */
export function downgradeUntouchedErrors(
  root: Schema,
  faults: readonly Fault[],
  draft: JsonObject,
  base: JsonObject,
  baseFaults: readonly Fault[],
): readonly Fault[] {
  const inherited = new Set(baseFaults.map(identify));
  if (inherited.size === 0) return faults;
  return faults.map((found) => {
    const path = isError(found) ? counterpartPointer(root, draft, found.path, base) : undefined;
    if (path === undefined || !inherited.has(identify({ ...found, path }))) return found;
    return isUntouched(found, getAt(draft, found.path), getAt(base, path)) ? asWarning(found) : found;
  });
}

function isUntouched({ reads }: Fault, value: Json | undefined, old: Json | undefined): boolean {
  if (!reads?.size || !isObject(value) || !isObject(old)) return equal(value, old);
  return [...reads].every((key) => equal(own(value, key), own(old, key)));
}
