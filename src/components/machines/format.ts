import type { Money, Saving } from '#core/api/machines.ts';
import { counted, formatCount } from '#core/form/words.ts';
import type { PriceSource } from '#core/machines/catalog.ts';
import { decimalsOf } from '#core/machines/money.ts';
import type { Limit } from '#core/machines/query.ts';

const formats = new Map<string, Intl.NumberFormat>();

function inCurrency(amount: number, currency: string, digits: Intl.NumberFormatOptions): string {
  const key = currency + JSON.stringify(digits);
  const format = formats.get(key) ?? new Intl.NumberFormat('en', { style: 'currency', currency, ...digits });
  formats.set(key, format);
  return format.format(amount);
}

/** "$0.00416", "$0.096", "$12.24". In a column, `aligned` gives every price the same decimals. */
export function formatHourly(amount: number, currency: string, aligned = false): string {
  if (aligned) return inCurrency(amount, currency, { minimumFractionDigits: 4, maximumFractionDigits: 4 });
  const decimals = Math.min(8, Math.max(2, 2 - Math.floor(Math.log10(amount))));
  return inCurrency(amount, currency, { minimumFractionDigits: 2, maximumFractionDigits: decimals });
}

export function formatMonthly({ amount, currency }: Money): string {
  const decimals = decimalsOf(amount);
  return inCurrency(amount, currency, { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}

/** "€310 and $1,200": currencies are never added up. */
export const formatSums = (sums: Money[]): string => sums.map(formatMonthly).join(' and ') || 'nothing';

export const percentOff = ({ percent, cost }: Saving): string =>
  `${percent || '<1'}% less${cost?.estimate ? ', estimated' : ''}`;

export function formatRange({ low, high }: { low: number; high: number }, currency: string): string {
  const ends = [low, high].map((amount) => formatMonthly({ amount, currency }));
  return [...new Set(ends)].join(' – ');
}

export const formatLimit = ({ amount, unit }: Limit): string =>
  unit === 'nodes' ? counted(amount, 'node') : `${formatCount(amount)} vCPU`;

export function describeSource({ name, date, currency, estimate }: PriceSource): string {
  return `${estimate ? `Estimated from ${name}` : name}, ${date}, in ${currency}`;
}
