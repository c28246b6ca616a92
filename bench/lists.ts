// The built gateway plans, saves and exports definitions that have a list or a map of 1,000 and of 10,000 entries.
import { addressPath } from '#core/address.ts';
import type { Resource } from '#core/api/resources.ts';
import type { Json } from '#core/json.ts';
import { setAt } from '#core/pointer.ts';
import { providers } from '#providers/registry.ts';
import { serveSandbox } from '#server/testing/served-sandbox.ts';
import { apiAt } from '../e2e/support/api.ts';
import { figure, printMachine, printTable, stallColumns, startProbed, type Reading } from './measure.ts';

const SIZES = [1000, 10_000];

const times = <Item>(length: number, make: (number: number) => Item): Item[] =>
  Array.from({ length }, (_, number) => make(number));

/** `last` is the last entry's value, which each edit changes. */
const CASES: Record<string, { kind: string; path: string; make: (size: number, last: string) => Json }> = {
  'Map of labels': {
    kind: 'aks-vng',
    path: '/labels',
    make: (size, last) =>
      Object.fromEntries(times(size, (at) => [`label-${at}`, at === size - 1 ? last : 'on'])),
  },
  'List of texts': {
    kind: 'node-configuration',
    path: '/kubeletConfig/allowedUnsafeSysctls',
    make: (size, last) => times(size, (at) => `net.setting-${at === size - 1 ? last : at}`),
  },
  'List of taints': {
    kind: 'aks-vng',
    path: '/taints',
    make: (size, last) =>
      times(size, (at) => ({
        key: `taint-${at}`,
        value: at === size - 1 ? last : 'on',
        effect: 'NoSchedule',
      })),
  },
};

// Outside the gateway, so that their stalls are not charged to it.
const served = await Promise.all(
  providers.filter(({ id }) => id === 'spot' || id === 'castai').map((each) => serveSandbox(each)),
);
const gateway = await startProbed({
  config: { connections: served.map(({ connection }) => connection), limits: { requestsPerSecond: 100_000 } },
});
const api = apiAt(gateway.url);

async function measure({ kind, path, make }: (typeof CASES)[string], size: number) {
  const { items } = await api.call('GET', `resources?kind=${kind}`);
  const resource = await api.read(
    items.find(({ denied, name }: Resource) => !denied?.update && !name.startsWith('fault')),
  );
  const { connection, parent, document } = resource;
  const [own, place] = [`resources/${addressPath(resource)}`, addressPath({ connection, kind, parent })];
  const [long, edited] = ['before', 'after'].map((last) => setAt(document, path, make(size, last)));
  const steps = {
    'plan adding all': () => api.call('PUT', `${own}?dryRun=true`, { base: document, draft: long }),
    'save them': () => api.call('PUT', own, { base: document, draft: long }),
    read: () => api.read(resource),
    'plan changing one': () => api.call('PUT', `${own}?dryRun=true`, { base: long, draft: edited }),
    export: () => api.call('POST', `code/${place}/export`, { draft: long }),
  };
  const results: Record<string, Reading & { ms: number }> = {};
  await gateway.probe();
  for (const [step, run] of Object.entries(steps)) {
    const startedAt = performance.now();
    await run();
    results[step] = { ms: performance.now() - startedAt, ...(await gateway.probe()) };
  }
  await api.update(resource, () => document);
  return results;
}

try {
  printMachine();
  await api.indexed();
  const rows = [];
  for (const [name, each] of Object.entries(CASES)) {
    await measure(each, 100);
    const [small, large] = [await measure(each, SIZES[0]!), await measure(each, SIZES[1]!)];
    for (const [step, result] of Object.entries(large))
      rows.push({
        Request: `${name}: ${step}`,
        '10,000 entries, ms': figure(result.ms),
        'Ratio to 1,000': figure(result.ms / small[step]!.ms, 1),
        ...stallColumns(result),
      });
  }
  printTable(rows);
} finally {
  await Promise.all([gateway, ...served].map((each) => each.stop()));
}
