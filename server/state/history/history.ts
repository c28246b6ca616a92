import type { SelectQueryBuilder } from 'kysely';
import type { Address, Place } from '#core/address.ts';
import type { HistoryEntry } from '#core/api/history.ts';
import type { Redacted } from '#server/base/redaction/redacted.ts';
import type { Store } from '#server/base/store/store.ts';
import type { Database, Tables } from '#server/base/store/tables.ts';
import { firstIdAt, fromRow, fromSummaryRow, storable, toRow, type StoredEntry } from './entry.ts';
import {
  atAddress,
  mayHaveMember,
  SUMMARY_COLUMNS,
  unindexed,
  type Condition,
  type Filter,
} from './filter.ts';
import { actorsIn, search } from './search.ts';

/** A secret that was last written longer ago than this many writes of hidden values has no version. */
const MOST_HIDDEN_WRITES = 100;

/** The record of every write, in two databases: the sandbox's entries never mix with real ones. */
export class History {
  readonly #store: Store;
  readonly #sandboxIds: () => string[];
  readonly #listeners: ((entry: Redacted<StoredEntry>) => Promise<void>)[] = [];

  constructor(store: Store, sandboxIds: () => string[]) {
    this.#store = store;
    this.#sandboxIds = sandboxIds;
  }

  /** Adds an entry, or replaces the one with its id. */
  async save(entry: Redacted<StoredEntry>): Promise<void> {
    const row = toRow(entry);
    await this.#databaseOf(entry.resource)
      .insertInto('history')
      .values(row)
      .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
      .execute();
  }

  /** Saves how a write ended, or a change made elsewhere, and then awaits the listeners. */
  async saveOutcome(entry: Redacted<StoredEntry>): Promise<void> {
    await this.save(entry);
    for (const listener of this.#listeners) await listener(entry);
  }

  onOutcome(listener: (entry: Redacted<StoredEntry>) => Promise<void>): void {
    this.#listeners.push(listener);
  }

  /** Newest first. */
  async search(filter: Filter, limit: number): Promise<Redacted<HistoryEntry>[]> {
    const found = await Promise.all(
      this.#parts().map(({ database, belongs }) => search(database, belongs, filter, limit)),
    );
    return found
      .flat()
      .toSorted((a, b) => (a.id < b.id ? 1 : -1))
      .slice(0, limit);
  }

  /** Everyone who has an entry that passes the filter, in alphabetical order. */
  async actors(filter: Filter): Promise<string[]> {
    const found = await Promise.all(
      this.#parts().map(({ database, belongs }) => actorsIn(database, belongs, filter)),
    );
    return [...new Set(found.flat())].toSorted((a, b) => a.localeCompare(b));
  }

  entry(address: Place | Address, id: string): Promise<Redacted<StoredEntry> | undefined> {
    return this.#newest(address, (eb) => eb.and([atAddress(address)(eb), eb('id', '=', storable(id))]));
  }

  /** The entry that says how a resource was left: it has no `after` when the resource was deleted. */
  lastKnown(address: Address): Promise<Redacted<StoredEntry> | undefined> {
    return this.#newest(address, (eb) =>
      eb.and([
        atAddress(address)(eb),
        eb('outcome', '=', 'succeeded'),
        eb.or([eb('version_after', 'is not', null), eb('action', '=', 'delete')]),
      ]),
    );
  }

  /** The write with this `Idempotency-Key` that landed or may have. */
  withKey(address: Address, key: string): Promise<Redacted<StoredEntry> | undefined> {
    return this.#newest(address, (eb) =>
      eb.and([eb('idempotency_key', '=', key), eb('outcome', 'not in', ['refused', 'failed'])]),
    );
  }

  /** Writes that are under way or whose outcome is not known, oldest first. */
  async unsettled(address?: Address): Promise<Redacted<StoredEntry>[]> {
    const parts = this.#parts().filter(({ database }) => !address || database === this.#databaseOf(address));
    const rows = await Promise.all(
      parts.map(({ database, belongs }) =>
        database
          .selectFrom('history')
          .selectAll()
          .where('unsettled', '=', 1)
          .where(belongs)
          .where(atAddress(address ?? {}))
          .orderBy('id')
          .execute(),
      ),
    );
    return rows.flat().map(fromRow);
  }

  /** A resource's entries after the one with this id, newest first. */
  async after(address: Address, id: string): Promise<Redacted<StoredEntry>[]> {
    const rows = await this.#newestFirst(address).selectAll().where('id', '>', id).execute();
    return rows.map(fromRow);
  }

  /** Writes since `time` that got no answer and that no read has found, newest first. */
  async unconfirmed(address: Address, time: number): Promise<Redacted<StoredEntry>[]> {
    const rows = await this.#newestFirst(address)
      .selectAll()
      .where('outcome', '!=', 'succeeded')
      .where((eb) =>
        eb.or([
          eb('unsettled', '=', 1),
          eb.and([eb('id', '>=', firstIdAt(time)), mayHaveMember('unknownSince')]),
        ]),
      )
      .execute();
    return rows.map(fromRow);
  }

  /** Writes that changed a hidden value or may have, newest first and without their versions. */
  async hiddenWrites(address: Address): Promise<Redacted<StoredEntry>[]> {
    const rows = await this.#newestFirst(address)
      .select(SUMMARY_COLUMNS)
      .where('outcome', 'in', ['succeeded', 'unknown'])
      .where(mayHaveMember('hidden'))
      .limit(MOST_HIDDEN_WRITES)
      .execute();
    return rows.map(fromSummaryRow);
  }

  /** Restores under one parent that landed or yet may, newest first and without their versions. */
  async restores({ connection, kind, parent }: Place): Promise<Redacted<StoredEntry>[]> {
    const rows = await this.#newestFirst({ connection, kind, parent })
      .select(SUMMARY_COLUMNS)
      .where((eb) => eb.or([eb('outcome', '=', 'succeeded'), eb('unsettled', '=', 1)]))
      .where(mayHaveMember('restores'))
      .execute();
    return rows.map(fromSummaryRow);
  }

  async forgetBefore(time: Date): Promise<void> {
    for (const { database } of this.#parts())
      await database.deleteFrom('history').where('at', '<', time.toISOString()).execute();
  }

  /** Sandbox connections that are not served now keep their state, and so their history. */
  async forgetSandbox(): Promise<void> {
    await this.#store.sandbox.deleteFrom('history').where('connection', 'in', this.#sandboxIds()).execute();
  }

  async #newest(address: Place, condition: Condition): Promise<Redacted<StoredEntry> | undefined> {
    const query = this.#databaseOf(address).selectFrom('history').selectAll().where(condition);
    const row = await query.orderBy('id', 'desc').limit(1).executeTakeFirst();
    return row && fromRow(row);
  }

  #newestFirst(place: Place): SelectQueryBuilder<Tables, 'history', object> {
    return this.#databaseOf(place).selectFrom('history').where(atAddress(place)).orderBy('id', 'desc');
  }

  #databaseOf({ connection }: Place): Database {
    return this.#sandboxIds().includes(connection) ? this.#store.sandbox : this.#store.database;
  }

  /** A connection can change sides between two starts; what the other side recorded of it is then left out. */
  #parts(): { database: Database; belongs: Condition }[] {
    const isSandbox: Condition = (eb) =>
      eb.or(this.#sandboxIds().map((id) => eb(unindexed('connection'), '=', id)));
    return [
      { database: this.#store.database, belongs: (eb) => eb.not(isSandbox(eb)) },
      { database: this.#store.sandbox, belongs: isSandbox },
    ];
  }
}
