import type { Capacity, Cloud, Machine, MachineType, Offer, PriceSource } from '#core/machines/catalog.ts';
import { groupBy, unique } from '#core/machines/collections.ts';
import { byHourly } from '#core/machines/prices.ts';
import { estimatesOf, type OfferAt } from './estimates.ts';
import { regionsOf } from './facts/regions.ts';
import type { CloudPrices, PriceList } from './lists.ts';
import { BUILT_IN_TYPES, machineType } from './types.ts';

export const NO_PRICES: CloudPrices = { types: [], lists: [] };

type PriceIndex = Record<Capacity, Map<string, Map<string, Offer>>>;

const CAPACITIES: Capacity[] = ['on-demand', 'spot'];

/** A feed knows a type's size better; the built-in table knows its GPUs, which most feeds leave out. */
function typesOf(cloud: Cloud, loaded: CloudPrices): MachineType[] {
  const types = new Map(
    BUILT_IN_TYPES.filter((type) => type.cloud === cloud).map((type) => [type.type, type]),
  );
  for (const { type, family, gpus, accelerator, architecture, vcpus, memoryGiB } of loaded.types) {
    const derived = machineType(cloud, family, type, {
      vcpus,
      memoryGiB,
      gpus: gpus ?? types.get(type)?.gpus,
    });
    types.set(type, {
      ...derived,
      accelerator: derived.accelerator ?? accelerator,
      architecture: architecture ?? derived.architecture,
    });
  }
  return [...types.values()];
}

/** Each list's offers, by capacity, region and type. Lists from one source share one object, so that it is named once. */
function indexLists(lists: PriceList[]): PriceIndex {
  const index: PriceIndex = { 'on-demand': new Map(), spot: new Map() };
  for (const alike of groupBy(lists, ({ source }) => JSON.stringify(source)).values()) {
    const source: PriceSource = { ...alike[0].source, estimate: false };
    for (const { region, capacity, prices } of alike) {
      const offers = prices.map(([type, hourly, monthlyCap]): [string, Offer] => [
        type,
        { region, capacity, confirmed: true, hourly: hourly ?? undefined, monthlyCap, source },
      ]);
      index[capacity].set(region, new Map(offers));
    }
  }
  return index;
}

/** One cloud's types, and what each costs where: loaded prices where there are any, and the built-in table for the rest. */
export interface PriceBook {
  types: MachineType[];
  regions: string[];
  offersOf(type: MachineType): OfferAt;
}

export function priceBook(cloud: Cloud, loaded: CloudPrices = NO_PRICES): PriceBook {
  const lists = indexLists(loaded.lists);
  const currency = loaded.lists[0]?.source.currency;
  return {
    types: typesOf(cloud, loaded),
    regions: unique([...regionsOf(cloud), ...loaded.lists.map(({ region }) => region)]),
    offersOf(type) {
      const estimate = estimatesOf(type);
      return (region, capacity) => {
        const list = lists[capacity].get(region);
        if (list) return list.get(type.type);
        const offer = estimate(region, capacity);
        // An account that is billed in dollars has no use for an estimate in euros.
        const isComparable = currency === undefined || currency === offer?.source.currency;
        return offer && !isComparable ? { ...offer, hourly: undefined, monthlyCap: undefined } : offer;
      };
    },
  };
}

/** A type with its offers in these regions. */
export function machineOf(book: PriceBook, type: MachineType, regions = book.regions): Machine {
  const offerAt = book.offersOf(type);
  const offers: Offer[] = [];
  for (const region of regions) {
    for (const capacity of CAPACITIES) {
      const offer = offerAt(region, capacity);
      if (offer) offers.push(offer);
    }
  }
  return { ...type, offers: offers.sort(byHourly) };
}
