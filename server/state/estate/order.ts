import { decodeCursor, encodeCursor } from '#server/base/cursor.ts';
import { groupInSlices, sortInSlices } from '#server/base/in-slices.ts';
import type { IndexedResource } from './indexed-resource.ts';

/** A place in an order. A cursor is one, so a page neither repeats nor skips rows when others come and go. */
export type Position = string[];

export interface Order {
  name: string;
  positionOf: (indexed: IndexedResource) => Position;
  compare: (a: Position, b: Position) => number;
}

export interface Ordered {
  resources: IndexedResource[];
  order: Order;
}

/** Something to order by that the index does not hold, such as a cluster or a cost. */
export interface Criterion {
  name: string;
  /** Undefined where there is none, or it is not known. Those come last in either direction. */
  valueOf: (indexed: IndexedResource) => string | undefined;
  compare: (a: string, b: string) => number;
}

/** The resources that have one value of a criterion. */
export type ValueGroup = [value: string | undefined, resources: IndexedResource[]];

/** As much of an array as paging needs. */
type Sequence<Item> = Pick<Item[], 'length' | 'at'>;

export interface IndexedPage {
  resources: IndexedResource[];
  total: number;
  nextCursor: string | null;
}

export const reverseOf = (order: Order): Order => ({
  ...order,
  name: `-${order.name}`,
  compare: (a, b) => order.compare(b, a),
});

/** Orders by `criterion` first, and as before within each of its values. Only the distinct values are sorted. */
export async function orderedBy(
  { resources, order }: Ordered,
  criterion: Criterion,
): Promise<Ordered & { runs: ValueGroup[] }> {
  // In a position, a value has a prefix, which tells an empty one from none.
  const stepOf = (value: string | undefined): string => (value === undefined ? '' : `=${value}`);
  const compareSteps = (a: string, b: string): number =>
    a && b ? criterion.compare(a.slice(1), b.slice(1)) : Number(!a) - Number(!b);
  const groups = await groupInSlices(resources, criterion.valueOf);
  const runs = await sortInSlices([...groups], ([a], [b]) => compareSteps(stepOf(a), stepOf(b)));
  // Many times faster than `flatMap`.
  const ordered: IndexedResource[] = [];
  for (const [, alike] of runs) for (const indexed of alike) ordered.push(indexed);
  return {
    resources: ordered,
    runs,
    order: {
      name: `${criterion.name},${order.name}`,
      positionOf: (indexed) => [stepOf(criterion.valueOf(indexed)), ...order.positionOf(indexed)],
      compare: ([a = '', ...restOfA], [b = '', ...restOfB]) =>
        compareSteps(a, b) || order.compare(restOfA, restOfB),
    },
  };
}

/** How many items pass `test`, where those that do all come first. */
export function bisect<Item>(items: Sequence<Item>, test: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(items.at(middle) as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function pageOf(
  { resources, order }: { resources: Sequence<IndexedResource>; order: Order },
  limit: number,
  cursor?: string,
): IndexedPage {
  const after = cursor === undefined ? undefined : decodeCursor(cursor, order.name);
  const start = after ? bisect(resources, (each) => order.compare(order.positionOf(each), after) <= 0) : 0;
  const length = Math.min(limit, resources.length - start);
  const page = Array.from({ length }, (_, at) => resources.at(start + at) as IndexedResource);
  const last = start + limit < resources.length ? page.at(-1) : undefined;
  return {
    resources: page,
    total: resources.length,
    nextCursor: last ? encodeCursor(order.name, order.positionOf(last)) : null,
  };
}
