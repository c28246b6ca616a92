import { createHash, randomBytes } from 'node:crypto';
import type { Database } from '../store/tables.ts';

/** Who the issuer said someone is. */
export interface Identity {
  subject: string;
  groups: string[];
}

/** Only a cookie's hash is stored, so that a copy of the database signs nobody in. */
const idOf = (cookie: string): string => createHash('sha256').update(cookie).digest('hex');

/** The sign-ins in force. They are in the store, so they outlive a restart and every replica knows them. */
export class SignIns {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Gives the cookie's value. */
  async begin(identity: Identity, expiresAt: Date): Promise<string> {
    const cookie = randomBytes(32).toString('base64url');
    await this.#database.deleteFrom('sign_ins').where('expires_at', '<=', new Date().toISOString()).execute();
    await this.#database
      .insertInto('sign_ins')
      .values({ id: idOf(cookie), data: JSON.stringify(identity), expires_at: expiresAt.toISOString() })
      .execute();
    return cookie;
  }

  async find(cookie: string): Promise<Identity | undefined> {
    const row = await this.#database
      .selectFrom('sign_ins')
      .select('data')
      .where('id', '=', idOf(cookie))
      .where('expires_at', '>', new Date().toISOString())
      .executeTakeFirst();
    return row && (JSON.parse(row.data) as Identity);
  }

  async end(cookie: string): Promise<void> {
    await this.#database.deleteFrom('sign_ins').where('id', '=', idOf(cookie)).execute();
  }
}
