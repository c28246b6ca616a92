import type { PriceSummary, TypePrice } from '../api/machines.ts';
import type { Machine, Offer } from './catalog.ts';
import { groupBy } from './collections.ts';
import type { Limit } from './query.ts';

const HOURS_PER_MONTH = 730;

export type PricedOffer = Offer & { hourly: number };

export const isPriced = (offer: Offer | undefined): offer is PricedOffer => offer?.hourly !== undefined;

export const monthlyOf = ({ hourly, monthlyCap = Infinity }: PricedOffer): number =>
  Math.min(hourly * HOURS_PER_MONTH, monthlyCap);

/** The order of a machine's offers. */
export const byHourly = (a: Offer, b: Offer): number =>
  (a.hourly ?? Number.MAX_VALUE) - (b.hourly ?? Number.MAX_VALUE);

/** Cheapest first. Amounts in different currencies are not compared: each currency's machines stay together. */
export function byPrice({ offers: [a] }: Machine, { offers: [b] }: Machine): number {
  if (!isPriced(a) || !isPriced(b)) return Number(isPriced(b)) - Number(isPriced(a));
  if (a.source.currency === b.source.currency) return a.hourly - b.hourly;
  return a.source.currency < b.source.currency ? -1 : 1;
}

/** A machine with its cheapest offer. */
export interface Quote {
  machine: Machine;
  offer: PricedOffer;
}

/** Machines that can stand in for each other. A burstable vCPU is not the equal of a full one. */
export function sizeOf({ machine, offer }: Quote): string {
  const { cloud, vcpus, memoryGiB, gpus, accelerator, category } = machine;
  const memory = Math.round(Math.log2(memoryGiB) * 2);
  return `${cloud} ${offer.source.currency} ${vcpus} ${memory} ${gpus} ${accelerator} ${category}`;
}

export function quotesOf(machines: Machine[], counts: (offer: Offer) => boolean = isPriced): Quote[] {
  return machines.flatMap((machine) => {
    const offer = machine.offers.find(counts);
    return isPriced(offer) ? [{ machine, offer }] : [];
  });
}

export function typePrice({ machine, offer }: Quote, units = 1): TypePrice {
  const { region, capacity, hourly, source } = offer;
  return { type: machine.type, capacity, region, hourly: hourly / units, ...source };
}

function cheapestPer(quotes: [Quote, ...Quote[]], units: (machine: Machine) => number): TypePrice {
  const rate = ({ machine, offer }: Quote): number => offer.hourly / units(machine);
  const best = quotes.reduce((cheapest, quote) => (rate(quote) < rate(cheapest) ? quote : cheapest));
  return typePrice(best, units(best.machine));
}

function monthlyRange(quotes: Quote[], { amount, unit }: Limit): PriceSummary['monthly'] {
  if (amount === 0) return { low: 0, high: 0 };
  const usable = quotes.filter(({ machine }) => unit === 'nodes' || machine.vcpus <= amount);
  if (usable.length === 0) return undefined;
  const atLimit = (machine: Machine, offer: PricedOffer): number =>
    monthlyOf(offer) * (unit === 'nodes' ? amount : amount / machine.vcpus);
  return {
    low: Math.min(...usable.map(({ machine, offer }) => atLimit(machine, offer))),
    high: Math.max(
      ...usable.map(({ machine, offer }) => atLimit(machine, machine.offers.findLast(isPriced) ?? offer)),
    ),
  };
}

export function summarisePrices(machines: Machine[], limit: Limit | undefined): PriceSummary[] {
  return [...groupBy(quotesOf(machines), ({ offer }) => offer.source.currency)]
    .toSorted(([a], [b]) => a.localeCompare(b))
    .map(([currency, quotes]) => ({
      currency,
      lowest: cheapestPer(quotes, () => 1),
      perVcpu: cheapestPer(quotes, ({ vcpus }) => vcpus),
      perGiB: cheapestPer(quotes, ({ memoryGiB }) => memoryGiB),
      monthly: limit && monthlyRange(quotes, limit),
    }));
}
