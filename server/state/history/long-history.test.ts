import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { fillHistory } from '#server/base/store/testing/long-history.ts';
import { startTestGateway, type TestGateway } from '#server/testing/gateway.ts';
import { toyProvider } from '#server/testing/toy-provider.ts';
import { BATCH } from './search.ts';

const COUNT = 2 * BATCH + 700;
const newestFirst = Array.from({ length: COUNT }, (_, index) => COUNT - 1 - index);
let gateway: TestGateway;

beforeAll(async () => {
  const config = { connections: [{ id: 'toy', provider: 'toy' }] };
  gateway = await startTestGateway({ providers: [toyProvider([]).provider], config });
  await fillHistory(gateway.services.store.database, COUNT);
});
afterAll(() => gateway.close());

const get = async (path: string, scopes = ['*']) =>
  gateway.request('GET', `/api/v1/${path}`, { token: await gateway.token({ role: 'viewer', scopes }) });

it.each([
  [['*'], '', () => true],
  [['toy'], '?actor=rare', (index: number) => index % 5000 === 0],
  [['*/*/c3'], '', (index: number) => index % 10 === 3],
  [[0, 1, 2, 3, 4, 5].map((each) => `toy/pool/c${each}`), '', (index: number) => index % 10 < 6],
])('exports each entry in %j%s once, newest first', async (scopes, query, isWanted) => {
  const rows = parse<{ note: string }>((await get(`history.csv${query}`, scopes)).text, {
    columns: true,
    bom: true,
  });
  expect(rows.map(({ note }) => Number(note))).toEqual(newestFirst.filter(isWanted));
});

it.each([
  ['every page of an export', '', COUNT / 500],
  ['every batch of a search that finds nothing', '?q=nothing', COUNT / BATCH],
])('gives other requests a turn for %s', async (_, query, least) => {
  const response = await gateway.app.request(`/api/v1/history.csv${query}`);
  let turns = 0;
  let timer = setImmediate(function count() {
    turns++;
    timer = setImmediate(count);
  });
  await response.text();
  clearImmediate(timer);
  expect(turns).toBeGreaterThanOrEqual(Math.floor(least));
});

it('names every actor in scope, however old their entries', async () => {
  expect((await get('history/actors')).body.items).toEqual(['editor-0', 'editor-1', 'editor-2', 'rare']);
  expect((await get('history/actors', ['toy/pool/c0/rare'])).body.items).toEqual(['rare']);
  expect((await get('history/actors', ['other'])).body.items).toEqual([]);
});
