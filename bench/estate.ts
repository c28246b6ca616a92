// Two built gateways side by side, with 10,000 and 100,000 resources. docs/performance.md has the method and the flags.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { setAt } from '#core/pointer.ts';
import { signToken } from '#server/base/sign-in/tokens.ts';
import { openSqlite } from '#server/base/store/sqlite.ts';
import { dayOf, daysBefore, Samples } from '#server/state/usage/samples.ts';
import { serveSandbox } from '#server/testing/served-sandbox.ts';
import { apiAt } from '../e2e/support/api.ts';
import { fleets, TEAMS, virtualNodeGroups } from './estates.ts';
import { figure, median, printMachine, printTable, stallColumns, startProbed } from './measure.ts';

const CALL_MS = 20;
const NODE_EVERY = 5;
const OPEN_SECONDS = 20;
const SECRET = 'a-signing-secret-for-the-benchmark';

const { values: flags } = parseArgs({
  options: {
    sizes: { type: 'string', default: '10000,100000' },
    parts: { type: 'string', default: 'refresh,costs,requests,open' },
    provider: { type: 'string', default: 'spot' },
    'per-cluster': { type: 'string', default: '50' },
    program: { type: 'string' },
  },
});
const model = [fleets, virtualNodeGroups].find(({ provider }) => provider.id === flags.provider);
if (!model) throw new Error('--provider is spot or cloudfleet.');
const { kind, limit, commonValue, provider: imitated } = model;
const [perCluster, savedCluster] = [Number(flags['per-cluster']), model.clusterId(0)];
const wants = (part: string) => flags.parts.split(',').includes(part);

/** Each row is told as it comes, since the tables take minutes. */
const told = <Row extends object>(row: Row): Row => (console.error(Object.values(row).join('  ')), row);

async function serve(size: number) {
  const state = model!.stateOf(size, { perCluster, nodeEvery: NODE_EVERY });
  const calls = { nodeListsAt: [] as number[] };
  // The imitation is slower than the gateway, so a cluster that is never written to has each list made once.
  const replies = new Map<string, string>();
  const served = await serveSandbox(imitated, {
    store: { state: () => state, save() {} },
    async around({ url }, imitate) {
      const { pathname } = new URL(url);
      const [isList, isNodeList] = [
        /\/(fleets|virtualNodeGroup)$/.test(pathname),
        pathname.endsWith('/nodes'),
      ];
      if (isNodeList) calls.nodeListsAt.push(performance.now());
      await sleep(CALL_MS);
      if (!(isList || isNodeList) || url.includes(savedCluster)) return imitate();
      if (!replies.has(url)) {
        const reply = await imitate();
        if (!reply.ok) return reply;
        replies.set(url, await reply.text());
      }
      return new Response(replies.get(url), { headers: { 'Content-Type': 'application/json' } });
    },
  });
  return { size, calls, ...served };
}

async function withSamples(data: string, use: (samples: Samples) => Promise<void>): Promise<void> {
  const database = openSqlite(join(data, 'fleetform.db'));
  await use(new Samples(database));
  await database.destroy();
}

async function start(provider: Awaited<ReturnType<typeof serve>>) {
  const gateway = await startProbed({
    program: flags.program,
    config: {
      connections: [provider.connection],
      auth: { secret: SECRET },
      limits: { requestsPerSecond: 100_000 },
    },
  });
  // Loading the program is no part of the fill.
  await gateway.probe();
  // Otherwise the day's sample would begin after a minute, and be charged to whatever is measured then.
  const blank = {
    day: dayOf(Date.now()),
    connection: provider.connection.id,
    sandbox: false,
    parts: [],
    unread: [],
  };
  await withSamples(gateway.data, (samples) => samples.save([blank]));
  return { ...gateway, provider, size: provider.size, api: apiAt(gateway.url) };
}

type Estate = Awaited<ReturnType<typeof start>>;

async function fill({ api, probe, size }: Estate) {
  let page;
  while ((page = await api.call('GET', `resources?limit=1&kind=${kind}`)).loading.length > 0)
    await sleep(1000);
  if (page.total !== size)
    throw new Error(`${page.total} of ${size} were read: ${JSON.stringify(page.errors[0])}`);
  return probe();
}

/** From the end of one refresh to the end of the next, so the pause between them counts too. */
async function refresh({ api, probe }: Estate) {
  const checkedAt = async () => (await api.call('GET', 'resources?limit=1')).refreshedAt;
  const before = await checkedAt();
  while ((await checkedAt()) === before) await sleep(1000);
  return probe();
}

/** The most node lists that fell into any one minute. */
const busiestMinute = (times: number[]) =>
  Math.max(...times.map((from) => times.filter((at) => at >= from && at < from + 60_000).length));

async function isCostComplete({ api, size }: Estate): Promise<boolean> {
  const { pending, unread, nodes } = (await api.call('GET', 'overview')).usage;
  return pending + unread === 0 && nodes === size / NODE_EVERY;
}

/** Each overview stays open until both are complete, as often as the app asks while something is being read. */
async function completeCosts(estates: Estate[]) {
  const startedAt = performance.now();
  const progress = estates.map(() => ({ seconds: 0, lapses: 0 }));
  await Promise.all(
    estates.map(async (estate, at) => {
      const own = progress[at]!;
      while (progress.some(({ seconds }) => seconds === 0)) {
        if (await isCostComplete(estate)) own.seconds ||= (performance.now() - startedAt) / 1000;
        else if (own.seconds > 0) own.lapses++;
        await sleep(2000);
      }
    }),
  );
  return Promise.all(estates.map(async ({ probe }, at) => ({ ...progress[at]!, ...(await probe()) })));
}

async function keepOpen(estate: Estate) {
  await estate.probe();
  const startedAt = performance.now();
  let lapses = 0;
  for (let second = 0; second < OPEN_SECONDS; second += 2) {
    const [isComplete] = await Promise.all([
      isCostComplete(estate),
      estate.api.call('GET', 'connections'),
      sleep(2000),
    ]);
    if (!isComplete) lapses++;
  }
  const reading = await estate.probe();
  return { ...reading, lapses, share: reading.processorMs / (performance.now() - startedAt) };
}

async function takeSample({ data, api, probe }: Estate) {
  await withSamples(data, (samples) => samples.forgetBefore(daysBefore(dayOf(Date.now()), -1)));
  await probe();
  while ((await api.call('GET', 'costs/trend')).sampling) await sleep(1000);
  return probe();
}

let saves = 0;
async function save({ api }: Estate): Promise<void> {
  const find = async (q: string) =>
    (await api.call('GET', `resources?limit=1&parent=${savedCluster}&kind=${kind}&q=${q}`)).items;
  const [first] = await find('web-0');
  const value = 900 + (saves++ % 100);
  await api.update(first, (document) => setAt(document, limit, value));
  if ((await find(`web-0+${value}`)).length === 0) throw new Error('A search does not show the save.');
}

interface Asking {
  path: (sample: number, estate: Estate) => string;
  samples?: number;
  token?: string;
  before?: (estate: Estate) => Promise<unknown>;
}

/** The two sizes take turns, so that whatever else the machine does falls on both. */
async function compare(estates: Estate[], { path, samples = 41, token, before }: Asking) {
  const times = estates.map((): number[] => []);
  const headers: Record<string, string> = token ? { Authorization: `Bearer ${token}` } : {};
  await estates.at(-1)!.probe();
  for (let sample = 0; sample < samples; sample++) {
    if (before) await Promise.all(estates.map(before));
    for (const [at, estate] of estates.entries()) {
      const startedAt = performance.now();
      const reply = await fetch(`${estate.url}/api/v1/${path(sample, estate)}`, { headers });
      await reply.arrayBuffer();
      if (!reply.ok) throw new Error(`${reply.url} answered ${reply.status}`);
      times[at]!.push(performance.now() - startedAt);
    }
  }
  const medians = times.map(median);
  return {
    ...Object.fromEntries(estates.map(({ size }, at) => [`${figure(size)}, ms`, figure(medians[at]!, 1)])),
    Ratio: figure(medians.at(-1)! / medians[0]!, 1),
    ...stallColumns(await estates.at(-1)!.probe()),
  };
}

async function compareRequests(estates: Estate[]) {
  const cursors = new Map<Estate, string[]>();
  for (const estate of estates) {
    const own = [''];
    while (own.length < 5)
      own.push((await estate.api.call('GET', `resources?limit=200&cursor=${own.at(-1)}`)).nextCursor);
    cursors.set(estate, own.slice(1));
  }
  const scopes = Array.from({ length: 5 }, (_, number) => `*/*/${model!.clusterId(number)}`);
  const token = await signToken(SECRET, { subject: 'bench', role: 'viewer', scopes, ttlSeconds: 3600 });
  const team = (sample: number) => TEAMS[sample % TEAMS.length];
  const list = (query: Asking['path'], samples?: number): Asking => ({
    path: (sample, estate) => `resources?limit=50&${query(sample, estate)}`,
    samples,
  });
  // Totals are shared for a second, which must not pass for speed.
  const aSecondLater = () => sleep(1050);
  const requests: Record<string, Asking> = {
    'First page': list(() => ''),
    'A later page': list((sample, estate) => `cursor=${cursors.get(estate)![sample % 4]}`),
    'Page, newest first': list(() => 'sort=-updatedAt'),
    'Page of one kind and state': list(() => `kind=${kind}&state=ready`),
    'Page of one cluster': list((sample) => `cluster=cluster-${sample % 5}`),
    'Page for a viewer of five clusters': { ...list(() => ''), token },
    'Page, grouped by cluster': list(() => 'group=cluster', 11),
    'Page, dearest first': list(() => 'sort=-cost', 11),
    'The same, grouped, after a save': { ...list(() => 'sort=-cost&group=cluster', 3), before: save },
    'Search, one letter': list((sample) => `q=${'aeinrs'[sample % 6]}`),
    'Search, a fifth match': list((sample) => `q=${team(sample)}`),
    'Search, two words': list((sample) => `q=${team(sample)}+cluster-${10 + (sample % 10)}`),
    'Search, no match': list((sample) => `q=absent-${sample}`),
    '`contains`, no match': list((sample) => `contains=absent-${sample}`, 11),
    '`contains`, some in each cluster': list(() => `contains=${commonValue}`, 11),
    '`contains`, all match': list(() => 'contains=e', 11),
    'Search box: names and definitions': list((sample) => `search=${team(sample)}`, 11),
    Connections: { path: () => 'connections' },
    Overview: { path: () => 'overview', samples: 7, before: aSecondLater },
    'Overview after a save': {
      path: () => 'overview',
      samples: 5,
      before: (estate) => save(estate).then(aSecondLater),
    },
    'Every cluster': { path: () => 'clusters', samples: 3 },
    'Costs by cluster, as CSV': { path: () => 'costs.csv?by=cluster', samples: 3 },
  };
  const rows = [];
  for (const [name, asking] of Object.entries(requests)) {
    // An open overview keeps every resource's nodes wanted.
    if (wants('costs')) await Promise.all(estates.map(isCostComplete));
    rows.push(told({ Request: name, ...(await compare(estates, asking)) }));
  }
  return rows;
}

printMachine();
const providers = await Promise.all(flags.sizes.split(',').map(Number).map(serve));
const estates = await Promise.all(providers.map(start));
const rows: Record<string, string>[] = [];
function addRow<Result>(name: string, results: Result[], cell: (result: Result) => string): void {
  rows.push(
    told({
      Resources: name,
      ...Object.fromEntries(results.map((each, at) => [`${figure(estates[at]!.size)} `, cell(each)])),
    }),
  );
}
const stallOf = (reading: { stallMs: number; busyMs: number }) =>
  `${figure(reading.stallMs)} (${figure(reading.busyMs)})`;

try {
  const read = await Promise.all(
    estates.map(async (estate) => ({
      first: await fill(estate),
      later: wants('refresh') ? await refresh(estate) : undefined,
    })),
  );
  addRow('First fill, processor s', read, ({ first }) => figure(first.processorMs / 1000, 1));
  addRow('Its longest stall (processor), ms', read, ({ first }) => stallOf(first));
  if (wants('refresh')) {
    addRow('Refresh with nothing new, processor s', read, ({ later }) =>
      figure(later!.processorMs / 1000, 1),
    );
    addRow('As a share of the first fill', read, ({ first, later }) =>
      figure(later!.processorMs / first.processorMs, 2),
    );
    addRow('Its longest stall (processor), ms', read, ({ later }) => stallOf(later!));
  }
  if (wants('costs')) {
    const costs = await completeCosts(estates);
    addRow('Costs complete after, s', costs, ({ seconds }) => figure(seconds));
    addRow('Incomplete answers after that', costs, ({ lapses }) => figure(lapses));
    addRow('Longest stall meanwhile (processor), ms', costs, stallOf);
  }
  if (wants('requests')) printTable(await compareRequests(estates));
  if (wants('open')) {
    const open = await Promise.all(estates.map(keepOpen));
    addRow('Overview open, share of a core', open, ({ share }) => `${figure(100 * share)}%`);
    addRow('Incomplete answers meanwhile', open, ({ lapses }) => figure(lapses));
    addRow('Longest stall meanwhile (processor), ms', open, stallOf);
  }
  if (wants('costs'))
    addRow(
      "The day's sample, longest stall (processor), ms",
      await Promise.all(estates.map(takeSample)),
      stallOf,
    );
  addRow('Most node lists in a minute', providers, ({ calls }) => figure(busiestMinute(calls.nodeListsAt)));
  const last = await Promise.all(estates.map(({ probe }) => probe()));
  addRow('Peak resident memory, MB', last, ({ peakResidentMegabytes }) => figure(peakResidentMegabytes));
} finally {
  if (rows.length > 0) printTable(rows);
  // Not killed, so that a profiler can write its file.
  await Promise.all(estates.map(({ halt }) => halt()));
  await Promise.all([...estates, ...providers].map((each) => each.stop()));
}
