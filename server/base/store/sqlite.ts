import { closeSync, mkdirSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { Kysely, SqliteAdapter, SqliteDialect, type DialectAdapter, type SqliteDatabase } from 'kysely';
import Libsql from 'libsql';
import type { Database } from './tables.ts';

/** libsql aborts the whole process when it is given a boolean. */
const bindable = (parameters: readonly unknown[]): unknown[] =>
  parameters.map((value) => (typeof value === 'boolean' ? Number(value) : value));

/** SQLite can roll back a change of schema, although Kysely assumes not. A killed migration then leaves nothing. */
class AtomicMigrations extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

class Dialect extends SqliteDialect {
  override createAdapter(): DialectAdapter {
    return new AtomicMigrations();
  }
}

export function openSqlite(file: string): Database {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  closeSync(openSync(file, 'a', 0o600));
  const connection = new Libsql(file);
  // FULL: an intent must be on disk before the provider is called.
  connection.exec('PRAGMA busy_timeout = 2000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL');
  // What is erased must not stay behind in the file's free pages.
  connection.exec('PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON');

  const database: SqliteDatabase = {
    close: () => void connection.close(),
    prepare(sql) {
      const statement = connection.prepare(sql);
      return {
        reader: statement.reader,
        all: (parameters) => statement.all(bindable(parameters)),
        run: (parameters) => statement.run(bindable(parameters)),
        iterate: (parameters) => statement.iterate(bindable(parameters)),
      };
    },
  };
  return new Kysely({ dialect: new Dialect({ database }) });
}
