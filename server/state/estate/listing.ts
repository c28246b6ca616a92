import type { Address, Place } from '#core/address.ts';
import type { ResourceQuery, State } from '#core/api/resources.ts';
import { collator, compareCodes, compareTexts } from '#server/base/compare.ts';
import { groupInSlices, inSlices, sortInSlices } from '#server/base/in-slices.ts';
import type { IndexedResource } from './indexed-resource.ts';
import { bisect, pageOf, reverseOf, type IndexedPage, type Order, type Ordered } from './order.ts';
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
export interface AddressFilter {
  (address: Address): boolean;
  place?: (place: Place) => boolean | undefined;
}

type Filters = Pick<ResourceQuery, (typeof FILTERS)[number] | 'q'> & { within?: AddressFilter };

const FILTERS = ['connection', 'kind', 'parent', 'state'] as const;

function tagsOf(values: Filters): string[] {
  return FILTERS.flatMap((name) => (values[name] === undefined ? [] : `${name}=${values[name]}`));
}

export interface Sorting {
  sort?: IndexedSortKey;
  descending?: boolean;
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
  /** The orders that are being made, and the slots that were added meanwhile. */
  readonly #making = new Map<IndexedSortKey, { added: number[]; made: Promise<void> }>();

  /** `text` is what a search looks in. */
  add(indexed: IndexedResource, text: string): void {
    const { address, shared, stored } = indexed;
    const slot = this.#freeSlots.pop() ?? this.#resources.length;
    this.revision++;
    this.#resources[slot] = indexed;
    this.#places[slot] = shared.place;
    this.#slots.set(indexed, slot);
    this.#search.add(slot, { text, tags: tagsOf({ ...address, state: stored.status.state }) });
    for (const [sort, order] of this.#orders) this.#insert(slot, sort, order);
    for (const { added } of this.#making.values()) added.push(slot);
  }

  delete(indexed: IndexedResource): void {
    const slot = this.#slots.get(indexed);
    if (slot === undefined) return;
    this.revision++;
    this.#deleted.add(slot);
    for (const order of this.#orders.values()) {
      order.hasDeleted = true;
      order.resources = undefined;
    }
    if (this.#deleted.size > this.#slots.size / 3 && this.#making.size === 0) this.#sweep();
  }

  /** Call before asking for any order but that by name. */
  async keep(sort: IndexedSortKey): Promise<void> {
    if (this.#orders.has(sort)) return;
    const added: number[] = [];
    const making = this.#making.get(sort) ?? { added, made: this.#make(sort, added) };
    this.#making.set(sort, making);
    await making.made;
  }

  /** Without `visible`, everything is. The list may be shared with other callers, and must not be changed. */
  select(filters: Filters, visible?: AddressFilter, { sort = 'name', descending }: Sorting = {}): Ordered {
    const kept = this.#ordered(sort);
    const slots = this.#passing(kept.slots, filters, visible);
    const all = (): IndexedResource[] => Array.from(slots, (slot) => this.#at(slot));
    if (descending) return { resources: all().reverse(), order: reverseOf(orderOf(sort)) };
    return { resources: slots === kept.slots ? (kept.resources ??= all()) : all(), order: orderOf(sort) };
  }

  /** One page of what `select` would give. It touches no resource outside the page. */
  page(
    query: Filters & { limit: number; cursor?: string },
    visible?: AddressFilter,
    { sort = 'name', descending }: Sorting = {},
  ): IndexedPage {
    const slots = this.#passing(this.#ordered(sort).slots, query, visible);
    const at = (index: number): IndexedResource => this.#at(slots.at(descending ? -1 - index : index) ?? -1);
    const order = descending ? reverseOf(orderOf(sort)) : orderOf(sort);
    return pageOf({ resources: { length: slots.length, at }, order }, query.limit, query.cursor);
  }

  /** Whether a search for one word, in lower case, finds a resource. It holds for those that are here now. */
  finderOf(word: string, isScoped: boolean): (indexed: IndexedResource) => boolean {
    let found: Uint8Array | undefined;
    return (indexed) => {
      if (isScoped && indexed.ownText !== undefined) return indexed.ownText.includes(word);
      found ??= this.#search.matching({ text: word, tags: [] });
      return found[this.#slots.get(indexed) ?? -1] === 1;
    };
  }

  #at(slot: number): IndexedResource {
    const indexed = this.#resources[slot];
    if (!indexed) throw new RangeError(`Slot ${slot} of the listing is empty`);
    return indexed;
  }

  #passing(slots: number[], filters: Filters, visible: AddressFilter | undefined): number[] | Int32Array {
    const { q = '', within } = filters;
    const tags = tagsOf(filters);
    if (!q && tags.length === 0 && !visible && !within) return slots;
    const passes = this.#search.matching({ text: q, tags });
    for (const test of [visible, within]) if (test) this.#narrow(passes, test);
    const found = marked(slots, passes);
    if (!visible || !q) return found;
    // With a scope, a search must not confirm a name from outside it.
    const words = q.toLowerCase().split(/\s+/);
    return found.filter((slot) => {
      const { ownText } = this.#at(slot);
      return ownText === undefined || words.every((word) => ownText.includes(word));
    });
  }

  #narrow(passes: Uint8Array, test: AddressFilter): void {
    const places = this.#places;
    // The resources of one place mostly have slots in a row.
    for (let start = passes.indexOf(1), end = 0; start >= 0; start = passes.indexOf(1, end)) {
      const place = places[start];
      for (end = start + 1; end < places.length && places[end] === place;) end++;
      const verdict = place ? test.place?.(place) : false;
      if (verdict === false) passes.fill(0, start, end);
      if (verdict !== undefined) continue;
      for (let slot = start; slot < end; slot++)
        if (passes[slot] && !test(this.#at(slot).address)) passes[slot] = 0;
    }
  }

  #insert(slot: number, sort: IndexedSortKey, order: KeptOrder): void {
    const { positionOf, compare } = orderOf(sort);
    const position = positionOf(this.#at(slot));
    const earlier = bisect(order.slots, (other) => compare(positionOf(this.#at(other)), position) < 0);
    order.slots.splice(earlier, 0, slot);
    order.resources = undefined;
  }

  #sweep(): void {
    for (const sort of this.#orders.keys()) this.#ordered(sort);
    this.#search.forget(this.#deleted);
    for (const slot of this.#deleted) {
      this.#slots.delete(this.#at(slot));
      this.#resources[slot] = this.#places[slot] = undefined;
      this.#freeSlots.push(slot);
    }
    this.#deleted = new Set();
  }

  #ordered(sort: IndexedSortKey): KeptOrder {
    const order = this.#orders.get(sort);
    if (!order) throw new RangeError(`The listing is not kept by ${sort}`);
    if (order.hasDeleted) order.slots = order.slots.filter((slot) => !this.#deleted.has(slot));
    order.hasDeleted = false;
    return order;
  }

  /** Only the distinct values are sorted. No slot is freed meanwhile. */
  async #make(sort: IndexedSortKey, added: number[]): Promise<void> {
    const byName = [...this.#ordered('name').slots];
    const byValue = await groupInSlices(byName, (slot) => SORT_VALUES[sort](this.#at(slot)));
    const order: KeptOrder = { slots: [], hasDeleted: true };
    await inSlices(await sortInSlices([...byValue.keys()], comparerOf(sort)), (value) => {
      for (const slot of byValue.get(value) ?? []) order.slots.push(slot);
    });
    for (const slot of added) this.#insert(slot, sort, order);
    this.#orders.set(sort, order);
    this.#making.delete(sort);
  }
}

function marked(slots: number[], marks: Uint8Array): Int32Array {
  const found = new Int32Array(slots.length);
  let count = 0;
  for (let at = 0; at < slots.length; at++) {
    const slot = slots[at] ?? 0;
    if (marks[slot]) found[count++] = slot;
  }
  return found.subarray(0, count);
}
