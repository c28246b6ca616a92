import type { Machine, Offer } from './catalog.ts';

export type Market = Pick<Offer, 'region' | 'capacity'>;

interface MarketListing extends Market {
  /** The positions of the machines that are offered here. */
  positions: number[];
}

/** By a list's first machine, since each request filters the catalogue into a new list of the same machines. */
const indexes = new WeakMap<Machine, { machines: Machine[]; index: MarketListing[] }>();

const areSame = (a: Machine[], b: Machine[]): boolean =>
  a === b || (a.length === b.length && a.every((machine, position) => machine === b[position]));

/**
 * The machines by market. One report asks dozens of questions of the same hundred thousand offers; with this, each
 * tests a hundred markets and then only counts.
 */
export function marketsOf(machines: Machine[]): MarketListing[] {
  const [first] = machines;
  if (!first) return [];
  const known = indexes.get(first);
  const index = known && areSame(known.machines, machines) ? known.index : listByMarket(machines);
  indexes.set(first, { machines, index });
  return index;
}

function listByMarket(machines: Machine[]): MarketListing[] {
  const [onDemand, spot] = [new Map<string, MarketListing>(), new Map<string, MarketListing>()];
  machines.forEach(({ offers }, position) => {
    for (const { region, capacity } of offers) {
      const regions = capacity === 'spot' ? spot : onDemand;
      const listing = regions.get(region);
      if (listing) listing.positions.push(position);
      else regions.set(region, { region, capacity, positions: [position] });
    }
  });
  return [...onDemand.values(), ...spot.values()];
}
