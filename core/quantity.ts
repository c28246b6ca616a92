import type { Json } from './json.ts';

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
export function parseQuantity(text: string): bigint | undefined {
  const match = /^([-+]?)(\d*)(?:\.(\d*))?(?:([KMGTPE]i)|([numkMGTPE])|[eE]([-+]?\d{1,3}))?$/.exec(text);
  const [, sign, whole = '', fraction = '', binary = '', decimal = '', power = '0'] = match ?? [];
  if (whole + fraction === '') return undefined;
  const exponent = 9 - fraction.length + (DECIMAL_EXPONENTS[decimal] ?? Number(power));
  const scaled = BigInt(whole + fraction) * 1024n ** BigInt(BINARY_SUFFIXES.indexOf(binary) + 1);
  const factor = 10n ** BigInt(Math.abs(exponent));
  const size = exponent >= 0 ? scaled * factor : (scaled + factor - 1n) / factor;
  return sign === '-' ? -size : size;
}

/** A Kubernetes quantity (`800`, `"500m"`, `"64Gi"`) as a plain number. */
export function quantityAmount(value: Json | undefined): number | undefined {
  if (typeof value !== 'string') return typeof value === 'number' ? value : undefined;
  const billionths = parseQuantity(value);
  return billionths === undefined ? undefined : Number(billionths) / 1e9;
}
