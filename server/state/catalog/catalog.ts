import { stat } from 'node:fs/promises';
import { CLOUDS, type Cloud, type Machine, type Offer } from '#core/machines/catalog.ts';
import { inRegion, isActive } from '#core/machines/constraints.ts';
import type { OfferFinder } from '#core/machines/cost.ts';
import { evaluate, type Outcome } from '#core/machines/outcome.ts';
import type { MachineQuery } from '#core/machines/query.ts';
import { machineOf, priceBook, type PriceBook } from '#providers/catalog/catalog.ts';
import { cached } from '#providers/kit/cached.ts';
import { mapInSlices } from '#server/base/in-slices.ts';
import type { Logger } from '#server/base/log.ts';
import { pricesPath, readPrices } from './files.ts';

/** How soon `catalog update` is noticed. */
const RECHECK_MS = 1000;

interface CatalogVersion {
  book: PriceBook;
  /** Every offer of the cloud. Pricing running nodes does without them. */
  machines?: Promise<Machine[]>;
}

/** The machines in use: the built-in table, under whatever `catalog update` has stored since. */
export class Catalog {
  readonly #dataDirectory: string;
  readonly #log: Logger;
  readonly #versions = new Map<Cloud, { stamp: string; version: Promise<CatalogVersion> }>();
  readonly #version = cached(RECHECK_MS, (cloud) => this.#load(cloud as Cloud));
  #finder: { versions: CatalogVersion[]; findOffer: OfferFinder } | undefined;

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
      const version = await this.#version(cloud);
      const { book } = version;
      // In a region that we know nothing of, every type may be on offer.
      if (region !== undefined && !book.regions.includes(region)) return machinesOf(book, [region]);
      return (version.machines ??= machinesOf(book));
    });
    const constraints = [...query.constraints];
    // A fleet has no one location: until it names regions, it spans them all.
    const spansAll = !location && !constraints.some((each) => each.facet === 'region' && isActive(each));
    if (spansAll && picked !== undefined) constraints.push(inRegion(picked));
    return evaluate((await Promise.all(clouds)).flat(), { ...query, constraints, location });
  }

  /** Looks up what a running node costs. It is the same function until the prices change. */
  async offerFinder(): Promise<OfferFinder> {
    const versions = await Promise.all(CLOUDS.map((cloud) => this.#version(cloud)));
    if (!this.#finder?.versions.every((version, index) => version === versions[index])) {
      this.#finder = { versions, findOffer: finderOf(versions) };
    }
    return this.#finder.findOffer;
  }

  async #load(cloud: Cloud): Promise<CatalogVersion> {
    const path = pricesPath(this.#dataDirectory, cloud);
    const stamp = await stat(path).then(
      ({ ino, mtimeMs }) => `${ino} ${mtimeMs}`,
      () => 'none',
    );
    const known = this.#versions.get(cloud);
    if (known?.stamp === stamp) return known.version;
    const version = this.#read(cloud, path);
    this.#versions.set(cloud, { stamp, version });
    return version;
  }

  async #read(cloud: Cloud, path: string): Promise<CatalogVersion> {
    const prices = await readPrices(path).catch((error: unknown) => {
      this.#log
        .withError(error)
        .warn('Stored prices cannot be read, so estimates are shown. Run "catalog update"');
      return undefined;
    });
    return { book: priceBook(cloud, prices) };
  }
}

const machinesOf = (book: PriceBook, regions?: string[]): Promise<Machine[]> =>
  mapInSlices(book.types, (type) => machineOf(book, type, regions));

function finderOf(versions: CatalogVersion[]): OfferFinder {
  // Azure's APIs disagree on the case of a size.
  const byName = new Map(
    versions.flatMap(({ book }) =>
      book.types.map((type) => [type.type.toLowerCase(), { book, type }] as const),
    ),
  );
  // Thousands of nodes share a few offers.
  const offers = new Map<string, Offer | undefined>();
  return (name, region, capacity) => {
    const found = byName.get(name.toLowerCase());
    if (!found) return undefined;
    const key = `${name} ${region} ${capacity}`;
    if (!offers.has(key)) offers.set(key, found.book.offersOf(found.type)(region, capacity));
    return offers.get(key);
  };
}
