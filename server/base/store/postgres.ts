import { Kysely, PostgresDialect } from 'kysely';
import pg from 'pg';
import type { Logger } from '../log.ts';
import type { SharedLocks } from './locks.ts';
import type { Database } from './tables.ts';
import { storeUnavailable } from './unavailable.ts';

const TIMEOUT_MS = 10_000;

function openPool(connectionString: string, log: Logger, options: pg.PoolConfig = {}): pg.Pool {
  const timeouts = { connectionTimeoutMillis: TIMEOUT_MS, query_timeout: TIMEOUT_MS };
  const pool = new pg.Pool({
    connectionString,
    application_name: 'fleetform',
    keepAlive: true,
    ...timeouts,
    ...options,
  });
  // Without listeners, a connection that breaks would end the process. A query under way reports it by itself.
  pool.on('error', (error) => log.withError(error).warn('A connection to the database broke'));
  pool.on('connect', (client) => client.on('error', () => {}));
  return pool;
}

export function openPostgres(url: string, log: Logger): Database {
  return new Kysely({ dialect: new PostgresDialect({ pool: openPool(url, log) }) });
}

/**
 * Advisory locks, which the server frees when a replica dies. One session holds them all and never blocks,
 * so writes that wait on a slow provider use up no connections.
 */
export function openAdvisoryLocks(url: string, log: Logger): SharedLocks {
  const session = openPool(url, log, { max: 1, idleTimeoutMillis: 0 });
  const call = async (name: string, key: string): Promise<boolean> => {
    const { rows } = await session.query<{ done: boolean }>(
      `select ${name}(hashtextextended($1, 0)) as done`,
      [key],
    );
    return rows[0]?.done === true;
  };
  return {
    tryLock: (key) =>
      call('pg_try_advisory_lock', key).catch((error: unknown) =>
        Promise.reject(storeUnavailable(log, error)),
      ),
    // The pool drops a session whose query failed, which frees its locks as well.
    unlock: (key) =>
      call('pg_advisory_unlock', key).then(
        () => {},
        (error: unknown) => log.withError(error).warn('A lock was lost'),
      ),
    close: () => session.end(),
  };
}
