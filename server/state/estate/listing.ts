import type { Address, Place } from '#core/address.ts';
import type { ResourceQuery, State } from '#core/api/resources.ts';
import { groupBy } from '#core/machines/collections.ts';
import type { IndexedResource } from './indexed-resource.ts';
import {
  bisect,
  collator,
  compareCodes,
  compareTexts,
  pageOf,
  type IndexedPage,
  type Order,
  type Ordered,
} from './order.ts';
import { Search } from './search.ts';

/** What needs attention comes first. */
export const STATES = ['failing', 'pending', 'deleting', 'unknown', 'ready'] as const satisfies State[];

const SORT_VALUES = {
  name: () => '',
  kind: ({ shared }) => shared.summary.title,
  connection: ({ address }) => address.connection,
  parent: ({ shared }) => shared.parentName,
  state: ({ stored }) => String(STATES.indexOf(stored.status.state)),
  updatedAt: ({ stored }) => stored.updatedAt ?? stored.createdAt ?? '',
} satisfies Record<string, (indexed: IndexedResource) => string>;

export type IndexedSortKey = keyof typeof SORT_VALUES;
export const INDEXED_SORT_KEYS = Object.keys(SORT_VALUES) as IndexedSortKey[];

/** Times are all distinct, and sort by their characters many times faster than by a collator. */
const comparerOf = (sort: IndexedSortKey): typeof compareTexts =>
  sort === 'updatedAt' ? compareCodes : compareTexts;

const orderOf = (sort: IndexedSortKey, compareValues = comparerOf(sort)): Order => ({
  name: sort,
  positionOf: (indexed) => [SORT_VALUES[sort](indexed), indexed.stored.name, indexed.key],
  compare: ([value = '', name = '', key = ''], [otherValue = '', otherName = '', otherKey = '']) =>
    compareValues(value, otherValue) || collator.compare(name, otherName) || compareCodes(key, otherKey),
});

/** A test of resources. `place` spares asking about each: it answers for all at a place, or is undefined if they differ. */
export interface Sieve {
  (address: Address): boolean;
  place?: (place: Place) => boolean | undefined;
}

type Filters = Pick<ResourceQuery, (typeof FILTERS)[number] | 'q'> & { within?: Sieve };

const FILTERS = ['connection', 'kind', 'parent', 'state'] as const;

function tagsOf(values: Filters): string[] {
  return FILTERS.flatMap((name) => (values[name] === undefined ? [] : `${name}=${values[name]}`));
}

interface KeptOrder {
  slots: number[];
  /** Some of them are of deleted resources. */
  hasDeleted: boolean;
  /** The resources in them, until the next change. */
  resources?: IndexedResource[];
}

/**
 * Every resource, kept in each order that has been asked for, so that no request has to sort. Orders and searches work
 * on slot numbers, which lie together in memory where resources do not.
 */
export class Listing {
  /** It grows with every change. */
  revision = 0;
  readonly #resources: (IndexedResource | undefined)[] = [];
  readonly #places: (Place | undefined)[] = [];
  readonly #slots = new Map<IndexedResource, number>();
  /** Slots that the orders and the search may still hold. Taking each out by itself would go through them all. */
  #deleted = new Set<number>();
  readonly #freeSlots: number[] = [];
  readonly #search = new Search();
  /** The order by name grows with the index, and the others are made from it. */
  readonly #orders = new Map<IndexedSortKey, KeptOrder>([['name', { slots: [], hasDeleted: false }]]);

  add(indexed: IndexedResource): void {
    const { text, address, shared, stored } = indexed;
    const slot = this.#freeSlots.pop() ?? this.#resources.length;
    this.revision++;
    this.#resources[slot] = indexed;
    this.#places[slot] = shared.place;
    this.#slots.set(indexed, slot);
    this.#search.add(slot, { text, tags: tagsOf({ ...address, state: stored.status.state }) });
    for (const [sort, order] of this.#orders) {
      const { positionOf, compare } = orderOf(sort);
      const position = positionOf(indexed);
      const earlier = bisect(order.slots, (other) => compare(positionOf(this.#at(other)), position) < 0);
      order.slots.splice(earlier, 0, slot);
      order.resources = undefined;
    }
  }

  delete(indexed: IndexedResource): void {
    const slot = this.#slots.get(indexed);
    if (slot === undefined) return;
    this.revision++;
    this.#slots.delete(indexed);
    this.#deleted.add(slot);
    for (const order of this.#orders.values())
      Object.assign(order, { hasDeleted: true, resources: undefined });
    if (this.#deleted.size > this.#slots.size / 2) this.#sweep();
  }

  /** Without `visible`, everything is. The list may be shared with other callers, and must not be changed. */
  select(filters: Filters, visible?: Sieve, sort: IndexedSortKey = 'name'): Ordered {
    const { q = '', within } = filters;
    const kept = this.#ordered(sort);
    let slots = this.#search.select(kept.slots, { text: q, tags: tagsOf(filters) });
    for (const sieve of [visible, within]) if (sieve) slots = this.#sift(slots, sieve);
    const resourcesIn = (): IndexedResource[] => slots.map((slot) => this.#at(slot));
    const found = slots === kept.slots ? (kept.resources ??= resourcesIn()) : resourcesIn();
    const words = q.toLowerCase().split(/\s+/);
    // With a scope, a search must not confirm a name from outside it.
    const isFound = ({ ownText }: IndexedResource): boolean =>
      ownText === undefined || words.every((word) => ownText.includes(word));
    return { resources: visible && q ? found.filter(isFound) : found, order: orderOf(sort) };
  }

  /** The first resources by name. */
  page(query: Filters & { limit: number }, visible?: Sieve): IndexedPage {
    return pageOf(this.select(query, visible), query.limit);
  }

  #at(slot: number): IndexedResource {
    const indexed = this.#resources[slot];
    if (!indexed) throw new RangeError(`Slot ${slot} of the listing is empty`);
    return indexed;
  }

  #sift(slots: number[], sieve: Sieve): number[] {
    const places = this.#places;
    const verdicts = { out: 0, in: 1, ask: 2 };
    const bySlot = new Uint8Array(places.length);
    // The resources of one place mostly have slots in a row.
    for (let start = 0, end = 1; start < places.length; start = end++) {
      const place = places[start];
      while (end < places.length && places[end] === place) end++;
      const verdict = place ? sieve.place?.(place) : false;
      if (verdict !== false) bySlot.fill(verdict ? verdicts.in : verdicts.ask, start, end);
    }
    return slots.filter(
      (slot) =>
        bySlot[slot] !== verdicts.out && (bySlot[slot] === verdicts.in || sieve(this.#at(slot).address)),
    );
  }

  #sweep(): void {
    for (const sort of this.#orders.keys()) this.#ordered(sort);
    this.#search.forget(this.#deleted);
    for (const slot of this.#deleted) {
      this.#resources[slot] = this.#places[slot] = undefined;
      this.#freeSlots.push(slot);
    }
    this.#deleted = new Set();
  }

  #ordered(sort: IndexedSortKey): KeptOrder {
    const order = this.#orders.get(sort) ?? { slots: this.#sorted(sort), hasDeleted: false };
    this.#orders.set(sort, order);
    if (order.hasDeleted) order.slots = order.slots.filter((slot) => !this.#deleted.has(slot));
    order.hasDeleted = false;
    return order;
  }

  /** Only the distinct values are sorted. */
  #sorted(sort: IndexedSortKey): number[] {
    const byValue = groupBy(this.#ordered('name').slots, (slot) => SORT_VALUES[sort](this.#at(slot)));
    return [...byValue.keys()].sort(comparerOf(sort)).flatMap((value) => byValue.get(value) ?? []);
  }
}
