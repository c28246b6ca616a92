import type { Address } from '#core/address.ts';
import type { ResourceQuery, SortKey, State } from '#core/api/resources.ts';
import { decodeCursor, encodeCursor } from '../http/cursor.ts';
import type { Entry } from './entry.ts';
import { Search, type Terms } from './search.ts';

export interface EntryPage {
  entries: Entry[];
  total: number;
  nextCursor: string | null;
}

/** What needs attention comes first. */
export const STATES = ['failing', 'pending', 'deleting', 'unknown', 'ready'] as const satisfies State[];

const SORT_VALUES: Record<SortKey, (entry: Entry) => string> = {
  name: () => '',
  kind: ({ setting }) => setting.summary.title,
  connection: ({ address }) => address.connection,
  parent: ({ setting }) => setting.parentName,
  state: ({ stored }) => String(STATES.indexOf(stored.status.state)),
  updatedAt: ({ stored }) => stored.updatedAt ?? stored.createdAt ?? '',
};

export const SORT_KEYS = Object.keys(SORT_VALUES) as SortKey[];

/** A place in an order. A cursor is one, so a page neither repeats nor skips rows when others come and go. */
type Position = [value: string, name: string, key: string];

const positionOf = (sort: SortKey, entry: Entry): Position => [
  SORT_VALUES[sort](entry),
  entry.stored.name,
  entry.key,
];

const collator = new Intl.Collator('en', { numeric: true });

function compare(a: Position, b: Position): number {
  return (
    collator.compare(a[0], b[0]) || collator.compare(a[1], b[1]) || Number(a[2] > b[2]) - Number(a[2] < b[2])
  );
}

const FILTERS = ['connection', 'kind', 'parent', 'state'] as const;

function tagsOf(values: Pick<ResourceQuery, (typeof FILTERS)[number]>): string[] {
  return FILTERS.flatMap((name) => (values[name] === undefined ? [] : `${name}=${values[name]}`));
}

function termsOf({ text, address, stored }: Entry): Terms {
  return { text, tags: tagsOf({ ...address, state: stored.status.state }) };
}

/**
 * Every entry, kept in each order that has been asked for, so that no request has to sort. Orders and searches work
 * on slot numbers, which lie together in memory where entries do not.
 */
export class Listing {
  readonly #entries: (Entry | undefined)[] = [];
  readonly #slots = new Map<Entry, number>();
  readonly #freeSlots: number[] = [];
  readonly #search = new Search();
  readonly #orders = new Map<SortKey, number[]>();

  add(entry: Entry): void {
    const slot = this.#freeSlots.pop() ?? this.#entries.length;
    this.#entries[slot] = entry;
    this.#slots.set(entry, slot);
    this.#search.add(slot, termsOf(entry));
    for (const [sort, order] of this.#orders)
      order.splice(this.#bisect(order, sort, positionOf(sort, entry)), 0, slot);
  }

  delete(entry: Entry): void {
    const slot = this.#slots.get(entry);
    if (slot === undefined) return;
    for (const order of this.#orders.values()) order.splice(order.indexOf(slot), 1);
    this.#search.delete(slot, termsOf(entry));
    this.#slots.delete(entry);
    this.#entries[slot] = undefined;
    this.#freeSlots.push(slot);
  }

  /** Without `visible`, everything is. */
  page(query: ResourceQuery & { limit: number }, visible?: (address: Address) => boolean): EntryPage {
    const { sort: order = 'name', q = '', limit, cursor } = query;
    const descending = order.startsWith('-');
    const sort = order.replace('-', '') as SortKey;
    const found = this.#search.select(this.#ordered(sort), { text: q, tags: tagsOf(query) });
    const matches = visible ? found.filter((slot) => visible(this.#at(slot).address)) : found;

    let [start, end] = [0, matches.length];
    if (cursor !== undefined) {
      const [value = '', name = '', key = ''] = decodeCursor(cursor, order);
      // The least key after the cursor's own steps past its row, whether or not that row is still there.
      if (descending) end = this.#bisect(matches, sort, [value, name, key]);
      else start = this.#bisect(matches, sort, [value, name, `${key}\0`]);
    }
    const slots = descending
      ? matches.slice(Math.max(0, end - limit), end).toReversed()
      : matches.slice(start, start + limit);
    const entries = slots.map((slot) => this.#at(slot));
    const last = end - start > limit ? entries.at(-1) : undefined;
    return {
      entries,
      total: matches.length,
      nextCursor: last ? encodeCursor(order, positionOf(sort, last)) : null,
    };
  }

  #at(slot = -1): Entry {
    const entry = this.#entries[slot];
    if (!entry) throw new RangeError(`Slot ${slot} of the listing is empty`);
    return entry;
  }

  /** The index of the first slot that does not come before `position`. */
  #bisect(slots: number[], sort: SortKey, position: Position): number {
    let [low, high] = [0, slots.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (compare(positionOf(sort, this.#at(slots[middle])), position) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #ordered(sort: SortKey): number[] {
    const order =
      this.#orders.get(sort) ??
      [...this.#slots]
        .map(([entry, slot]) => ({ slot, position: positionOf(sort, entry) }))
        .toSorted((a, b) => compare(a.position, b.position))
        .map(({ slot }) => slot);
    this.#orders.set(sort, order);
    return order;
  }
}
