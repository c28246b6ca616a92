import { celFunc, type CelFunc, type CelValue } from '@bufbuild/cel';
import { parseQuantity } from '../../quantity.ts';
import { comparisons, fail, INT, MAP, opaque } from './kit.ts';

const NANO = 10n ** 9n;

const quantity = opaque<bigint>('quantity', (nanos) => nanos);
const operand = (value: CelValue | undefined): bigint =>
  typeof value === 'bigint' ? value * NANO : quantity.unwrap(value);
const isInteger = (nanos: bigint): boolean =>
  nanos % NANO === 0n && BigInt.asIntN(64, nanos / NANO) === nanos / NANO;
const signOf = (nanos: bigint): bigint => BigInt(Math.sign(Number(nanos)));

export const quantityFunctions: CelFunc[] = [
  ...quantity.parsers('isQuantity', parseQuantity),
  ...comparisons(quantity, (a, b) => Number(a - b)),
  celFunc('sign', [MAP], INT, (value) => signOf(quantity.unwrap(value))),
  ...quantity.methods({
    isInteger,
    asInteger: (self) => (isInteger(self) ? self / NANO : fail('not an integer')),
    asApproximateFloat: (self) => Number(self) / 1e9,
    add: (self, other) => quantity.wrap(self + operand(other)),
    sub: (self, other) => quantity.wrap(self - operand(other)),
  }),
];
