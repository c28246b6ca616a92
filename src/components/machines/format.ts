import type { Saving } from '#core/api/machines.ts';
import { counted, formatCount } from '#core/form/words.ts';
import type { PriceSource } from '#core/machines/catalog.ts';
import { formatMonthly, inCurrency } from '#core/machines/money.ts';
import type { Limit } from '#core/machines/query.ts';

/** "$0.00416", "$0.096", "$12.24". In a column, `aligned` gives every price the same decimals. */
export function formatHourly(amount: number, currency: string, aligned = false): string {
  if (aligned) return inCurrency(amount, currency, { minimumFractionDigits: 4, maximumFractionDigits: 4 });
  const decimals = Math.min(8, Math.max(2, 2 - Math.floor(Math.log10(amount))));
  return inCurrency(amount, currency, { minimumFractionDigits: 2, maximumFractionDigits: decimals });
}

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
