import type { Machine, Offer } from './catalog.ts';

export type Market = Pick<Offer, 'region' | 'capacity'>;

interface Shelf extends Market {
  /** The positions of the machines that are offered here. */
  positions: number[];
}

/** By a list's first machine, since each request filters the catalogue into a new list of the same machines. */
const indexes = new WeakMap<Machine, { machines: Machine[]; index: Shelf[] }>();

const areSame = (a: Machine[], b: Machine[]): boolean =>
  a === b || (a.length === b.length && a.every((machine, position) => machine === b[position]));

/**
 * The machines by market. One report asks dozens of questions of the same hundred thousand offers; with this, each
 * tests a hundred markets and then only counts.
 */
export function marketsOf(machines: Machine[]): Shelf[] {
  const [first] = machines;
  if (!first) return [];
  const known = indexes.get(first);
  const index = known && areSame(known.machines, machines) ? known.index : shelve(machines);
  indexes.set(first, { machines, index });
  return index;
}

function shelve(machines: Machine[]): Shelf[] {
  const [onDemand, spot] = [new Map<string, Shelf>(), new Map<string, Shelf>()];
  machines.forEach(({ offers }, position) => {
    for (const { region, capacity } of offers) {
      const shelves = capacity === 'spot' ? spot : onDemand;
      const shelf = shelves.get(region);
      if (shelf) shelf.positions.push(position);
      else shelves.set(region, { region, capacity, positions: [position] });
    }
  });
  return [...onDemand.values(), ...spot.values()];
}
