import { join } from 'node:path';
import type { Logger } from '../log.ts';
import { ConfigError, messageOf } from '../errors.ts';
import { Locks } from './locks.ts';
import { migrate } from './migrations.ts';
import { openSqlite } from './sqlite.ts';
import type { Database } from './tables.ts';

export interface StoreOptions {
  /** A PostgreSQL address. Without it, SQLite in the data folder. */
  url?: string;
  /** Where the address was configured, for messages. */
  source: string;
  dataDirectory: string;
  log: Logger;
}

/** History and sign-ins. Providers stay the source of truth for everything else. */
export interface Store {
  database: Database;
  /** For the sandbox's history: always a local file, like the sandbox's state. */
  sandbox: Database;
  locks: Locks;
  close(): Promise<void>;
}

export async function openStore({ url, source, dataDirectory, log }: StoreOptions): Promise<Store> {
  const closers: (() => Promise<void>)[] = [];
  const close = async (): Promise<void> => {
    await Promise.all(closers.map((closer) => closer()));
  };

  async function migrated(open: () => Database, trouble: string): Promise<Database> {
    try {
      const database = open();
      closers.push(() => database.destroy());
      await migrate(database);
      return database;
    } catch (error) {
      await close();
      throw new ConfigError(
        `${trouble}: ${messageOf(error instanceof AggregateError ? error.errors[0] : error)}`,
      );
    }
  }
  const sqlite = (name: string): Promise<Database> => {
    const file = join(dataDirectory, name);
    return migrated(() => openSqlite(file), `${file} cannot be used. Restore it, or choose another --data`);
  };

  const sandbox = await sqlite('sandbox/history.db');
  if (url === undefined)
    return { database: await sqlite('fleetform.db'), sandbox, locks: new Locks(), close };

  const { openAdvisoryLocks, openPostgres } = await import('./postgres.ts');
  const database = await migrated(
    () => openPostgres(url, log),
    `${source}: database: PostgreSQL cannot be used. Check the address, and that the user may create tables`,
  );
  const shared = openAdvisoryLocks(url, log);
  closers.push(() => shared.close());
  return { database, sandbox, locks: new Locks(shared), close };
}
