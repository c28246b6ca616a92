import { groupBy } from '#core/machines/collections.ts';
import { decodeCursor, encodeCursor } from '#server/base/cursor.ts';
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

export interface IndexedPage {
  resources: IndexedResource[];
  total: number;
  nextCursor: string | null;
}

export const collator = new Intl.Collator('en', { numeric: true });

export const compareCodes = (a: string, b: string): number => (a === b ? 0 : a < b ? -1 : 1);

/** Natural order, in which only the same text is equal. */
export const compareTexts = (a: string, b: string): number =>
  a === b ? 0 : collator.compare(a, b) || compareCodes(a, b);

export function reversed({ resources, order }: Ordered): Ordered {
  return {
    resources: resources.toReversed(),
    order: { ...order, name: `-${order.name}`, compare: (a, b) => order.compare(b, a) },
  };
}

/** Orders by `criterion` first, and as before within each of its values. Only the distinct values are sorted. */
export function orderedBy({ resources, order }: Ordered, criterion: Criterion): Ordered {
  // In a position, a value has a prefix, which tells an empty one from none.
  const stepOf = (value: string | undefined): string => (value === undefined ? '' : `=${value}`);
  const compareSteps = (a: string, b: string): number =>
    a && b ? criterion.compare(a.slice(1), b.slice(1)) : Number(!a) - Number(!b);
  const runs = [...groupBy(resources, criterion.valueOf)]
    .map(([value, alike]) => ({ step: stepOf(value), alike }))
    .sort((a, b) => compareSteps(a.step, b.step));
  // Many times faster than `flatMap`.
  const ordered: IndexedResource[] = [];
  for (const { alike } of runs) for (const indexed of alike) ordered.push(indexed);
  return {
    resources: ordered,
    order: {
      name: `${criterion.name},${order.name}`,
      positionOf: (indexed) => [stepOf(criterion.valueOf(indexed)), ...order.positionOf(indexed)],
      compare: ([a = '', ...restOfA], [b = '', ...restOfB]) =>
        compareSteps(a, b) || order.compare(restOfA, restOfB),
    },
  };
}

/** How many items pass `test`, where those that do all come first. */
export function bisect<Item>(items: Item[], test: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(items[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function pageOf({ resources, order }: Ordered, limit: number, cursor?: string): IndexedPage {
  const after = cursor === undefined ? undefined : decodeCursor(cursor, order.name);
  const start = after ? bisect(resources, (each) => order.compare(order.positionOf(each), after) <= 0) : 0;
  const page = resources.slice(start, start + limit);
  const last = start + limit < resources.length ? page.at(-1) : undefined;
  return {
    resources: page,
    total: resources.length,
    nextCursor: last ? encodeCursor(order.name, order.positionOf(last)) : null,
  };
}
