// What a scrape of /metrics costs at 10,000 and 100,000 resources, 50 to a cluster, each with nodes in the day's sample.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseConfig } from '#server/base/config/parse.ts';
import { createGateway } from '#server/gateway.ts';
import { dayOf, Samples } from '#server/state/usage/samples.ts';
import { pool, toyProvider } from '#server/testing/toy-provider.ts';

const PER_CLUSTER = 50;
const SCRAPES = 21;

function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

const longestStall = (scrapes: { stall: number }[]) =>
  Math.round(Math.max(...scrapes.map(({ stall }) => stall)));

async function measure(size: number) {
  const parents = Array.from({ length: size / PER_CLUSTER }, (_, number) => `cluster-${number}`);
  const poolsIn = (parent: string) =>
    Array.from({ length: PER_CLUSTER }, (_, id) => pool(parent, `pool-${id}`));
  const toy = toyProvider(parents.map((parent) => pool(parent, 'any')));
  toy.kind.list = async (parent) => poolsIn(parent);
  const dataDirectory = mkdtempSync(join(tmpdir(), 'fleetform-bench-'));
  const config = parseConfig(
    { connections: [{ id: 'toy', provider: 'toy' }] },
    { source: 'bench', directory: dataDirectory, providers: [toy.provider], environment: {} },
  );
  const gateway = await createGateway({ config, dataDirectory, log: { level: 'error' } });
  const { estate, store } = gateway.services;
  await estate.indexes[0]!.firstFill;
  const month = [{ amount: 123.45, currency: 'USD' as const }];
  const parts = parents.flatMap(poolsIn).map(({ parent, id }) => ({
    listedBy: [{ connection: 'toy', kind: 'pool', parent, id }],
    nodes: 3,
    unpricedNodes: 0,
    onDemand: month,
    spot: month,
  }));
  await new Samples(store.database).save([
    { day: dayOf(Date.now()), connection: 'toy', sandbox: false, parts, unread: [] },
  ]);

  async function scrape() {
    const began = processorMs();
    let [lastTurn, stall] = [began, 0];
    const watch = setInterval(() => {
      const now = processorMs();
      [lastTurn, stall] = [now, Math.max(stall, now - lastTurn)];
    }, 1);
    const text = await (await gateway.app.request('/metrics')).text();
    await sleep(2);
    clearInterval(watch);
    return { ms: processorMs() - began, stall, text };
  }
  const callsBefore = toy.calls.length;
  const first = [await scrape()];
  // On a busy machine the first scrape does not wait for the sample.
  while (!first.at(-1)!.text.includes('fleetform_cluster_nodes{')) first.push(await scrape());
  const repeated: typeof first = [];
  for (let count = 0; count < SCRAPES; count++) repeated.push(await scrape());
  const later = repeated.toSorted((a, b) => a.ms - b.ms)[SCRAPES >> 1]!;
  const providerCalls = toy.calls.length - callsBefore;
  await gateway.close();
  rmSync(dataDirectory, { recursive: true });
  return {
    resources: size,
    series: later.text.match(/^\w/gm)!.length,
    'median, ms': Math.round(later.ms),
    'longest stall': longestStall(repeated),
    'reading the sample, ms': Math.round(first.reduce((sum, { ms }) => sum + ms, 0)),
    'its longest stall': longestStall(first),
    'provider calls': providerCalls,
  };
}

console.log('Times are processor time.');
console.table([await measure(10_000), await measure(100_000)]);
