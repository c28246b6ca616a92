import type { Money } from '../api/machines.ts';

export const amountIn = (sums: Money[], currency: string): number =>
  sums.find((money) => money.currency === currency)?.amount ?? 0;

/** A month is an estimate, so its cents would mislead, unless it is a small sum. */
export const decimalsOf = (amount: number): number => (amount !== 0 && Math.abs(amount) < 10 ? 2 : 0);

const asShown = (amount: number): number => Number(amount.toFixed(decimalsOf(amount)));

/**
 * How much more `after` is, in each currency that differs. It is taken between the figures as they are shown, so that
 * the three add up on screen.
 */
export function difference(before: Money[], after: Money[]): Money[] {
  const currencies = new Set([...before, ...after].map(({ currency }) => currency));
  return [...currencies]
    .map((currency) => {
      const amount = asShown(amountIn(after, currency)) - asShown(amountIn(before, currency));
      return { currency, amount: Number(amount.toFixed(2)) };
    })
    .filter(({ amount }) => amount !== 0);
}

const TRILLION = 1e12;

const formats = new Map<string, Intl.NumberFormat>();

export function inCurrency(amount: number, currency: string, digits: Intl.NumberFormatOptions): string {
  const key = currency + JSON.stringify(digits);
  const format = formats.get(key) ?? new Intl.NumberFormat('en', { style: 'currency', currency, ...digits });
  formats.set(key, format);
  return format.format(amount);
}

export function formatMonthly({ amount, currency }: Money): string {
  // Only a limit that stands for "none" comes to this much, and its digits fit no panel.
  if (amount > TRILLION) return `over ${inCurrency(1, currency, { maximumFractionDigits: 0 })} trillion`;
  const decimals = decimalsOf(amount);
  return inCurrency(amount, currency, { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}

/** "€310 and $1,200": currencies are never added up. */
export const formatSums = (sums: Money[]): string => sums.map(formatMonthly).join(' and ') || 'nothing';

/** For a change that `resizes`. */
export const RESIZING_LEFT_OUT =
  'The number of nodes can change, and what that costs or saves is not in the figures.';
