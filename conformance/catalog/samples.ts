import { CLOUDS } from '#core/machines/catalog.ts';
import { buildCatalog } from '#providers/catalog/testing/catalog.ts';
import { folderReader } from '#providers/catalog/feeds/folder.ts';
import { loadCloud } from '#providers/catalog/feeds/load.ts';
import { upstreamPath } from '../upstream.ts';

export async function loadSamples() {
  const reader = folderReader(upstreamPath('catalog'));
  return Object.fromEntries(
    await Promise.all(CLOUDS.map(async (cloud) => [cloud, await loadCloud(cloud, reader)])),
  );
}

/** How far the built-in estimates are from the samples' prices, as a share of the true price. */
export function estimateErrors(cloud, loaded, capacity) {
  const machines = new Map(buildCatalog(cloud).map((machine) => [machine.type, machine]));
  const errors = loaded.lists
    .filter((list) => list.capacity === capacity)
    .flatMap(({ region, prices }) =>
      prices.flatMap(([type, price]) => {
        const offer = machines
          .get(type)
          ?.offers.find((each) => each.region === region && each.capacity === capacity);
        return price && offer?.hourly
          ? [{ type, region, error: Math.abs(offer.hourly - price) / price }]
          : [];
      }),
    )
    .toSorted((a, b) => a.error - b.error);
  const at = (share) => errors[Math.floor((errors.length - 1) * share)];
  return { prices: errors.length, median: at(0.5).error, p90: at(0.9).error, worst: at(1) };
}
