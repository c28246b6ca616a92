import { parse } from 'csv-parse/sync';
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { amountIn } from '#core/machines/money.ts';
import { ProviderError } from '#providers/kit/errors.ts';
import { kubernetes } from '#providers/kubernetes/index.ts';
import { CLASSES, POOLS } from '#providers/kubernetes/testing/adapter.ts';
import { connectToSandbox } from '#providers/kit/imitation.ts';
import { dayOf, daysBefore, Samples } from '#server/state/usage/samples.ts';
import { folderForTest, gatewayForTest, startTestGateway } from '#server/testing/gateway.ts';

const DAY_MS = 24 * 60 * 60_000;
const get = async (gateway, path, token) => (await gateway.request('GET', `/api/v1/${path}`, { token })).body;
const dollars = ({ monthly }) => amountIn(monthly, 'USD');
const sum = (items, read) => items.reduce((total, item) => total + read(item), 0);

const whenRead = (gateway, path, token) =>
  vi.waitFor(async () => {
    const answer = await get(gateway, path, token);
    expect(answer.total?.pending || answer.sampling).toBeFalsy();
    return answer;
  }, 30_000);

describe('the breakdown', () => {
  let gateway;
  beforeAll(async () => {
    const connections = [
      { id: 'shop', provider: 'kubernetes', sandbox: true, labels: { team: '=1+1', 'a,"b': 'x' } },
      { id: 'fleets', provider: 'cloudfleet', sandbox: true },
      { id: 'cast', provider: 'castai', sandbox: true, labels: { team: 'data' } },
    ];
    gateway = await startTestGateway({ config: { connections } });
  });
  afterAll(() => gateway.close());

  it.each(['cluster', 'provider', 'capacity', 'label:team', 'label:__proto__'])(
    'by %s adds up',
    async (by) => {
      const { total, items } = await whenRead(gateway, `costs/breakdown?by=${by}`);
      const released = (await get(gateway, 'costs')).items;
      expect(total.monthly.map(({ currency }) => currency)).toEqual(['EUR', 'USD']);
      for (const parts of [items, released]) {
        expect(sum(parts, ({ nodes }) => nodes)).toBe(total.nodes);
        expect(sum(parts, dollars)).toBeCloseTo(dollars(total));
      }
    },
  );

  it('is narrowed by a filter, and by a scope', async () => {
    const filtered = await whenRead(gateway, 'costs/breakdown?label=team%3Ddata&by=provider');
    const token = await gateway.token({ role: 'viewer', scopes: ['cast'] });
    expect(filtered.items.map(({ id }) => id)).toEqual(['castai']);
    expect(await whenRead(gateway, 'costs/breakdown?by=provider', token)).toMatchObject({
      total: filtered.total,
      items: filtered.items,
      labelKeys: ['team'],
    });
  });

  it('is exported with a column for each currency, and no formula', async () => {
    const { items } = await whenRead(gateway, 'costs/breakdown?by=label:team');
    const rows = parse(await get(gateway, 'costs.csv?by=label:team'), { bom: true, columns: true });
    expect(rows.map((row) => row['label:team'])).toEqual(["'=1+1", 'data', 'No team label']);
    expect(rows.map((row) => row.monthly_USD)).toEqual(items.map((item) => dollars(item).toFixed(2)));
    const odd = await get(gateway, `costs.csv?by=${encodeURIComponent('label:a,"b')}`);
    expect(parse(odd, { bom: true })[0][0]).toBe('label:a,"b');
  });

  it.each([
    ['costs/breakdown?by=team', 'label:KEY'],
    ['costs/trend?days=401', 'days'],
  ])('refuses %s', async (path, cause) => {
    expect(await get(gateway, path)).toMatchObject({ status: 400, detail: expect.stringContaining(cause) });
  });
});

describe('the trend', () => {
  afterEach(() => void vi.useRealTimers());
  const passDays = (days) => {
    const then = Date.now() + days * DAY_MS;
    vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true, now: then });
  };
  const stored = ({ services }) => new Samples(services.store.database).between('0', '9');

  /** Not a sandbox to the gateway, though the imitation answers it. The pool `inference` can be made to fail. */
  function real(more = {}) {
    const fault = { isOn: false };
    const failing = (kind) => (current) =>
      fault.isOn && current.name === 'inference'
        ? Promise.reject(new ProviderError('timeout', 'No answer.'))
        : kind.nodes(current);
    function connect() {
      const adapter = connectToSandbox(kubernetes);
      const kinds = async () =>
        (await adapter.kinds()).map((kind) => (kind.nodes ? { ...kind, nodes: failing(kind) } : kind));
      return { ...adapter, kinds };
    }
    const connections = [{ id: 'prod', provider: 'kubernetes', ...kubernetes.sandbox.settings }];
    return { fault, providers: [{ ...kubernetes, connect }], config: { connections }, ...more };
  }

  it('has one sample a day of a real connection, no invented past, and none older than 400 days', async () => {
    const gateway = await gatewayForTest(real());
    const first = dayOf(Date.now());
    const { total } = await whenRead(gateway, 'costs/breakdown');
    const [today, ...others] = (await whenRead(gateway, 'costs/trend?days=400')).items;
    expect([today, others]).toMatchObject([
      { day: first, nodes: total.nodes, incomplete: false, madeUp: false },
      [],
    ]);
    expect(dollars(today)).toBeCloseTo(dollars(total));

    passDays(2);
    const days = (await whenRead(gateway, 'costs/trend')).items.map(({ day }) => day);
    expect(days).toEqual([first, daysBefore(first, -2)]);
    passDays(398);
    await whenRead(gateway, 'costs/trend');
    expect((await stored(gateway)).map(({ day }) => day)).toEqual([days[1], daysBefore(first, -400)]);
  });

  it('reads whole samples only to filter them, or when they were stored without their total', async () => {
    const gateway = await gatewayForTest(real());
    await whenRead(gateway, 'costs/trend');
    const between = vi.spyOn(Samples.prototype, 'between');
    onTestFinished(() => between.mockRestore());
    const whole = await get(gateway, 'costs/trend');
    expect(between).not.toHaveBeenCalled();
    expect(whole.items[0].nodes).toBeGreaterThan(0);
    expect(await get(gateway, 'costs/trend?cluster=prod')).toEqual(whole);
    expect((await get(gateway, 'costs/trend?provider=spot')).items).toMatchObject([{ nodes: 0 }]);
    await gateway.services.store.database.updateTable('cost_samples').set({ total: null }).execute();
    expect(await get(gateway, 'costs/trend')).toEqual(whole);
  });

  it('is not sampled again after a restart', async () => {
    const dataDirectory = folderForTest();
    const one = await startTestGateway(real({ dataDirectory }));
    const { items } = await whenRead(one, 'costs/trend');
    await one.close();
    const other = real({ dataDirectory });
    other.fault.isOn = true;
    const two = await gatewayForTest(other);
    expect((await whenRead(two, 'costs/trend')).items).toEqual(items);
    expect(await stored(two)).toHaveLength(1);
  });

  it('shows a scoped caller their own part, and only their own gaps', async () => {
    const options = real();
    options.fault.isOn = true;
    const gateway = await gatewayForTest(options);
    expect((await whenRead(gateway, 'costs/trend')).items).toMatchObject([{ incomplete: true }]);
    for (const scope of [`prod/${POOLS}/-/checkout`, `prod/${CLASSES}/-/standard`]) {
      const token = await gateway.token({ role: 'viewer', scopes: [scope] });
      const own = await get(gateway, `resources/${scope}/cost`);
      const [today] = (await get(gateway, 'costs/trend', token)).items;
      expect(today).toMatchObject({ nodes: own.nodes, incomplete: false });
      expect(dollars(today)).toBeCloseTo(dollars(own));
    }
    const stranger = await gateway.token({ role: 'viewer', scopes: ['elsewhere'] });
    expect((await get(gateway, 'costs/trend', stranger)).items).toEqual([]);
  });

  it("gives the sandbox a past that is marked as made up, and forgets the sandbox's samples on a reset", async () => {
    const gateway = await gatewayForTest({ providers: [kubernetes] });
    const { items } = await whenRead(gateway, 'costs/trend?days=90');
    expect(items.map(({ madeUp }) => madeUp)).toEqual([...Array(89).fill(true), false]);
    for (const day of items) expect(Math.abs(dollars(day) / dollars(items.at(-1)) - 1)).toBeLessThan(0.6);
    expect(await stored(gateway)).toHaveLength(1);
    await gateway.request('POST', '/api/v1/sandbox/reset', { body: {} });
    expect(await stored(gateway)).toEqual([]);
  });

  it('does not show what a connection had while it was a sandbox', async () => {
    const dataDirectory = folderForTest();
    const connections = [{ id: 'prod', provider: 'kubernetes', sandbox: true }];
    const sandbox = await startTestGateway({ dataDirectory, config: { connections } });
    await whenRead(sandbox, 'costs/trend');
    await sandbox.close();
    passDays(1);
    const gateway = await gatewayForTest(real({ dataDirectory }));
    expect((await whenRead(gateway, 'costs/trend')).items).toMatchObject([{ day: dayOf(Date.now()) }]);
  });
});
