// The built gateway, holding 1,000 and 10,000 fleets of an imitation Cloudfleet that takes 100 ms a call.
import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { addressPath } from '#core/address.ts';
import { setAt } from '#core/pointer.ts';
import { cloudfleet } from '#providers/cloudfleet/index.ts';
import type { State } from '#providers/cloudfleet/sandbox/state.ts';
import { serveSandbox } from '#server/testing/served-sandbox.ts';
import { apiAt } from '../e2e/support/api.ts';
import { startGateway } from '../e2e/support/gateway.ts';

const CALL_MS = 100;
const FLEETS_PER_CLUSTER = 50;
const SAMPLES = 300;
const READING_SECONDS = 60;
const TEAMS = ['web', 'batch', 'search', 'billing', 'ingest'];

function estateOf(size: number): State {
  const seeded = cloudfleet.sandbox.seed() as State;
  const models = seeded.clusters.flatMap(({ fleets }) => fleets);
  const fleet = (number: number) => ({
    ...models[number % models.length]!,
    id: `${TEAMS[number % TEAMS.length]}-${number}`,
    nodes: [],
  });
  const cluster = (number: number) => ({
    ...seeded.clusters[0]!,
    id: `00000000-0000-4000-8000-${String(number).padStart(12, '0')}`,
    name: `cluster-${number}`,
    fleets: Array.from({ length: FLEETS_PER_CLUSTER }, (_, index) =>
      fleet(number * FLEETS_PER_CLUSTER + index),
    ),
  });
  return { clusters: Array.from({ length: size / FLEETS_PER_CLUSTER }, (_, number) => cluster(number)) };
}

async function start(size: number) {
  const state = estateOf(size);
  const calls = { made: 0, inFlight: 0, mostInFlight: 0 };
  const provider = await serveSandbox(cloudfleet, {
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
async function callsWhileReading(readers: number) {
  const { api, list, calls, weigh, stop } = await start(10_000);
  const before = calls.made;
  const read = async (reader: number) => {
    await sleep((reader / readers) * 5000);
    await Promise.all([
      list(`q=${TEAMS[reader % TEAMS.length]}`),
      api.call('GET', 'connections'),
      api.call('GET', 'operations'),
    ]);
  };
  for (let second = 0; second < READING_SECONDS; second += 5) {
    await Promise.all([sleep(5000), ...Array.from({ length: readers }, (_, reader) => read(reader))]);
  }
  const result = { readers, 'provider calls': calls.made - before, 'peak memory (MB)': weigh() };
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

console.table([await callsWhileReading(1), await callsWhileReading(100)]);
