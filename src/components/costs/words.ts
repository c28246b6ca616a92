import type { CostGroup } from '#core/api/costs.ts';
import type { Money } from '#core/api/machines.ts';
import { counted } from '#core/form/words.ts';

const currencyNames = new Intl.DisplayNames('en', { type: 'currency' });
const days = new Intl.DateTimeFormat('en', { day: 'numeric', month: 'short', timeZone: 'UTC' });
const percents = new Intl.NumberFormat('en', { style: 'percent' });

export const currencyName = (currency: string): string => currencyNames.of(currency) ?? currency;

export const formatDay = (day: string): string => days.format(new Date(day));

export function formatShare(part: number, whole: number): string {
  const share = whole > 0 ? part / whole : 0;
  return share > 0 && share < 0.005 ? '<1%' : percents.format(share);
}

/** For an axis: "$12K". */
export const formatCompact = ({ amount, currency }: Money): string =>
  new Intl.NumberFormat('en', {
    style: 'currency',
    currency,
    notation: 'compact',
    maximumSignificantDigits: 3,
  }).format(amount);

/** The largest sum gets the first and widest place. That is all that the amounts of two currencies are compared for. */
export const currenciesOf = (sums: Money[]): string[] =>
  sums.toSorted((a, b) => b.amount - a.amount).map(({ currency }) => currency);

/** What a group's figure leaves out. */
export function omissionsOf({ unpricedNodes, unread, pending }: CostGroup): string[] {
  return [
    unpricedNodes > 0 && `${counted(unpricedNodes, 'node')} without a price`,
    unread > 0 && `${counted(unread, 'resource')} whose nodes could not be read`,
    pending > 0 && `${counted(pending, 'resource')} still being read`,
  ].filter((text) => text !== false);
}

const MOST_NAMED = 3;

export function unreadConnections(ids: string[]): string[] {
  if (ids.length === 0) return [];
  const more = ids.length > MOST_NAMED ? ` and ${ids.length - MOST_NAMED} more` : '';
  return [
    `${counted(ids.length, 'connection')} not read in full (${ids.slice(0, MOST_NAMED).join(', ')}${more})`,
  ];
}
