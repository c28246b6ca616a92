import { RE2JS } from '@bufbuild/re2';
import { isObject, own, withKey, type Json, type JsonObject } from '#core/json.ts';
import { childPointer, getAt, keysOf, parentPointer, type Pointer } from '#core/pointer.ts';
import { applyStep } from '../edit/steps.ts';

/** Where a manifest or a patch is written. */
export interface Writing {
  /** Absent for a patch that the cluster holds, in an Application or a Flux Kustomization. */
  file?: string;
  document: number;
  /** For a patch inside a kustomization: the field whose text it is. */
  holder?: Pointer;
}

/** One say in what an object becomes: the value at `from` in the writing lands at `to` in the object. */
export interface Layer extends Writing {
  sort: 'base' | 'merge' | 'operation';
  from: Pointer;
  to: Pointer;
  value: Json | undefined;
}

export const textAt = (value: Json | undefined, path: Pointer): string | undefined => {
  const found = getAt(value, path);
  return typeof found === 'string' ? found : undefined;
};

export const listAt = (value: Json | undefined, path: Pointer): Json[] => {
  const found = getAt(value, path);
  return Array.isArray(found) ? found : [];
};

export const groupOf = (manifest: Json): string => textAt(manifest, '/apiVersion')?.split('/').at(-2) ?? '';

/** A strategic merge as Kustomize does it for a kind whose schema it lacks: maps merge, and lists are replaced. */
export function merged(target: Json | undefined, patch: Json): Json | undefined {
  if (patch === null || getAt(patch, '/$patch') === 'delete') return undefined;
  if (!isObject(patch)) return patch;
  const start = isObject(target) && patch.$patch !== 'replace' ? target : {};
  return Object.entries(patch)
    .filter(([key]) => key !== '$patch')
    .reduce((result, [key, value]) => withKey(result, key, merged(own(result, key), value)), start);
}

/** One RFC 6902 operation, with the place where it lands. Undefined for one that is not followed, such as `move`. */
export function operated(
  target: JsonObject,
  operation: Json,
): { result: JsonObject; to: Pointer; value: Json | undefined } | undefined {
  const [op, path = ''] = [textAt(operation, '/op'), textAt(operation, '/path')];
  if ((op !== 'add' && op !== 'replace' && op !== 'remove') || path === '') return undefined;
  const parent = getAt(target, parentPointer(path));
  const isAppend = Array.isArray(parent) && keysOf(path).at(-1) === '-';
  const to = isAppend ? childPointer(parentPointer(path), parent.length) : path;
  // Kustomize fails on these, so an edit that leads here must not read back.
  if (typeof parent !== 'object' || (op !== 'add' && getAt(target, to) === undefined)) return undefined;
  const value = op === 'remove' ? undefined : getAt(operation, '/value');
  return { result: applyStep(target, { path: to, value, inserts: op === 'add' }), to, value };
}

/** Undefined for a selector that is more than `a=b`, `a!=b`, `a` and `!a`. */
function selects(selector: string | undefined, labels: Json | undefined): boolean | undefined {
  const verdicts = (selector?.split(',') ?? []).map((term) => {
    const [, not, key, operator, wanted] =
      /^\s*(!?)([\w./-]+)\s*(?:(!=|==?)\s*([\w.-]*))?\s*$/.exec(term) ?? [];
    if (key === undefined) return undefined;
    const actual = isObject(labels) ? own(labels, key) : undefined;
    return operator ? (actual === wanted) === (operator !== '!=') : (actual === undefined) === (not === '!');
  });
  return verdicts.includes(undefined) ? undefined : !verdicts.includes(false);
}

/** Whether a patch's `target` takes in an object, under any name that it has had. Undefined when that cannot be told. */
export function isTarget(target: Json, manifest: JsonObject, names: string[]): boolean | undefined {
  const fits = (field: string, ...actual: (string | undefined)[]): boolean | undefined => {
    const pattern = textAt(target, `/${field}`);
    if (!pattern) return true;
    try {
      const whole = RE2JS.compile(pattern);
      return actual.some((each) => whole.matches(each ?? ''));
    } catch {
      return undefined;
    }
  };
  const verdicts = [
    fits('kind', textAt(manifest, '/kind')),
    fits('group', groupOf(manifest)),
    fits('version', textAt(manifest, '/apiVersion')?.split('/').at(-1)),
    fits('name', ...names),
    fits('namespace', textAt(manifest, '/metadata/namespace') ?? 'default'),
    selects(textAt(target, '/labelSelector'), getAt(manifest, '/metadata/labels')),
    selects(textAt(target, '/annotationSelector'), getAt(manifest, '/metadata/annotations')),
  ];
  return verdicts.includes(false) ? false : verdicts.includes(undefined) ? undefined : true;
}
