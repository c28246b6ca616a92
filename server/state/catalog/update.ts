import type { Cloud } from '#core/machines/catalog.ts';
import { machineOf, NO_PRICES, priceBook } from '#providers/catalog/catalog.ts';
import { FeedError, type FeedReader } from '#providers/catalog/feeds/feed.ts';
import { loadCloud } from '#providers/catalog/feeds/load.ts';
import { listKey, type CloudPrices } from '#providers/catalog/lists.ts';
import { pricesPath, readPrices, writePrices } from './files.ts';

/** Clouds retire a few types at a time. A list that lost more than half means that the feed is broken. */
const LEAST_SHARE_KEPT = 0.5;

function refuseIfPartial(cloud: Cloud, previous: CloudPrices, loaded: CloudPrices): void {
  const known = new Map<string, number>();
  const book = priceBook(cloud, previous);
  for (const type of book.types) {
    for (const offer of machineOf(book, type).offers) {
      const isFirm = offer.confirmed && offer.hourly !== undefined;
      if (isFirm) known.set(listKey(offer), (known.get(listKey(offer)) ?? 0) + 1);
    }
  }
  for (const list of loaded.lists) {
    const before = known.get(listKey(list)) ?? 0;
    const now = list.prices.filter(([, hourly]) => hourly !== null).length;
    if (now >= before * LEAST_SHARE_KEPT) continue;
    throw new FeedError(
      `The feed has ${list.capacity} prices for ${now} types in ${list.region}, where ${before} are known, so it looks partial.`,
    );
  }
}

/** Regions that this load did not cover keep their prices, unless those are in another currency. */
function merged(previous: CloudPrices, loaded: CloudPrices): CloudPrices {
  const currency = loaded.lists[0]?.source.currency;
  const comparable = previous.lists.filter(({ source }) => source.currency === currency);
  const lists = new Map([...comparable, ...loaded.lists].map((list) => [listKey(list), list]));
  const types = new Map([...previous.types, ...loaded.types].map((type) => [type.type, type]));
  return { types: [...types.values()], lists: [...lists.values()] };
}

/** Loads one cloud's feeds and stores them. If anything fails, what was stored stays as it is. */
export async function updateCloud(
  dataDirectory: string,
  cloud: Cloud,
  reader: FeedReader,
): Promise<CloudPrices> {
  const path = pricesPath(dataDirectory, cloud);
  const stored = await readPrices(path).catch((error: unknown) => {
    // A damaged file holds nothing worth keeping, and an update is how it is mended.
    if (!(error instanceof FeedError)) throw error;
  });
  const previous = stored ?? NO_PRICES;
  const loaded = await loadCloud(cloud, reader);
  refuseIfPartial(cloud, previous, loaded);
  await writePrices(path, merged(previous, loaded));
  return loaded;
}
