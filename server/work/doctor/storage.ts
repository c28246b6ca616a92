import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { sql } from 'kysely';
import Libsql from 'libsql';
import { counted } from '#core/form/words.ts';
import { rootCause } from '#providers/kit/exchange.ts';
import { messageOf } from '#server/base/errors.ts';
import { silentLog } from '#server/base/log.ts';
import { MIGRATION_NAMES } from '#server/base/store/migrations.ts';
import { openPostgres } from '#server/base/store/postgres.ts';
import type { Database } from '#server/base/store/tables.ts';
import { failureOf } from './causes.ts';
import type { Deadline } from './deadline.ts';
import { failed, notChecked, ok, type Check } from './report.ts';

/** By PostgreSQL's error code, or by the driver's message where it gives none. */
const POSTGRES_CAUSES: [RegExp, string][] = [
  [/^28P01 /, 'The user or the password was refused.'],
  [
    /^28000 /,
    'The user does not exist, or pg_hba.conf does not let it in from here. It may need sslmode in the address.',
  ],
  [/^3D000 /, 'The server has no database of that name. Create it: Fleetform makes only its tables.'],
  [/^42501 /, 'The user may not connect to this database, or may not read its tables.'],
  [/^53300 /, 'The server has no free connection.'],
  [/^57P03 /, 'The server is starting or stopping. Try again shortly.'],
  [
    /^(ERR_INVALID_URL | URI malformed)/,
    'The address cannot be read. Percent-encode any special character in its password.',
  ],
  [/^ SASL: .*password must be/, 'The server wants a password, and the address has none.'],
  [/^ The server does not support SSL/, 'TLS failed: the address asks for it, and the server has none.'],
  [
    /^ .*(timeout|terminated)/i,
    'Timed out or cut off: PostgreSQL did not answer. Check the address, and any firewall between.',
  ],
];

function checkTables(applied: string[]): Check {
  if (applied.some((name) => !MIGRATION_NAMES.includes(name)))
    return failed('Tables', 'A newer Fleetform made them, so this one would not start. Upgrade it.');
  const pending = MIGRATION_NAMES.length - applied.length;
  if (pending === 0) return ok('Tables', 'Up to date.');
  return applied.length === 0
    ? ok('Tables', 'None yet. The first start creates them.')
    : ok('Tables', `From an earlier version. The next start runs ${counted(pending, 'migration')}.`);
}

interface Server {
  version: number;
  isReadOnly: boolean;
  mayCreate: boolean | null;
  hasTables: boolean;
}

/** Ours are taken to be the tables that share an owner and a schema with the list of migrations. */
const COUNT_UNWRITABLE = sql<{ count: number }>`
  select count(*)::int as count from pg_class own
  join pg_class list on list.oid = to_regclass('kysely_migration')
    and (own.relnamespace, own.relowner) = (list.relnamespace, list.relowner)
  where own.relkind = 'r' and exists (
    select from unnest(array['select', 'insert', 'update', 'delete']) verb where not has_table_privilege(own.oid, verb))`;

const ASK_SERVER = sql<Server>`
  select current_setting('server_version_num')::int / 10000 as version,
    pg_is_in_recovery() or current_setting('default_transaction_read_only')::bool as "isReadOnly",
    has_schema_privilege(current_schema(), 'create') as "mayCreate",
    to_regclass('kysely_migration') is not null as "hasTables"`;

async function inspect(database: Database): Promise<Check[]> {
  const [server] = (await ASK_SERVER.execute(database)).rows;
  if (!server) throw new Error('The server did not describe itself.');
  const connected = ok('Connection', `PostgreSQL ${Number(server.version)} answers, and accepts the user.`);
  const refusing = (summary: string): Check[] => [connected, failed('Permissions', summary)];
  if (server.isReadOnly)
    return refusing('It is read-only, as a standby is. No save would go out, since each is recorded first.');

  const unwritable = server.hasTables ? ((await COUNT_UNWRITABLE.execute(database)).rows[0]?.count ?? 0) : 0;
  if (unwritable > 0)
    return refusing(
      `The user lacks SELECT, INSERT, UPDATE or DELETE on ${counted(unwritable, 'table')}. History, changes and saves need all four.`,
    );
  const { rows = [] } = server.hasTables
    ? await sql<{ name: string }>`select name from kysely_migration`.execute(database)
    : {};
  const tables = checkTables(rows.map(({ name }) => name));
  if (server.mayCreate)
    return [connected, ok('Permissions', 'The user may create tables and write to them.'), tables];
  if (rows.length < MIGRATION_NAMES.length)
    return refusing(
      'The user may not create tables, so the gateway would not start. Grant it CREATE on the schema.',
    );
  return [
    connected,
    ok('Permissions', 'The user may write. An upgrade may need CREATE on the schema too.'),
    tables,
  ];
}

export async function checkPostgres(url: string, deadline: Deadline): Promise<Check[]> {
  const database = openPostgres(url, silentLog());
  try {
    return await deadline.race(() => database.transaction().setAccessMode('read only').execute(inspect));
  } catch (error) {
    const { code, message } = rootCause(error);
    const check = failureOf('Connection', error);
    const known = check.details && POSTGRES_CAUSES.find(([pattern]) => pattern.test(`${code} ${message}`));
    return [known ? { ...check, summary: known[1] } : check];
  } finally {
    await deadline.race(() => database.destroy()).catch(() => {});
  }
}

function allows(path: string, mode: number): boolean {
  try {
    accessSync(path, mode);
    return true;
  } catch {
    return false;
  }
}

/** It is needed beside PostgreSQL too, for the catalogue and the sandbox. */
export function checkDataFolder(folder: string): Check {
  let nearest = folder;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  const isUsable = statSync(nearest).isDirectory() && allows(nearest, constants.W_OK | constants.X_OK);
  const check = isUsable
    ? ok(
        'Data folder',
        nearest === folder ? 'It can be written.' : 'Not there yet. The first start can create it.',
      )
    : failed(
        'Data folder',
        'It cannot be created or written, so the gateway would not start. Choose another with --data.',
      );
  return { ...check, details: folder };
}

function migrationsIn(file: string): string[] {
  // Even a read-only connection would create the journal's two files.
  const connection = new Libsql(`${pathToFileURL(file).href}?mode=ro&immutable=1`);
  const namesFrom = (query: string): string[] =>
    (connection.prepare(query).all() as { name: string }[]).map(({ name }) => name);
  try {
    const hasList = namesFrom('select name from sqlite_master').includes('kysely_migration');
    return hasList ? namesFrom('select name from kysely_migration') : [];
  } finally {
    connection.close();
  }
}

export function checkSqlite(folder: string): Check {
  const file = join(folder, 'fleetform.db');
  if (!existsSync(file)) return checkTables([]);
  if (!allows(file, constants.R_OK | constants.W_OK))
    return failed('Tables', 'This user may not read and write fleetform.db in the data folder.');
  if (statSync(`${file}-wal`, { throwIfNoEntry: false })?.size)
    return notChecked(
      'Tables',
      'Not checked: a gateway has used them, and reading its journal would write to it.',
    );
  try {
    return checkTables(migrationsIn(file));
  } catch (error) {
    const summary = 'fleetform.db cannot be read as a database. Restore it, or choose another --data.';
    return { ...failed('Tables', summary), details: messageOf(error) };
  }
}
