import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Webhook } from 'standardwebhooks';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { ProviderError } from '#providers/kit/errors.ts';
import { loopback } from '#providers/kit/testing/loopback.ts';
import { loadConfig } from '#server/base/config/load.ts';
import { parseConfig } from '#server/base/config/parse.ts';
import { folderForTest, startTestGateway } from '#server/testing/gateway.ts';
import { pool, TOY_CREDENTIAL } from '#server/testing/toy-provider.ts';
import { desk, resize } from '../changes/testing/desk.ts';
import { richToy, WEB, workbench } from '../writes/testing/workbench.ts';
import { KEPT_MS, RETRY_WAITS_MS } from './notifier.ts';

const SECRET = `whsec_${btoa('a made-up signing secret for tests')}`;
const web = { connection: 'toy', kind: 'pool', parent: 'east', id: 'web' };

const eventually = (check) => vi.waitFor(check, { timeout: 10_000, interval: 20 });
const answering = (status, headers = {}) =>
  loopback((_, response) => response.writeHead(status, headers).end());
const eventsAt = ({ received }) => received.map(({ body }) => JSON.parse(body));
const json = ({ url }, more = {}) => ({ url: `${url}/path-that-is-a-secret`, format: 'json', ...more });
const rowsOf = ({ services }, table = 'notifications') =>
  services.store.database.selectFrom(table).selectAll().execute();
const drained = (gateway) => eventually(async () => expect(await rowsOf(gateway)).toEqual([]));
const bench = (notifications, toy = richToy(), config = {}) =>
  workbench(toy, { config: { notifications, ...config } });

/** A gateway that the test stops itself. */
const start = (toy, dataDirectory, notifications) =>
  startTestGateway({
    providers: [toy.provider],
    dataDirectory,
    config: { connections: [{ id: 'toy', provider: 'toy' }], notifications },
  });

describe('a save', () => {
  it('is told once, signed, with a link and without a value', async () => {
    const receiver = await answering(204);
    const publicUrl = 'http://localhost/fleets/';
    const gateway = await bench([json(receiver, { secret: SECRET })], richToy(), { publicUrl });
    expect((await gateway.save({ size: 101 })).status).toBe(422);
    expect((await gateway.save({ size: 6 }, { note: 'Sale' })).status).toBe(200);
    await drained(gateway);

    expect(receiver.received).toHaveLength(1);
    const [{ body, headers }] = receiver.received;
    expect(new Webhook(SECRET).verify(body, headers)).toEqual({
      type: 'resource.saved',
      timestamp: (await gateway.history())[0].at,
      data: {
        resource: { ...web, name: 'web', cluster: 'east cluster' },
        actor: 'local',
        action: 'update',
        note: 'Sale',
        paths: ['/size'],
        pathCount: 1,
        url: `${publicUrl}resources/toy/pool/east/web?tab=history`,
      },
    });
  });

  it('carries no secret, also one that is pasted into its note', async () => {
    const receiver = await answering(200);
    const gateway = await bench([json(receiver), { url: receiver.url, format: 'slack' }]);
    const [apiKey, script] = ['planted-key-0123456789', 'planted-script-0123456789'];
    const note = `${apiKey} ${TOY_CREDENTIAL} ${json(receiver).url}`;
    expect((await gateway.save({ cloud: { enabled: true, apiKey }, script }, { note })).status).toBe(200);
    await drained(gateway);
    expect(receiver.received).toHaveLength(2);
    for (const { body } of receiver.received) {
      expect(body).toContain('/cloud');
      expect(body).not.toMatch(/planted|toy-credential|path-that/);
    }
  });

  it('whose answer was lost is told of when a read finds it', async () => {
    const receiver = await answering(200);
    const gateway = await bench([json(receiver)]);
    gateway.toy.intercept(async (deliver) => {
      await deliver();
      throw new ProviderError('timeout', 'No answer.', { outcomeUnknown: true });
    });
    await gateway.save({ size: 6 });
    await gateway.services.estate.read(web);
    await eventually(() => expect(eventsAt(receiver)).toMatchObject([{ type: 'resource.saved' }]));
  });

  it('made elsewhere goes to those who asked for that', async () => {
    const [wants, other] = [await answering(200), await answering(200)];
    const gateway = await bench([
      json(wants, { events: ['resource.changed_elsewhere'] }),
      json(other, { events: ['resource.saved'] }),
    ]);
    gateway.toy.changeElsewhere({ size: 9 });
    await gateway.services.estate.read(web);
    await eventually(() =>
      expect(eventsAt(wants)).toMatchObject([{ data: { actor: null, paths: ['/size'] } }]),
    );
    await drained(gateway);
    expect(other.received).toEqual([]);
  });
});

it('a change is told of at each step, and its writes are not direct saves', async () => {
  const receiver = await answering(200);
  const gateway = await desk(undefined, {
    config: { notifications: [json(receiver)], publicUrl: 'http://localhost' },
  });
  const { proposer, approver, toy } = gateway;
  const { id } = await proposer.propose([resize('p1'), resize('p2')]);
  await approver.read(id);
  await approver.act('approve', id);
  await approver.apply(id);
  await eventually(() => expect(receiver.received).toHaveLength(3));
  await approver.act('reject', (await proposer.propose([resize('p3')])).id, { reason: 'Not today' });
  toy.intercept(() => Promise.reject(new ProviderError('bad-reply', 'It quotes a planted value.')));
  await approver.apply((await approver.propose([resize('p3')])).id);
  await eventually(() => expect(receiver.received).toHaveLength(7));
  await drained(gateway);

  const change = { id, title: 'Resize', author: 'proposer', state: 'proposed', items: { pending: 2 } };
  expect(eventsAt(receiver)).toMatchObject([
    { type: 'change.proposed', data: { change, actor: 'proposer', url: `http://localhost/changes/${id}` } },
    { type: 'change.approved', data: { actor: 'approver' } },
    { type: 'change.applied', data: { change: { items: { applied: 2 } } } },
    { type: 'change.proposed' },
    { type: 'change.rejected', data: { actor: 'approver', reason: 'Not today' } },
    { type: 'change.proposed', data: { change: { state: 'ready' } } },
    { type: 'change.stopped', data: { actor: null, change: { items: { unknown: 1 } } } },
  ]);
  expect(receiver.received.at(-1).body).not.toContain('planted');
});

describe('delivery', () => {
  it('to a receiver that hangs holds up no write and no other receiver', async () => {
    const [silent, healthy] = [await loopback(() => undefined), await answering(200)];
    const gateway = await bench([json(silent), json(healthy)]);
    for (const changes of [{ size: 6 }, { floor: 1 }]) expect((await gateway.save(changes)).status).toBe(200);
    await eventually(() => expect([silent.received.length, healthy.received.length]).toEqual([1, 2]));
    await eventually(async () =>
      expect(await rowsOf(gateway)).toMatchObject([{ attempts: 0 }, { attempts: 0 }]),
    );
  });

  it('is tried again under the same id, after longer and longer waits, and then given up', async () => {
    const receiver = await loopback((request, response) => response.writeHead(500).end(request.url));
    const gateway = await bench([json(receiver, { secret: SECRET })]);
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => void vi.useRealTimers());
    await gateway.save({ size: 6 });
    let stored = '';
    for (const [index, wait] of RETRY_WAITS_MS.entries()) {
      // Not `vi.waitFor`, which moves the clock.
      let row;
      while ((row = (await rowsOf(gateway))[0]).attempts <= index) await new Promise(setImmediate);
      expect(Date.parse(row.due_at) - Date.now()).toBe(wait);
      stored += JSON.stringify(row);
      vi.setSystemTime(Date.parse(row.due_at));
      gateway.services.notifier.wake();
    }
    await drained(gateway);
    expect(receiver.received).toHaveLength(11);
    expect(new Set(receiver.received.map(({ headers }) => headers['webhook-id'])).size).toBe(1);
    expect(gateway.logLines.at(-1)).toMatch(/notifications\[0\].*answered 500.*given up/);
    expect(stored + gateway.logLines.join('')).not.toMatch(new RegExp(`path-that|${SECRET.slice(6, 30)}`));
  });

  it('follows no redirect, and obeys Retry-After', async () => {
    const elsewhere = await answering(200);
    const moved = await answering(307, { Location: elsewhere.url });
    const busy = await answering(429, { 'Retry-After': '600' });
    const gateway = await bench([json(moved), json(busy)]);
    await gateway.save({ size: 6 });
    await eventually(() => expect(moved.received).toHaveLength(2));
    expect([elsewhere.received.length, busy.received.length]).toEqual([0, 1]);
  });

  it('goes through the proxy', async () => {
    const proxy = await answering(200);
    vi.stubEnv('HTTP_PROXY', proxy.url).stubEnv('NO_PROXY', 'none.invalid');
    onTestFinished(() => void vi.unstubAllEnvs());
    await (await bench([{ url: 'http://hooks.invalid/a', format: 'json' }])).save({ size: 6 });
    await eventually(() => expect(proxy.received).toMatchObject([{ url: 'http://hooks.invalid/a' }]));
  });

  it('that a restart cuts short is made afterwards', async () => {
    const receiver = await loopback(() => (receiver.received.length > 1 ? {} : undefined));
    const [toy, folder] = [richToy(), folderForTest()];
    const first = await start(toy, folder, [json(receiver)]);
    const base = toy.web().document;
    await first.request('PUT', WEB, { body: { base, draft: { ...base, size: 6 } } });
    await eventually(() => expect(receiver.received).toHaveLength(1));
    await first.close();

    const second = await start(toy, folder, [json(receiver)]);
    onTestFinished(() => second.close());
    await drained(second);
    const [cut, made] = receiver.received;
    expect([made.headers['webhook-id'], made.body]).toEqual([cut.headers['webhook-id'], cut.body]);
  });

  it('follows a reload, and drops what a removed receiver has left after a day', async () => {
    const [removed, added] = [await answering(429, { 'Retry-After': '600' }), await answering(200)];
    const gateway = await bench([json(removed)]);
    await gateway.save({ size: 6 });
    await eventually(async () => expect(await rowsOf(gateway)).toMatchObject([{ attempts: 1 }]));
    const file = { connections: [{ id: 'toy', provider: 'toy' }], notifications: [json(added)] };
    await gateway.reload(
      parseConfig(file, {
        source: 'test',
        directory: '.',
        providers: [gateway.toy.provider],
        environment: {},
      }),
    );
    await gateway.save({ floor: 1 });
    await eventually(() => expect(eventsAt(added)).toMatchObject([{ data: { paths: ['/floor'] } }]));

    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + KEPT_MS + 1000 });
    onTestFinished(() => void vi.useRealTimers());
    gateway.services.notifier.wake();
    await drained(gateway);
    expect(removed.received).toHaveLength(1);
  });
});

describe('a failing resource', () => {
  const status = (state) => ({ state, label: `Is ${state}`, message: 'It quotes a planted value.' });
  const knownAt = async (gateway) =>
    (await rowsOf(gateway, 'failing_resources')).flatMap(({ resource }) =>
      resource ? JSON.parse(resource).id : [],
    );
  const knows = (gateway, ids) =>
    eventually(async () => expect((await knownAt(gateway)).toSorted()).toEqual(ids));

  it('is told of once for each onset, whatever restarts and retries come between', async () => {
    const receiver = await answering(200);
    const [toy, folder] = [richToy(), folderForTest()];
    toy.items.push(pool('east', 'old', { status: status('failing') }), pool('east', 'api'));
    let gateway = await start(toy, folder, [json(receiver)]);
    onTestFinished(() => gateway.close());
    const becomes = (state) => {
      toy.web().status = status(state);
      return gateway.services.estate.read(web);
    };
    const told = async () => {
      await drained(gateway);
      return eventsAt(receiver).map(({ data }) => data.resource.id);
    };

    await becomes('failing');
    await knows(gateway, ['old', 'web']);
    await becomes('pending');
    await becomes('failing');
    expect(await told()).toEqual(['web']);

    await gateway.close();
    toy.items.at(-1).status = status('failing');
    gateway = await start(toy, folder, [json(receiver)]);
    await knows(gateway, ['api', 'old', 'web']);
    expect(await told()).toEqual(['web', 'api']);

    await becomes('ready');
    await knows(gateway, ['api', 'old']);
    await becomes('failing');
    await knows(gateway, ['api', 'old', 'web']);
    expect(await told()).toEqual(['web', 'api', 'web']);
    expect(eventsAt(receiver)[0]).toMatchObject({ type: 'resource.failing', data: { status: 'Is failing' } });
    expect(receiver.received[0].body).not.toContain('planted');
  });
});

it.each([
  [
    'format: json\n    events:\n      - change.applied\n      - change.aproved',
    /:6: .*events\[1\]: is not an event/,
  ],
  ['format: json\n    secret: not base64!', /:4: .*secret: must be base64/],
  [`format: slack\n    secret: ${SECRET}`, /:4: .*only the json format is signed/],
  ['format: json\n  - { url: "https://hooks.invalid/planted", format: json }', /:4: .*url: is used twice/],
])('the configuration %j is refused with its line', (rest, message) => {
  const file = join(folderForTest(), 'fleetform.yaml');
  writeFileSync(file, `notifications:\n  - url: https://hooks.invalid/planted\n    ${rest}\n`);
  expect(() => loadConfig(file)).toThrow(message);
  expect(() => loadConfig(file)).not.toThrow(/planted|not base64!|whsec_\w/);
});
