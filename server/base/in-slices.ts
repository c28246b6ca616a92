import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';
import { badRequest } from './gateway-error.ts';

/** How long other requests may have to wait. */
const SLICE_MS = 8;

/** For work in a few large steps. Await the returned function between steps: it yields to the event loop once a slice is used up. */
export function createYielder(): () => Promise<void> {
  let until = performance.now() + SLICE_MS;
  return async () => {
    if (performance.now() < until) return;
    await nextTurn();
    until = performance.now() + SLICE_MS;
  };
}

export type Queue = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** Runs CPU-bound jobs one after another. Run together, each would take a slice in every turn of the event loop, and delay requests. */
export function oneAtATime(): Queue {
  const limit = pLimit(1);
  let yieldIfDue = createYielder();
  let waiting = 0;
  return (work) => {
    if (waiting++ === 0) yieldIfDue = createYielder();
    return limit(() => yieldIfDue().then(work)).finally(() => waiting--);
  };
}

/** Visits every item, and lets the event loop run in between. It stops, and rejects, once `signal` is aborted. */
export async function inSlices<Item>(
  items: Iterable<Item>,
  visit: (item: Item) => unknown,
  signal?: AbortSignal,
): Promise<void> {
  let until = performance.now() + SLICE_MS;
  for (const item of items) {
    const visited = visit(item);
    if (visited instanceof Promise) await visited;
    if (performance.now() < until) continue;
    await nextTurn();
    if (signal?.aborted) throw badRequest('The request was cancelled.');
    until = performance.now() + SLICE_MS;
  }
}

/** One item after another, also where `convert` is asynchronous. */
export async function mapInSlices<Item, Result>(
  items: Iterable<Item>,
  convert: (item: Item) => Result | Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  await inSlices(items, (item) => {
    const result = convert(item);
    return result instanceof Promise ? result.then((value) => results.push(value)) : results.push(result);
  });
  return results;
}

export async function filterInSlices<Item>(
  items: Iterable<Item>,
  test: (item: Item) => unknown,
): Promise<Item[]> {
  const kept: Item[] = [];
  await inSlices(items, (item) => test(item) && kept.push(item));
  return kept;
}

/** Groups come in the order first seen. */
export async function groupInSlices<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Promise<Map<Key, Item[]>> {
  const groups = new Map<Key, Item[]>();
  await inSlices(items, (item) => {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  });
  return groups;
}

/** This many are sorted in one go. */
const SHORT_RUN = 2000;

/** A sorted copy, in which equals keep their order. */
export async function sortInSlices<Item>(
  items: Item[],
  compare: (a: Item, b: Item) => number,
): Promise<Item[]> {
  if (items.length <= SHORT_RUN) return items.toSorted(compare);
  const halves: Item[][] = [];
  const middle = items.length >> 1;
  await inSlices([items.slice(0, middle), items.slice(middle)], async (half) =>
    halves.push(await sortInSlices(half, compare)),
  );
  const [first = [], second = []] = halves;
  const merged: Item[] = [];
  let [inFirst, inSecond] = [0, 0];
  await inSlices(items, () => {
    const [a, b] = [first[inFirst] as Item, second[inSecond] as Item];
    const takesFirst = inSecond === second.length || (inFirst < first.length && compare(a, b) <= 0);
    merged.push(takesFirst ? a : b);
    if (takesFirst) inFirst++;
    else inSecond++;
  });
  return merged;
}
