import { celFunc, type CelFunc, type CelValue } from '@bufbuild/cel';
import { comparisons, fail, INT, MAP, opaque } from './kit.ts';

const NANO = 10n ** 9n;
const DECIMAL_EXPONENTS: Record<string, number> = {
  n: -9,
  u: -6,
  m: -3,
  k: 3,
  M: 6,
  G: 9,
  T: 12,
  P: 15,
  E: 18,
};
const BINARY_SUFFIXES = ['Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];

/** "1.5Gi" in billionths, rounded away from zero as Kubernetes does. */
function parseQuantity(text: string): bigint | undefined {
  const match = /^([-+]?)(\d*)(?:\.(\d*))?(?:([KMGTPE]i)|([numkMGTPE])|[eE]([-+]?\d{1,3}))?$/.exec(text);
  const [, sign, whole = '', fraction = '', binary = '', decimal = '', power = '0'] = match ?? [];
  if (whole + fraction === '') return undefined;
  const exponent = 9 - fraction.length + (DECIMAL_EXPONENTS[decimal] ?? Number(power));
  const scaled = BigInt(whole + fraction) * 1024n ** BigInt(BINARY_SUFFIXES.indexOf(binary) + 1);
  const factor = 10n ** BigInt(Math.abs(exponent));
  const size = exponent >= 0 ? scaled * factor : (scaled + factor - 1n) / factor;
  return sign === '-' ? -size : size;
}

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
