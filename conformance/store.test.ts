import { sql } from 'kysely';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { itBehavesLikeAStore, storeForTest } from '#server/base/store/testing/behaviour.ts';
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
