import { createHash } from 'node:crypto';
import type { Receiver } from '#server/base/config/notifications.ts';
import type { Redacted } from '#server/base/redaction/redacted.ts';
import type { Database, NotificationRow } from '#server/base/store/tables.ts';
import { stamp } from '#server/state/history/entry.ts';
import type { NotificationEvent } from './events.ts';

/** A receiver's address is a secret, so the table knows it by a hash. A new signing secret keeps its queue. */
export const keyOf = ({ format, url }: Receiver): string =>
  createHash('sha256').update(`${format} ${url}`).digest('hex');

const iso = (time: number): string => new Date(time).toISOString();

/** The notifications that have not been delivered yet, one row for each event and receiver. */
export class Outbox {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  async add(event: Redacted<NotificationEvent>, receivers: Receiver[]): Promise<void> {
    const { id, at } = stamp();
    const row = { id: `msg_${id}`, event: JSON.stringify(event), attempts: 0 };
    await this.#database
      .insertInto('notifications')
      .values(
        receivers.map((receiver) => ({ ...row, receiver: keyOf(receiver), created_at: at, due_at: at })),
      )
      .execute();
  }

  /** For each receiver with a notification waiting, when the first is due. */
  async dueTimes(): Promise<Map<string, number>> {
    const rows = await this.#database
      .selectFrom('notifications')
      .select((eb) => ['receiver', eb.fn.min('due_at').as('due_at')])
      .groupBy('receiver')
      .execute();
    return new Map(rows.map(({ receiver, due_at }) => [receiver, Date.parse(due_at)]));
  }

  /** The oldest that is due. */
  next(receiver: string): Promise<NotificationRow | undefined> {
    return this.#database
      .selectFrom('notifications')
      .selectAll()
      .where('receiver', '=', receiver)
      .where('due_at', '<=', iso(Date.now()))
      .orderBy('id')
      .limit(1)
      .executeTakeFirst();
  }

  async remove({ receiver, id }: NotificationRow): Promise<void> {
    await this.#database
      .deleteFrom('notifications')
      .where('receiver', '=', receiver)
      .where('id', '=', id)
      .execute();
  }

  async retryAt({ receiver, id, attempts }: NotificationRow, time: number): Promise<void> {
    await this.#database
      .updateTable('notifications')
      .set({ attempts: attempts + 1, due_at: iso(time) })
      .where('receiver', '=', receiver)
      .where('id', '=', id)
      .execute();
  }

  /** Holds back all that is waiting for a receiver. */
  async pauseUntil(receiver: string, time: number): Promise<void> {
    await this.#database
      .updateTable('notifications')
      .set({ due_at: iso(time) })
      .where('receiver', '=', receiver)
      .where('due_at', '<', iso(time))
      .execute();
  }

  /** Gives how many there were. */
  async removeOlderThan(time: number): Promise<number> {
    const query = this.#database.deleteFrom('notifications').where('created_at', '<', iso(time));
    return Number((await query.executeTakeFirst()).numDeletedRows);
  }
}
