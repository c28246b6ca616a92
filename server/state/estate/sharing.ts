/** Past this many the table starts afresh, and what is common soon enters it again. */
const MOST_KNOWN = 20_000;

interface Known {
  id: number;
  value: unknown;
}

/** Holds equal parts of plain data once. Definitions are mostly variations of a few, so this takes most of their size away. */
export class Sharing {
  readonly #scalars = new Map<unknown, Known>();
  /** By the ids of their keys and values, in order. */
  readonly #containers = new Map<string, Known>();
  #lastId = 0;

  /** An equal copy, whose parts may belong to other copies too. It must never be changed. */
  of<Data>(data: Data): Data {
    if (this.#scalars.size + this.#containers.size > MOST_KNOWN) {
      this.#scalars.clear();
      this.#containers.clear();
    }
    return this.#know(data).value as Data;
  }

  #know(data: unknown): Known {
    if (typeof data !== 'object' || data === null) return this.#enter(this.#scalars, data, () => data);
    if (Array.isArray(data)) {
      const items = data.map((item) => this.#know(item));
      const signature = `[${items.map(({ id }) => id).join()}`;
      return this.#enter(this.#containers, signature, () => items.map(({ value }) => value));
    }
    const members = Object.entries(data).map(([key, item]) => [key, this.#know(item)] as const);
    const signature = members.map(([key, { id }]) => `${this.#know(key).id}:${id}`).join();
    return this.#enter(this.#containers, signature, () =>
      Object.fromEntries(members.map(([key, { value }]) => [key, value])),
    );
  }

  #enter<Key>(table: Map<Key, Known>, key: Key, make: () => unknown): Known {
    let known = table.get(key);
    if (!known) table.set(key, (known = { id: ++this.#lastId, value: make() }));
    return known;
  }
}
