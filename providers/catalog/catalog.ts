import type { Capacity, Cloud, Machine, MachineType, Offer, PriceSource } from '#core/machines/catalog.ts';
import { groupBy, unique } from '#core/machines/collections.ts';
import { byHourly } from '#core/machines/prices.ts';
import { estimatedOffer } from './estimates.ts';
import { regionsOf } from './facts/regions.ts';
import { listKey, type CloudPrices, type PriceList } from './lists.ts';
import { BUILT_IN_TYPES, machineType } from './types.ts';

export const NO_PRICES: CloudPrices = { types: [], lists: [] };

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

/** Each list's offers by type. Lists from one source share one object, so that it is named once. */
function indexLists(lists: PriceList[]): Map<string, Map<string, Offer>> {
  const index = new Map<string, Map<string, Offer>>();
  for (const alike of groupBy(lists, ({ source }) => JSON.stringify(source)).values()) {
    const source: PriceSource = { ...alike[0].source, estimate: false };
    for (const { region, capacity, prices } of alike) {
      const offers = prices.map(([type, hourly, monthlyCap]): [string, Offer] => [
        type,
        { region, capacity, confirmed: true, hourly: hourly ?? undefined, monthlyCap, source },
      ]);
      index.set(listKey({ region, capacity }), new Map(offers));
    }
  }
  return index;
}

/** One cloud's machines: loaded prices where there are any, and the built-in table for the rest. */
export function buildCatalog(cloud: Cloud, loaded?: CloudPrices, only?: string[]): Machine[] {
  return [...machinesOf(cloud, loaded, only)];
}

/** The same, each made when it is asked for. */
export function* machinesOf(
  cloud: Cloud,
  loaded: CloudPrices = NO_PRICES,
  only?: string[],
): Iterable<Machine> {
  const regions = only ?? unique([...regionsOf(cloud), ...loaded.lists.map(({ region }) => region)]);
  const lists = indexLists(loaded.lists.filter(({ region }) => regions.includes(region)));
  const currency = loaded.lists[0]?.source.currency;
  const markets = regions.flatMap((region) =>
    CAPACITIES.map((capacity) => ({ region, capacity, list: lists.get(listKey({ region, capacity })) })),
  );

  function estimate(type: MachineType, region: string, capacity: Capacity): Offer | undefined {
    const offer = estimatedOffer(type, region, capacity);
    // An account that is billed in dollars has no use for an estimate in euros.
    const isComparable = currency === undefined || currency === offer?.source.currency;
    return offer && !isComparable ? { ...offer, hourly: undefined, monthlyCap: undefined } : offer;
  }

  for (const type of typesOf(cloud, loaded)) {
    const offers = markets
      .map(({ region, capacity, list }) => (list ? list.get(type.type) : estimate(type, region, capacity)))
      .filter((offer) => offer !== undefined);
    yield { ...type, offers: offers.toSorted(byHourly) };
  }
}
