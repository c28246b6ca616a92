import { sql } from 'kysely';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { silentLog } from '#server/base/log.ts';
import { migrate } from '#server/base/store/migrations.ts';
import { openPostgres } from '#server/base/store/postgres.ts';
import { itBehavesLikeAStore, storeForTest } from '#server/base/store/testing/behaviour.ts';
import { checkedByDoctor } from '#server/testing/doctor.ts';
import { freePort } from '#server/testing/ports.ts';
import { startPostgres } from './postgres.ts';

let postgres: Awaited<ReturnType<typeof startPostgres>>;
beforeAll(async () => void (postgres = await startPostgres()));
afterAll(() => postgres.stop());

const replicas = () => Promise.all([storeForTest(postgres.url), storeForTest(postgres.url)]);

it('lets replicas start together on an empty database', async () => {
  for (const { database } of await replicas())
    expect(await database.selectFrom('history').select('id').execute()).toEqual([]);
});

itBehavesLikeAStore(() => postgres.url);

it('gives a key to one replica at a time', async () => {
  const stores = await replicas();
  let count = 0;
  const increment = async () => {
    const seen = count;
    await sql`select pg_sleep(0.005)`.execute(stores[0].database);
    count = seen + 1;
  };
  await Promise.all(
    stores.flatMap(({ locks }) => Array.from({ length: 10 }, () => locks.hold('key', increment))),
  );
  expect(count).toBe(20);
});

it("frees a replica's locks when its connection dies, and that replica carries on", async () => {
  const [one, other] = await replicas();
  const entered = vi.fn(async () => {});
  await one.locks.hold('key', async () => {
    await other.locks.holdIfFree('key', entered);
    expect(entered).not.toHaveBeenCalled();
    await sql`select pg_terminate_backend(pid, 5000) from pg_locks where locktype = 'advisory'`.execute(
      other.database,
    );
    await other.locks.hold('key', entered);
  });
  await one.locks.hold('key', entered);
  expect(entered).toHaveBeenCalledTimes(2);
});

it('says so when the server cannot be reached, without the password', async () => {
  const opening = storeForTest(`postgres://fleetform:hunter2@127.0.0.1:${await freePort()}/postgres`);
  await expect(opening).rejects.toThrow(
    /^test: database: PostgreSQL cannot be used(?!.*hunter2).*ECONNREFUSED/,
  );
});

it('is examined by doctor, which says what the user lacks and changes nothing', async () => {
  const { database: admin } = await storeForTest(postgres.url);
  for (const statement of ['create database examined', 'create role guest login'])
    await sql.raw(statement).execute(admin);
  const url = postgres.url.replace(/postgres$/, 'examined');
  const asGuest = url.replace('fleetform@', 'guest@');
  const database = openPostgres(url, silentLog());
  onTestFinished(() => database.destroy());
  const run = async (statement: string) => (await sql.raw(statement).execute(database)).rows;
  // Any write takes a transaction id, in whichever database.
  const state = () =>
    run(`select pg_snapshot_xmax(pg_current_snapshot())::text, (select count(*) from pg_class)`);
  async function verdictOn(address: string) {
    const before = await state();
    const [lines] = await checkedByDoctor({ database: address });
    expect(await state()).toEqual(before);
    return lines.join('\n');
  }
  await run('alter system set autovacuum = off');
  await run('select pg_reload_conf()');

  await run('revoke create on schema public from public');
  expect(await verdictOn(url)).toMatch(
    /^ok Connection: PostgreSQL \d+.*\nok Permissions.*\nok Tables: None yet/,
  );
  expect(await verdictOn(asGuest)).toContain('failed Permissions: The user may not create tables');
  await migrate(database);
  expect(await verdictOn(url)).toContain('ok Tables: Up to date');
  expect(await verdictOn(asGuest)).toMatch(/failed Permissions: The user lacks .* on \d+ tables/);
  await run('grant select, insert, update, delete on all tables in schema public to guest');
  expect(await verdictOn(asGuest)).toContain(
    'ok Permissions: The user may write. An upgrade may need CREATE',
  );
  await run('alter role guest set default_transaction_read_only = on');
  expect(await verdictOn(asGuest)).toContain('failed Permissions: It is read-only');
  await run(`delete from kysely_migration where name = (select max(name) from kysely_migration)`);
  expect(await verdictOn(url)).toContain('The next start runs 1 migration.');
  await run(`insert into kysely_migration values ('999-later', '')`);
  expect(await verdictOn(url)).toContain('failed Tables: A newer Fleetform');

  expect(await verdictOn(`${url}-absent`)).toContain('failed Connection: The server has no database');
  expect(await verdictOn(url.replace('fleetform@', 'stranger@'))).toContain('The user does not exist');
  expect(await verdictOn(`${url}?sslmode=verify-full`)).toContain('failed Connection: TLS failed');
});
