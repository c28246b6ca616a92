import { setImmediate as nextTurn } from 'node:timers/promises';

const BATCH = 200;

/** Converts a list of any length, and lets the event loop run between one batch and the next. */
export async function inBatches<Item, Result>(
  items: Item[],
  convert: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let start = 0; start < items.length; start += BATCH) {
    if (start > 0) await nextTurn();
    results.push(...(await Promise.all(items.slice(start, start + BATCH).map((item) => convert(item)))));
  }
  return results;
}
