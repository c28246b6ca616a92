import { setImmediate as nextTurn } from 'node:timers/promises';
import { badRequest } from './gateway-error.ts';

/** How long other requests may have to wait. */
const SLICE_MS = 8;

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
