/** Past this many the table starts afresh, and what is common soon enters it again. */
const MOST_KNOWN = 20_000;

interface Known {
  id: number;
  value: unknown;
}

/** Holds equal parts of plain data once. Definitions are mostly variations of a few, so this takes most of their size away. */
export class Interner {
  readonly #scalars = new Map<unknown, Known>();
  /** By the ids of their keys and values, in order. */
  readonly #containers = new Map<string, Known>();
  #lastId = 0;
  /** An id above this was first seen in the current call. */
  #lastOldId = 0;

  /** An equal copy, whose parts may belong to other copies too. It must never be changed. */
  intern<Data>(data: Data): Data {
    if (this.#scalars.size + this.#containers.size > MOST_KNOWN) {
      this.#scalars.clear();
      this.#containers.clear();
    }
    this.#lastOldId = this.#lastId;
    return this.#know(data).value as Data;
  }

  #know(data: unknown): Known {
    if (typeof data !== 'object' || data === null)
      return this.#scalars.get(data) ?? this.#enter(this.#scalars, data, data);
    const keys = Array.isArray(data) ? undefined : Object.keys(data);
    const parts = Object.values(data).map((item) => this.#know(item));
    const copy = (): unknown =>
      keys
        ? Object.fromEntries(keys.map((key, at) => [key, parts[at]?.value]))
        : parts.map(({ value }) => value);
    // A container with a part never seen before is probably unique, so it is interned only if it comes again.
    if (parts.some(({ id }) => id > this.#lastOldId)) return { id: Infinity, value: copy() };
    const signature = `${keys?.map((key) => this.#know(key).id).join() ?? 'list'}:${parts.map(({ id }) => id).join()}`;
    return this.#containers.get(signature) ?? this.#enter(this.#containers, signature, copy());
  }

  #enter<Key>(table: Map<Key, Known>, key: Key, value: unknown): Known {
    const known = { id: ++this.#lastId, value };
    table.set(key, known);
    return known;
  }
}
