import {
  celFunc,
  celMap,
  celMethod,
  CelScalar,
  isCelMap,
  listType,
  mapType,
  type CelFunc,
  type CelInput,
  type CelMap,
  type CelValue,
} from '@bufbuild/cel';

export const { BOOL, DYN, INT, STRING } = CelScalar;
export const LIST = listType(DYN);
export const MAP = mapType(DYN, DYN);

/** The message of an error that is the engine's shortcoming, not the value's fault. */
export const UNSUPPORTED = 'not supported here';

export function fail(message: string): never {
  throw new Error(message);
}

export const asText = (value: CelValue | undefined): string =>
  typeof value === 'string' ? value : fail(UNSUPPORTED);

export interface Opaque<Value> {
  wrap: (value: Value) => CelMap;
  unwrap: (value: CelValue | undefined) => Value;
  holds: (value: CelValue | undefined) => boolean;
  /** The type's methods, each taking up to one argument. */
  methods: (methods: Record<string, (self: Value, argument?: CelValue) => CelInput>) => CelFunc[];
  /** `name(text)`, which fails on bad text, and its test, such as `isQuantity(text)`. */
  parsers: (testName: string, parse: (text: string) => Value | undefined) => CelFunc[];
}

/** The engine takes no new types, so a quantity or a URL travels as a map that compares by `identity`. */
export function opaque<Value>(name: string, identity: (value: Value) => CelInput): Opaque<Value> {
  const contents = new WeakMap<CelMap, { value: Value }>();
  const holds = (value: CelValue | undefined): boolean => isCelMap(value) && contents.has(value);
  const unwrap = (value: CelValue | undefined): Value =>
    ((isCelMap(value) && contents.get(value)) || fail(UNSUPPORTED)).value;
  const wrap = (value: Value): CelMap => {
    const map = celMap(new Map([[`@${name}`, identity(value)]]));
    contents.set(map, { value });
    return map;
  };

  function method(
    methodName: string,
    arity: 0 | 1,
    compute: (self: Value, argument?: CelValue) => CelInput,
  ): CelFunc {
    const overload = celMethod(
      methodName,
      MAP,
      arity === 0 ? [] : [DYN],
      DYN,
      function (...rest: CelValue[]) {
        return compute(unwrap(this), rest[0]);
      },
    );
    // Types share method names such as `compareTo`, so each overload has its own id and declines the others' values.
    const call: CelFunc['call'] = (id, target, args) =>
      holds(target) ? overload.call(id, target, args) : undefined;
    return Object.create(overload, {
      id: { value: `${name}.${overload.id}` },
      call: { value: call },
    }) as CelFunc;
  }

  return {
    wrap,
    unwrap,
    holds,
    methods: (methods) =>
      Object.entries(methods).map(([key, compute]) => method(key, compute.length > 1 ? 1 : 0, compute)),
    parsers: (testName, parse) => [
      celFunc(name, [STRING], MAP, (text) => wrap(parse(text) ?? fail(`not a ${name}`))),
      celFunc(testName, [STRING], BOOL, (text) => parse(text) !== undefined),
    ],
  };
}

/** `compareTo`, `isLessThan` and `isGreaterThan`. */
export function comparisons<Value>(type: Opaque<Value>, compare: (a: Value, b: Value) => number): CelFunc[] {
  return type.methods({
    compareTo: (self, other) => BigInt(Math.sign(compare(self, type.unwrap(other)))),
    isLessThan: (self, other) => compare(self, type.unwrap(other)) < 0,
    isGreaterThan: (self, other) => compare(self, type.unwrap(other)) > 0,
  });
}
