import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { loopback } from '#providers/kit/testing/loopback.ts';
import { startTestGateway } from '#server/testing/gateway.ts';
import { richToy, WEB } from '#server/work/writes/testing/workbench.ts';
import { startPostgres } from './postgres.ts';

const web = { connection: 'toy', kind: 'pool', parent: 'east', id: 'web' };
const patiently = { timeout: 30_000 };
let postgres: Awaited<ReturnType<typeof startPostgres>>;

beforeAll(async () => void (postgres = await startPostgres()));
afterAll(() => postgres.stop());

test('two replicas tell each event once, one at a time, and one takes over from the other', async () => {
  let [underWay, mostAtOnce, isUp] = [0, 0, true];
  const receiver = await loopback(async () => {
    if (!isUp) return undefined;
    mostAtOnce = Math.max(mostAtOnce, ++underWay);
    await sleep(100);
    underWay -= 1;
    return {};
  });
  const toy = richToy();
  const config = {
    connections: [{ id: 'toy', provider: 'toy' }],
    database: postgres.url,
    notifications: [{ url: receiver.url, format: 'json' }],
  };
  const start = () => startTestGateway({ providers: [toy.provider], config });
  const replicas = [await start(), await start()];
  onTestFinished(async () => {
    for (const replica of replicas) await replica.close();
  });
  const types = (): string[] => receiver.received.map(({ body }) => JSON.parse(body).type);
  const waiting = () => replicas[0].services.store.database.selectFrom('notifications').selectAll().execute();
  const save = (replica, size) => {
    const base = toy.web().document;
    return replica.request('PUT', WEB, { body: { base, draft: { ...base, size } } });
  };

  for (const size of [6, 7, 8, 9]) expect((await save(replicas[size % 2], size)).status).toBe(200);
  toy.changeElsewhere({ size: 20 });
  toy.web().status = { state: 'failing', label: 'Failing' };
  await Promise.all(replicas.map(({ services }) => services.estate.read(web)));
  await expect.poll(() => new Set(types()).size, patiently).toBe(3);
  await expect.poll(waiting, patiently).toEqual([]);
  expect(types().toSorted()).toEqual([
    'resource.changed_elsewhere',
    'resource.failing',
    ...Array(4).fill('resource.saved'),
  ]);
  expect(mostAtOnce).toBe(1);

  isUp = false;
  await save(replicas[1], 10);
  await expect.poll(types, patiently).toHaveLength(7);
  isUp = true;
  await replicas.pop()!.close();
  await expect.poll(waiting, patiently).toEqual([]);
  const [cut, made] = receiver.received.slice(6).map(({ headers }) => headers['webhook-id']);
  expect([made, types().length]).toEqual([cut, 8]);
}, 90_000);
