import { celMap, CelScalar, listType, mapType, type CelInput, type CelMap } from '@bufbuild/cel';

export const { BOOL, DOUBLE, DYN, INT, STRING } = CelScalar;
export const LIST = listType(DYN);
export const MAP = mapType(DYN, DYN);

/** The message of an error that is the engine's shortcoming, not the value's fault. */
export const UNSUPPORTED = 'not supported here';

export function fail(message: string): never {
  throw new Error(message);
}

export interface Opaque<Value> {
  wrap(value: Value): CelMap;
  unwrap(map: CelMap): Value;
  holds(map: CelMap): boolean;
}

/** The engine takes no new types, so a quantity or a URL travels as a map that compares by `identity`. */
export function opaque<Value>(name: string, identity: (value: Value) => CelInput): Opaque<Value> {
  const contents = new WeakMap<CelMap, { value: Value }>();
  return {
    wrap(value) {
      const map = celMap(new Map([[`@${name}`, identity(value)]]));
      contents.set(map, { value });
      return map;
    },
    unwrap: (map) => (contents.get(map) ?? fail(UNSUPPORTED)).value,
    holds: (map) => contents.has(map),
  };
}
