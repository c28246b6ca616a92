import { stat } from 'node:fs/promises';
import type { Logger } from 'pino';
import { CLOUDS, type Cloud, type Machine } from '#core/machines/catalog.ts';
import { inRegion, isActive } from '#core/machines/constraints.ts';
import type { OfferFinder } from '#core/machines/cost.ts';
import { evaluate, type Outcome } from '#core/machines/outcome.ts';
import type { MachineQuery } from '#core/machines/query.ts';
import { buildCatalog, machinesOf } from '#providers/catalog/catalog.ts';
import { estimatedOffer } from '#providers/catalog/estimates.ts';
import type { CloudPrices } from '#providers/catalog/lists.ts';
import { inSlices } from '#server/base/in-slices.ts';
import { pricesPath, readPrices } from './files.ts';

interface CatalogVersion {
  prices: CloudPrices | undefined;
  machines: Machine[];
  regions: Set<string>;
}

/** The machines in use: the built-in table, under whatever `catalog update` has stored since. */
export class Catalog {
  readonly #dataDirectory: string;
  readonly #log: Logger;
  readonly #editions = new Map<Cloud, { stamp: string; edition: Promise<CatalogVersion> }>();
  #finder: { editions: CatalogVersion[]; findOffer: OfferFinder } | undefined;

  constructor(dataDirectory: string, log: Logger) {
    this.#dataDirectory = dataDirectory;
    this.#log = log;
  }

  /** `picked` is the caller's choice of region, for a definition whose region nothing else gives. */
  async evaluate(query: MachineQuery, picked?: string): Promise<Outcome> {
    const isOpen = query.location && query.location.region === undefined;
    const location = isOpen ? { region: picked } : query.location;
    const region = location?.region;
    const clouds = query.clouds.map(async (cloud) => {
      const { prices, machines, regions } = await this.#edition(cloud);
      // In a region that we know nothing of, every type may be on offer.
      return region === undefined || regions.has(region) ? machines : buildCatalog(cloud, prices, [region]);
    });
    const constraints = [...query.constraints];
    // A fleet has no one location: until it names regions, it spans them all.
    const spansAll = !location && !constraints.some((each) => each.facet === 'region' && isActive(each));
    if (spansAll && picked !== undefined) constraints.push(inRegion(picked));
    return evaluate((await Promise.all(clouds)).flat(), { ...query, constraints, location });
  }

  /** Looks up what a running node costs. It is the same function until the prices change. */
  async offerFinder(): Promise<OfferFinder> {
    const editions = await Promise.all(CLOUDS.map((cloud) => this.#edition(cloud)));
    if (!this.#finder?.editions.every((edition, index) => edition === editions[index])) {
      this.#finder = { editions, findOffer: finderOf(editions) };
    }
    return this.#finder.findOffer;
  }

  async #edition(cloud: Cloud): Promise<CatalogVersion> {
    const path = pricesPath(this.#dataDirectory, cloud);
    const stamp = await stat(path).then(
      ({ ino, mtimeMs }) => `${ino} ${mtimeMs}`,
      () => 'none',
    );
    const known = this.#editions.get(cloud);
    if (known?.stamp === stamp) return known.edition;
    const edition = this.#read(cloud, path);
    this.#editions.set(cloud, { stamp, edition });
    return edition;
  }

  async #read(cloud: Cloud, path: string): Promise<CatalogVersion> {
    const prices = await readPrices(path).catch((error: unknown) => {
      this.#log.warn(
        { err: error },
        'Stored prices cannot be read, so estimates are shown. Run "catalog update"',
      );
      return undefined;
    });
    const machines: Machine[] = [];
    const regions = new Set<string>();
    await inSlices(machinesOf(cloud, prices), (machine) => {
      machines.push(machine);
      for (const { region } of machine.offers) regions.add(region);
    });
    return { prices, machines, regions };
  }
}

function finderOf(editions: CatalogVersion[]): OfferFinder {
  // Azure's APIs disagree on the case of a size.
  const byName = new Map(
    editions.flatMap(({ machines, regions }) =>
      machines.map((machine) => [machine.type.toLowerCase(), { machine, regions }] as const),
    ),
  );
  return (type, region, capacity) => {
    const found = byName.get(type.toLowerCase());
    if (!found) return undefined;
    if (!found.regions.has(region)) return estimatedOffer(found.machine, region, capacity);
    return found.machine.offers.find((offer) => offer.region === region && offer.capacity === capacity);
  };
}
