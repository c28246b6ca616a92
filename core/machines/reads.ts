import { equal, isObject, own, type JsonObject } from '../json.ts';
import { childPointer, getAt, isWithin, parentPointer, type Pointer } from '../pointer.ts';

export interface Watched {
  document: JsonObject;
  /** The places that have been read so far. One that was listed, or not looked into, counts as read whole. */
  reads: () => Pointer[];
}

/** Notes what a provider reads of a draft, so that an editor need not ask again while other fields are typed into. */
export function watchReads(draft: JsonObject): Watched {
  const reached = new Set<Pointer>();
  const listed = new Set<Pointer>();

  function watch(object: JsonObject, path: Pointer): JsonObject {
    const note = (key: string | symbol): void => {
      if (typeof key === 'string') reached.add(childPointer(path, key));
    };
    return new Proxy(object, {
      get(target, key) {
        note(key);
        const value = typeof key === 'string' ? own(target, key) : undefined;
        return isObject(value) ? watch(value, childPointer(path, String(key))) : Reflect.get(target, key);
      },
      has: (target, key) => (note(key), Reflect.has(target, key)),
      getOwnPropertyDescriptor: (target, key) => (note(key), Reflect.getOwnPropertyDescriptor(target, key)),
      ownKeys: (target) => (listed.add(path), Reflect.ownKeys(target)),
    });
  }

  function reads(): Pointer[] {
    const parents = new Set([...reached].map(parentPointer));
    const all = new Set([...listed, ...[...reached].filter((path) => !parents.has(path))]);
    return [...all].filter((path) => ![...listed].some((whole) => whole !== path && isWithin(path, whole)));
  }
  return { document: watch(draft, ''), reads };
}

/** Whether a reader that looked only at `reads` in one document would find the other just the same. */
export function agreeAt(reads: Pointer[], one: JsonObject, other: JsonObject): boolean {
  return reads.every(
    (path) => equal(getAt(one, path), getAt(other, path)) && isObject(getAt(other, parentPointer(path))),
  );
}
