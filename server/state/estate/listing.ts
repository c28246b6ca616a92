import type { Address } from '#core/address.ts';
import type { ResourceQuery, State } from '#core/api/resources.ts';
import type { IndexedResource } from './indexed-resource.ts';
import { bisect, collator, pageOf, type IndexedPage, type Order, type Ordered } from './order.ts';
import { Search, type Terms } from './search.ts';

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

const orderOf = (sort: IndexedSortKey): Order => ({
  name: sort,
  positionOf: (indexed) => [SORT_VALUES[sort](indexed), indexed.stored.name, indexed.key],
  compare: ([value = '', name = '', key = ''], [otherValue = '', otherName = '', otherKey = '']) =>
    collator.compare(value, otherValue) ||
    collator.compare(name, otherName) ||
    Number(key > otherKey) - Number(key < otherKey),
});

type Filters = Pick<ResourceQuery, (typeof FILTERS)[number] | 'q'>;

const FILTERS = ['connection', 'kind', 'parent', 'state'] as const;

function tagsOf(values: Filters): string[] {
  return FILTERS.flatMap((name) => (values[name] === undefined ? [] : `${name}=${values[name]}`));
}

function termsOf({ text, address, stored }: IndexedResource): Terms {
  return { text, tags: tagsOf({ ...address, state: stored.status.state }) };
}

/**
 * Every resource, kept in each order that has been asked for, so that no request has to sort. Orders and searches work
 * on slot numbers, which lie together in memory where resources do not.
 */
export class Listing {
  readonly #resources: (IndexedResource | undefined)[] = [];
  readonly #slots = new Map<IndexedResource, number>();
  readonly #freeSlots: number[] = [];
  readonly #search = new Search();
  readonly #orders = new Map<IndexedSortKey, number[]>();

  add(indexed: IndexedResource): void {
    const slot = this.#freeSlots.pop() ?? this.#resources.length;
    this.#resources[slot] = indexed;
    this.#slots.set(indexed, slot);
    this.#search.add(slot, termsOf(indexed));
    for (const [sort, slots] of this.#orders) {
      const { positionOf, compare } = orderOf(sort);
      const position = positionOf(indexed);
      const earlier = bisect(slots, (other) => compare(positionOf(this.#at(other)), position) < 0);
      slots.splice(earlier, 0, slot);
    }
  }

  delete(indexed: IndexedResource): void {
    const slot = this.#slots.get(indexed);
    if (slot === undefined) return;
    for (const order of this.#orders.values()) order.splice(order.indexOf(slot), 1);
    this.#search.delete(slot, termsOf(indexed));
    this.#slots.delete(indexed);
    this.#resources[slot] = undefined;
    this.#freeSlots.push(slot);
  }

  /** Without `visible`, everything is. */
  select(filters: Filters, visible?: (address: Address) => boolean, sort: IndexedSortKey = 'name'): Ordered {
    const { q = '' } = filters;
    const found = this.#search
      .select(this.#ordered(sort), { text: q, tags: tagsOf(filters) })
      .map((slot) => this.#at(slot));
    const words = q.toLowerCase().split(/\s+/);
    // With a scope, a search must not confirm a name from outside it.
    const isFound = ({ address, ownText }: IndexedResource): boolean =>
      visible?.(address) === true && (ownText === undefined || words.every((word) => ownText.includes(word)));
    return { resources: visible ? found.filter(isFound) : found, order: orderOf(sort) };
  }

  /** The first resources by name. */
  page(query: Filters & { limit: number }, visible?: (address: Address) => boolean): IndexedPage {
    return pageOf(this.select(query, visible), query.limit);
  }

  #at(slot: number): IndexedResource {
    const indexed = this.#resources[slot];
    if (!indexed) throw new RangeError(`Slot ${slot} of the listing is empty`);
    return indexed;
  }

  #ordered(sort: IndexedSortKey): number[] {
    const { positionOf, compare } = orderOf(sort);
    const order =
      this.#orders.get(sort) ??
      [...this.#slots]
        .map(([indexed, slot]) => ({ slot, position: positionOf(indexed) }))
        .toSorted((a, b) => compare(a.position, b.position))
        .map(({ slot }) => slot);
    this.#orders.set(sort, order);
    return order;
  }
}
