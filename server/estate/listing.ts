import type { Address } from '#core/address.ts';
import type { ResourceQuery, SortKey, State } from '#core/api/resources.ts';
import { decodeCursor, encodeCursor } from '../http/cursor.ts';
import type { Entry } from './entry.ts';
import { Search } from './search.ts';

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

/** The index of the first entry that does not come before `position`. */
function bisect(entries: Entry[], sort: SortKey, position: Position): number {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    const entry = entries[middle];
    if (entry && compare(positionOf(sort, entry), position) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Every entry, kept in each order that has been asked for, so that no request has to sort. */
export class Listing {
  readonly #entries = new Set<Entry>();
  readonly #search = new Search();
  readonly #orders = new Map<SortKey, Entry[]>();

  add(entry: Entry): void {
    this.#entries.add(entry);
    this.#search.add(entry);
    for (const [sort, order] of this.#orders)
      order.splice(bisect(order, sort, positionOf(sort, entry)), 0, entry);
  }

  delete(entry: Entry): void {
    if (!this.#entries.delete(entry)) return;
    this.#search.delete(entry);
    for (const [sort, order] of this.#orders) order.splice(bisect(order, sort, positionOf(sort, entry)), 1);
  }

  page(query: ResourceQuery & { limit: number }, visible: (address: Address) => boolean): EntryPage {
    const { sort: order = 'name', limit, cursor } = query;
    const descending = order.startsWith('-');
    const sort = order.replace('-', '') as SortKey;
    const matches = this.#matching(sort, query, visible);

    let [start, end] = [0, matches.length];
    if (cursor !== undefined) {
      const [value = '', name = '', key = ''] = decodeCursor(cursor, order);
      // The least key after the cursor's own steps past its row, whether or not that row is still there.
      if (descending) end = bisect(matches, sort, [value, name, key]);
      else start = bisect(matches, sort, [value, name, `${key}\0`]);
    }
    const entries = descending
      ? matches.slice(Math.max(0, end - limit), end).toReversed()
      : matches.slice(start, start + limit);
    const last = end - start > limit ? entries.at(-1) : undefined;
    return {
      entries,
      total: matches.length,
      nextCursor: last ? encodeCursor(order, positionOf(sort, last)) : null,
    };
  }

  #matching(sort: SortKey, query: ResourceQuery, visible: (address: Address) => boolean): Entry[] {
    const { connection, kind, parent, state, q = '' } = query;
    const found = this.#search.find(q);
    if (found?.size === 0) return [];
    return this.#ordered(sort).filter(
      (entry) =>
        (found === undefined || found.has(entry)) &&
        (connection === undefined || entry.address.connection === connection) &&
        (kind === undefined || entry.address.kind === kind) &&
        (parent === undefined || entry.address.parent === parent) &&
        (state === undefined || entry.stored.status.state === state) &&
        visible(entry.address),
    );
  }

  #ordered(sort: SortKey): Entry[] {
    const order =
      this.#orders.get(sort) ??
      [...this.#entries].toSorted((a, b) => compare(positionOf(sort, a), positionOf(sort, b)));
    this.#orders.set(sort, order);
    return order;
  }
}
