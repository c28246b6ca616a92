// A search inside the definitions of 100,000 virtual node groups, and how long it keeps other requests waiting.
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { serveSandbox } from '#server/testing/served-sandbox.ts';
import { apiAt } from '../e2e/support/api.ts';
import { startGateway } from '../e2e/support/gateway.ts';
import { virtualNodeGroups } from './estates.ts';

const SIZE = Number(process.argv[2] ?? 100_000);
const QUERIES = {
  'first search': 'contains=absent-1',
  'no match': 'contains=absent-2',
  'every resource matches': 'contains=e',
  'the search box, grouped': 'search=web&group=cluster',
};

const state = virtualNodeGroups.stateOf(SIZE);
const provider = await serveSandbox(virtualNodeGroups.provider, { store: { state: () => state, save() {} } });
const gateway = await startGateway({
  config: { connections: [provider.connection], limits: { requestsPerSecond: 100_000 } },
});
const api = apiAt(gateway.url);

async function measure(query: string) {
  const startedAt = performance.now();
  const search = api.call('GET', `resources?limit=50&${query}`);
  const progress = { endedAt: 0 };
  void search.finally(() => (progress.endedAt = performance.now()));
  let longestWait = 0;
  while (!progress.endedAt) {
    const askedAt = performance.now();
    await (await fetch(`${gateway.url}/healthz`)).arrayBuffer();
    longestWait = Math.max(longestWait, performance.now() - askedAt);
    await sleep(10);
  }
  return {
    found: (await search).total,
    'search (ms)': Math.round(progress.endedAt - startedAt),
    'longest wait of another request (ms)': Math.round(longestWait),
  };
}

try {
  while ((await api.call('GET', 'resources?limit=1')).loading.length > 0) await sleep(1000);
  const results: Record<string, object> = {};
  for (const [name, query] of Object.entries(QUERIES)) results[name] = await measure(query);
  console.log(`${SIZE} resources, Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}`);
  console.table(results);
} finally {
  await Promise.all([gateway.stop(), provider.stop()]);
}
