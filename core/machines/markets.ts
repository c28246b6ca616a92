import type { Machine, Offer } from './catalog.ts';

export type Market = Pick<Offer, 'region' | 'capacity'>;

interface Shelf extends Market {
  /** The positions of the machines that are offered here. */
  positions: number[];
}

const indexes = new WeakMap<Machine[], Shelf[]>();

/**
 * The machines by market. One report asks dozens of questions of the same hundred thousand offers; with this, each
 * tests a hundred markets and then only counts.
 */
export function marketsOf(machines: Machine[]): Shelf[] {
  const known = indexes.get(machines);
  if (known) return known;
  const [onDemand, spot] = [new Map<string, Shelf>(), new Map<string, Shelf>()];
  machines.forEach(({ offers }, position) => {
    for (const { region, capacity } of offers) {
      const shelves = capacity === 'spot' ? spot : onDemand;
      const shelf = shelves.get(region);
      if (shelf) shelf.positions.push(position);
      else shelves.set(region, { region, capacity, positions: [position] });
    }
  });
  const index = [...onDemand.values(), ...spot.values()];
  indexes.set(machines, index);
  return index;
}
