import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { addressPath } from '#core/address.ts';
import { setAt } from '#core/pointer.ts';
import { cloudfleet } from '#providers/cloudfleet/index.ts';
import { cookiesFrom, startIssuer, type Issuer } from '#server/testing/issuer.ts';
import { serveSandbox } from '#server/testing/served-sandbox.ts';
import { startGateway, type Gateway } from '../e2e/support/gateway.ts';
import { startPostgres } from './postgres.ts';

const publicUrl = 'https://fleets.example.com';
const started: { stop(): Promise<void> }[] = [];
const keep = <Running extends (typeof started)[number]>(running: Running) => (
  started.unshift(running),
  running
);
let issuer: Issuer;
let first: Gateway;
let second: Gateway;

beforeAll(async () => {
  const postgres = keep(await startPostgres());
  issuer = keep(await startIssuer(`${publicUrl}/auth/callback`));
  // An update replaces the whole fleet, unconditionally. The delay lets two replicas read before either writes.
  const provider = keep(await serveSandbox(cloudfleet, { around: (_, imitate) => sleep(50).then(imitate) }));
  const config = {
    connections: [provider.connection],
    auth: issuer.auth(),
    publicUrl,
    database: postgres.url,
  };
  // At the same moment, so that both find an empty database to migrate.
  [first, second] = await Promise.all([1, 2].map(() => startGateway({ config }).then(keep)));
});
afterAll(async () => {
  for (const running of started) await running.stop();
});

/** Begins at one replica and comes back to the other, as it may behind a load balancer. */
async function signIn() {
  const begun = await fetch(`${first.url}/auth/sign-in`, { redirect: 'manual' });
  const callback = await issuer.authorise(begun.headers.get('Location')!, 'editor');
  const ended = await fetch(callback.replace(publicUrl, second.url), {
    redirect: 'manual',
    headers: cookiesFrom(begun.headers),
  });
  return async ({ url }: Gateway, method: string, path: string, body?: object, extra = {}) => {
    const headers = { ...cookiesFrom(ended.headers), 'Content-Type': 'application/json', ...extra };
    const reply = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
    return { status: reply.status, body: JSON.parse((await reply.text()) || 'null') };
  };
}

async function someFleet(call: Awaited<ReturnType<typeof signIn>>) {
  const find = async () =>
    (await call(first, 'GET', '/api/v1/resources')).body.items.find(({ id }) => id === 'general');
  await expect.poll(find, { timeout: 30_000 }).toBeDefined();
  return find();
}

test('a sign-in, and its end, hold at both replicas', async () => {
  const call = await signIn();
  const statuses = () =>
    Promise.all([first, second].map(async (at) => (await call(at, 'GET', '/api/v1/session')).status));
  expect(await statuses()).toEqual([200, 200]);
  await call(first, 'POST', '/auth/sign-out');
  expect(await statuses()).toEqual([401, 401]);
});

test("both replicas show the same sample of today's costs, when asked for it at once", async () => {
  const call = await signIn();
  const trends = () =>
    Promise.all([first, second].map(async (at) => (await call(at, 'GET', '/api/v1/costs/trend')).body));
  await expect.poll(trends, { timeout: 60_000 }).toMatchObject([{ sampling: false }, { sampling: false }]);
  const [one, other] = await trends();
  expect(one).toEqual(other);
  expect(one.items.at(-1)).toMatchObject({ day: one.to, madeUp: false });
  expect(one.items.at(-1).nodes).toBeGreaterThan(0);
});

test('saves of different fields at the same moment are all kept, and both replicas have their history', async () => {
  const call = await signIn();
  const path = `/api/v1/resources/${addressPath(await someFleet(call))}`;
  const ROUNDS = 5;
  for (let round = 1; round <= ROUNDS; round++) {
    const base = (await call(first, 'GET', path)).body.document;
    const taints = [{ key: 'round', value: String(round), effect: 'PreferNoSchedule' }];
    const saves = await Promise.all([
      call(first, 'PUT', path, { base, draft: setAt(base, '/limits/cpu', 1000 + round) }),
      call(second, 'PUT', path, { base, draft: setAt(base, '/taints', taints) }),
    ]);
    expect(saves).toMatchObject([{ status: 200 }, { status: 200 }]);
    expect((await call(second, 'GET', path)).body.document).toMatchObject({
      limits: { cpu: 1000 + round },
      taints,
    });
  }
  for (const replica of [first, second]) {
    // Neither takes the other's save for a change made elsewhere.
    await call(replica, 'GET', path);
    const { items } = (await call(replica, 'GET', `${path}/history`)).body;
    expect(items.map(({ actor, outcome }) => `${actor} ${outcome}`)).toEqual(
      Array(2 * ROUNDS).fill('editor@example.com succeeded'),
    );
  }
});

test('of two saves of one field, one is kept and the other is told', async () => {
  const call = await signIn();
  const path = `/api/v1/resources/${addressPath(await someFleet(call))}`;
  const base = (await call(first, 'GET', path)).body.document;
  const saves = await Promise.all(
    [first, second].map((at, index) =>
      call(at, 'PUT', path, { base, draft: setAt(base, '/limits/cpu', 2000 + index) }),
    ),
  );
  expect(new Set(saves.map(({ status }) => status))).toEqual(new Set([200, 409]));
  expect((await call(first, 'GET', path)).body.document.limits.cpu).toBe(
    2000 + saves.findIndex(({ status }) => status === 200),
  );
});

test('a create that is repeated at the other replica is answered, not made again', async () => {
  const call = await signIn();
  const { connection, kind, parent } = await someFleet(call);
  const place = `/api/v1/resources/${addressPath({ connection, kind, parent })}`;
  const body = { draft: { id: 'made-once', gcp: { enabled: true, project: 'example-project' } } };
  for (const replica of [first, second]) {
    const created = await call(replica, 'POST', place, body, { 'Idempotency-Key': 'one-create' });
    expect(created).toMatchObject({ status: 201, body: { id: 'made-once' } });
  }
});
