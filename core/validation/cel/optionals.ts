import {
  celFunc,
  celMethod,
  isCelList,
  isCelMap,
  type CelFunc,
  type CelInput,
  type CelValue,
} from '@bufbuild/cel';
import { DYN, fail, LIST, MAP, opaque } from './kit.ts';

export const optional = opaque<CelValue | undefined>('optional', (value) =>
  value === undefined ? [] : [value],
);

function select(container: CelValue | undefined, key: CelValue): CelValue | undefined {
  if (optional.holds(container)) return select(optional.unwrap(container), key);
  if (isCelList(container)) return typeof key === 'bigint' ? container.get(Number(key)) : undefined;
  return isCelMap(container) && typeof key === 'string' ? container.get(key) : undefined;
}

const isZero = (value: CelValue): boolean =>
  isCelList(value) || isCelMap(value) ? value.size === 0 : !value;

export const optionalFunctions: CelFunc[] = [
  celFunc('optional.of', [DYN], MAP, optional.wrap),
  celFunc('optional.none', [], MAP, () => optional.wrap(undefined)),
  celFunc('optional.ofNonZeroValue', [DYN], MAP, (value) => optional.wrap(isZero(value) ? undefined : value)),
  celMethod('first', LIST, [], MAP, function () {
    return optional.wrap([...this].at(0));
  }),
  celMethod('last', LIST, [], MAP, function () {
    return optional.wrap([...this].at(-1));
  }),
  // What `.?field` and `[?key]` become: see syntax.ts.
  celMethod('select__', DYN, [DYN], MAP, function (key) {
    return optional.wrap(select(this, key));
  }),
  ...optional.methods({
    hasValue: (self) => self !== undefined,
    value: (self) => self ?? fail('the optional is empty'),
    orValue: (self, fallback): CelInput => self ?? fallback ?? null,
    or: (self, other) => optional.wrap(self ?? optional.unwrap(other)),
  }),
];
