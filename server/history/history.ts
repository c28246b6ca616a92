import type { Address } from '#core/address.ts';
import type { HistoryEntry } from '#core/api/history.ts';
import type { Store } from '../store/store.ts';
import type { Database } from '../store/tables.ts';
import { fromRow, storable, toRow, type Entry } from './entry.ts';
import { about, search, type Condition, type Filter } from './search.ts';

/** The record of every write, in two databases: the sandbox's entries never mix with real ones. */
export class History {
  readonly #store: Store;
  readonly #sandboxIds: string[];

  constructor(store: Store, sandboxIds: string[]) {
    this.#store = store;
    this.#sandboxIds = sandboxIds;
  }

  /** Adds an entry, or replaces the one with its id. */
  async save(entry: Entry): Promise<void> {
    const row = toRow(entry);
    await this.#databaseOf(entry.resource)
      .insertInto('history')
      .values(row)
      .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
      .execute();
  }

  /** Newest first. */
  async search(filter: Filter, limit: number): Promise<HistoryEntry[]> {
    const found = await Promise.all(
      this.#parts().map(({ database, belongs }) => search(database, belongs, filter, limit)),
    );
    return found
      .flat()
      .toSorted((a, b) => (a.id < b.id ? 1 : -1))
      .slice(0, limit);
  }

  entry(address: Address, id: string): Promise<Entry | undefined> {
    return this.#newest(address, (eb) => eb.and([about(address)(eb), eb('id', '=', storable(id))]));
  }

  /** The entry that says how a resource was left: it has no `after` when the resource was deleted. */
  lastKnown(address: Address): Promise<Entry | undefined> {
    return this.#newest(address, (eb) =>
      eb.and([
        about(address)(eb),
        eb('outcome', '=', 'succeeded'),
        eb.or([eb('version_after', 'is not', null), eb('action', '=', 'delete')]),
      ]),
    );
  }

  /** The write with this `Idempotency-Key` that landed or may have. */
  withKey(address: Address, key: string): Promise<Entry | undefined> {
    return this.#newest(address, (eb) =>
      eb.and([eb('idempotency_key', '=', key), eb('outcome', 'not in', ['refused', 'failed'])]),
    );
  }

  /** Writes that are under way or whose outcome is not known, oldest first. */
  async unsettled(address?: Address): Promise<Entry[]> {
    const parts = this.#parts().filter(({ database }) => !address || database === this.#databaseOf(address));
    const rows = await Promise.all(
      parts.map(({ database, belongs }) =>
        database
          .selectFrom('history')
          .selectAll()
          .where('unsettled', '=', 1)
          .where(belongs)
          .where(about(address ?? {}))
          .orderBy('id')
          .execute(),
      ),
    );
    return rows.flat().map(fromRow);
  }

  async forgetBefore(time: Date): Promise<void> {
    for (const { database } of this.#parts())
      await database.deleteFrom('history').where('at', '<', time.toISOString()).execute();
  }

  async forgetSandbox(): Promise<void> {
    await this.#store.sandbox.deleteFrom('history').execute();
  }

  async #newest(address: Address, condition: Condition): Promise<Entry | undefined> {
    const query = this.#databaseOf(address).selectFrom('history').selectAll().where(condition);
    const row = await query.orderBy('id', 'desc').limit(1).executeTakeFirst();
    return row && fromRow(row);
  }

  #databaseOf({ connection }: Address): Database {
    return this.#sandboxIds.includes(connection) ? this.#store.sandbox : this.#store.database;
  }

  /** A connection can change sides between two starts; what the other side recorded of it is then left out. */
  #parts(): { database: Database; belongs: Condition }[] {
    const isSandbox: Condition = (eb) => eb.or(this.#sandboxIds.map((id) => eb('connection', '=', id)));
    return [
      { database: this.#store.database, belongs: (eb) => eb.not(isSandbox(eb)) },
      { database: this.#store.sandbox, belongs: isSandbox },
    ];
  }
}
