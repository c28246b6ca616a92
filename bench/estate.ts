// The built gateway, holding 1,000 and 10,000 resources of an imitation provider that takes 100 ms a call.
import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { addressPath } from '#core/address.ts';
import { setAt } from '#core/pointer.ts';
import { serveSandbox } from '#server/testing/served-sandbox.ts';
import { apiAt } from '../e2e/support/api.ts';
import { startGateway } from '../e2e/support/gateway.ts';
import { fleets, TEAMS, virtualNodeGroups, type Model } from './estates.ts';

const CALL_MS = 100;
const SAMPLES = 300;
const READING_SECONDS = 60;

async function start(size: number, model = fleets) {
  const state = model.stateOf(size);
  const calls = { made: 0, inFlight: 0, mostInFlight: 0 };
  const provider = await serveSandbox(model.provider, {
    store: { state: () => state, save() {} },
    async around(_, imitate) {
      calls.made++;
      calls.mostInFlight = Math.max(calls.mostInFlight, ++calls.inFlight);
      const [reply] = await Promise.all([imitate(), sleep(CALL_MS)]);
      calls.inFlight--;
      return reply;
    },
  });
  const gateway = await startGateway({
    config: { connections: [provider.connection], limits: { requestsPerSecond: 100_000 } },
  });
  const startedAt = performance.now();
  let peakMegabytes = 0;
  const weigh = () => {
    const kilobytes = Number(execFileSync('ps', ['-o', 'rss=', '-p', String(gateway.pid())]));
    return (peakMegabytes = Math.max(peakMegabytes, Math.round((kilobytes * 1024) / 1e6)));
  };
  const scale = setInterval(weigh, 1000);

  const api = apiAt(gateway.url);
  const list = (query: string) => api.call('GET', `resources?${query}`);
  while ((await list('limit=1')).total < size) await sleep(50);
  const fillSeconds = (performance.now() - startedAt) / 1000;
  const stop = () => (clearInterval(scale), Promise.all([gateway.stop(), provider.stop()]));
  return { size, url: gateway.url, api, list, calls, fillSeconds, weigh, stop };
}

type Estate = Awaited<ReturnType<typeof start>>;

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]!;
const rounded = (value: number) => Number(value.toFixed(2));

async function timed(url: string): Promise<number> {
  const startedAt = performance.now();
  const reply = await fetch(url);
  await reply.arrayBuffer();
  if (!reply.ok) throw new Error(`${url} answered ${reply.status}`);
  return performance.now() - startedAt;
}

/** The two sizes take turns, so that whatever else the machine does falls on both. */
async function compare(estates: Estate[], queryOf: (sample: number, estate: Estate) => string) {
  const times = estates.map((): number[] => []);
  for (let sample = 0; sample < SAMPLES; sample++) {
    for (const [index, estate] of estates.entries()) {
      times[index]!.push(await timed(`${estate.url}/api/v1/resources?limit=50&${queryOf(sample, estate)}`));
    }
  }
  const [small, large] = times.map(median) as [number, number];
  return { '1,000 (ms)': rounded(small), '10,000 (ms)': rounded(large), ratio: rounded(large / small) };
}

async function cursorsOf({ list }: Estate): Promise<string[]> {
  const cursors: string[] = [];
  for (let cursor = ''; cursor !== null; cursor = (await list(`limit=50&cursor=${cursor}`)).nextCursor)
    cursors.push(cursor);
  return cursors;
}

/** The provider's calls during a minute in which each reader asks for a page and the overview every five seconds. */
async function callsWhileReading(readers: number, model: Model) {
  const { api, list, calls, weigh, stop } = await start(10_000, model);
  const before = calls.made;
  const startedAt = performance.now();
  const read = async (reader: number) => {
    await sleep((reader / readers) * 5000);
    await Promise.all([
      list(`q=${TEAMS[reader % TEAMS.length]}`),
      api.call('GET', 'connections'),
      api.call('GET', 'operations'),
      api.call('GET', 'costs'),
    ]);
  };
  for (let second = 0; second < READING_SECONDS; second += 5) {
    await Promise.all([sleep(5000), ...Array.from({ length: readers }, (_, reader) => read(reader))]);
  }
  const perSecond = (calls.made - before) / ((performance.now() - startedAt) / 1000);
  const result = {
    provider: model.provider.id,
    readers,
    'provider calls a second': rounded(perSecond),
    'peak memory (MB)': weigh(),
  };
  await stop();
  return result;
}

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}`);
const estates = [await start(1000), await start(10_000)];
const cursors = new Map(
  await Promise.all(estates.map(async (estate) => [estate, await cursorsOf(estate)] as const)),
);
console.table({
  'first page': await compare(estates, () => ''),
  'every later page': await compare(
    estates,
    (sample, estate) => `cursor=${cursors.get(estate)![sample % cursors.get(estate)!.length]}`,
  ),
  'sorted by cluster': await compare(estates, () => 'sort=-parent'),
  'filtered by kind and state': await compare(estates, () => 'kind=fleet&state=ready'),
  'search, one letter': await compare(estates, (sample) => `q=${'aeinrs'[sample % 6]}`),
  'search, many matches': await compare(estates, (sample) => `q=${TEAMS[sample % TEAMS.length]}`),
  'search, two words': await compare(
    estates,
    (sample) => `q=${TEAMS[sample % TEAMS.length]}+cluster-${10 + (sample % 10)}`,
  ),
  'search, no match': await compare(estates, (sample) => `q=absent-${sample}`),
});

for (const { size, api, list, calls, fillSeconds, weigh, stop } of estates) {
  const { mostInFlight } = calls;
  const [fleet] = (await list('q=web-0&limit=1')).items;
  await api.update(fleet, (document) => setAt(document, '/limits/cpu', 4321));
  const shown = (await list('q=4321+web-0')).items.some((item) => addressPath(item) === addressPath(fleet));
  console.log({
    size,
    fillSeconds: rounded(fillSeconds),
    mostInFlight,
    saveShownAtOnce: shown,
    peakMegabytes: weigh(),
  });
  await stop();
}

const readings = [];
for (const model of [fleets, virtualNodeGroups])
  for (const readers of [1, 100]) readings.push(await callsWhileReading(readers, model));
console.table(readings);
