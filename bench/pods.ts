// What 150,000 pods cost the gateway in memory, and a plan in time. Run: npm run bench:pods
import { cpus } from 'node:os';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { http } from 'msw';
import { SERVER } from '#providers/kubernetes/sandbox/replies.ts';
import { edited, POOLS } from '#providers/kubernetes/testing/adapter.ts';
import { largeCluster } from '#providers/kubernetes/testing/large-cluster.ts';
import { startTestGateway } from '#server/testing/gateway.ts';
import { watchStalls } from './stalls.js';

const SIZE = { pools: 200, nodes: 5000 };
const [PODS, SHAPES] = [150_000, 2000];
const PLANS = 15;
/** The imitation runs in this process too. */
const stalls = watchStalls();
const ENVIRONMENT = Array.from({ length: 20 }, (_, index) => ({
  name: `SETTING_${index}`,
  value: 'x'.repeat(80),
}));

/** A workload keeps to one pool. Every pool is at its limit, so a plan has to try them all. */
function podAt(index: number): object {
  const shape = index % SHAPES;
  const pool = shape % SIZE.pools;
  const node = pool + SIZE.pools * (Math.floor(index / SHAPES) % (SIZE.nodes / SIZE.pools));
  const name = `service-${shape}-7c9f6d5b8`;
  return {
    metadata: {
      namespace: `team-${shape % 50}`,
      name: `${name}-${index.toString(36)}`,
      labels: { app: `service-${shape}`, 'pod-template-hash': '7c9f6d5b8' },
      ownerReferences: [{ kind: 'ReplicaSet', name, controller: true }],
    },
    spec: {
      nodeName: `node-${node}`,
      nodeSelector: shape < SIZE.pools ? { 'karpenter.sh/nodepool': `pool-${pool}` } : {},
      tolerations: ['not-ready', 'unreachable'].map((key) => ({
        key: `node.kubernetes.io/${key}`,
        operator: 'Exists',
      })),
      containers: [
        {
          name: 'main',
          env: ENVIRONMENT,
          resources: { requests: { cpu: `${10 + shape}m`, memory: '256Mi' } },
        },
      ],
    },
    status: { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] },
  };
}

function heapMB(): number {
  globalThis.gc?.();
  return process.memoryUsage().heapUsed / 1e6;
}

async function measure(pods: number) {
  const { provider } = largeCluster(SIZE);
  // Each page is made when it is asked for, so that the imitation itself holds no pod.
  const listing = http.get(`${SERVER}/api/v1/pods`, async ({ request }) => {
    // As a socket would. Otherwise no timer runs until the last page, and the peak goes unsampled.
    await nextTurn();
    const query = new URL(request.url).searchParams;
    const from = Number(query.get('continue'));
    const to = Math.min(from + Number(query.get('limit')), pods);
    // As bytes, pod by pod: a string of the whole page would be the imitation's garbage, counted against the gateway.
    const items = Array.from({ length: to - from }, (_, offset) =>
      Buffer.from((offset > 0 ? ',' : '') + JSON.stringify(podAt(from + offset))),
    );
    const opening = Buffer.from(`{"metadata":{"continue":"${to < pods ? to : ''}"},"items":[`);
    return new Response(Buffer.concat([opening, ...items, Buffer.from(']}')]));
  });
  const { sandbox } = provider;
  const handlers: typeof sandbox.handlers = (store) => [listing, ...sandbox.handlers(store)];
  const gateway = await startTestGateway({ providers: [{ ...provider, sandbox: { ...sandbox, handlers } }] });
  const path = `/api/v1/resources/${sandbox.connectionId}/${POOLS}/-/pool-1`;
  const base = (await gateway.request('GET', path)).body.document;
  const draft = edited(base, { '/spec/template/spec/taints': [{ key: 'team', effect: 'NoSchedule' }] });
  const plan = async () =>
    (await gateway.request('PUT', `${path}?dryRun=true`, { body: { base, draft } })).body.workloads;
  await gateway.request('GET', `${path}/cost`);

  const [before, rssBefore, startedAt] = [heapMB(), process.memoryUsage().rss, performance.now()];
  let peakRss = rssBefore;
  const sampler = setInterval(() => (peakRss = Math.max(peakRss, process.memoryUsage.rss())), 50);
  stalls.take();
  let workloads = await plan();
  while (workloads.isBeingRead) workloads = await sleep(100).then(plan);
  const coldMs = performance.now() - startedAt;
  clearInterval(sampler);

  const times: number[] = [];
  for (let round = 0; round < PLANS; round++) {
    await nextTurn();
    const began = performance.now();
    await plan();
    times.push(performance.now() - began);
  }
  const { stallMs, busyMs } = stalls.take();
  const addedMB = heapMB() - before;
  await gateway.close();
  if (workloads.stranded.length !== SHAPES / SIZE.pools) throw new Error(JSON.stringify(workloads));
  const warmMs = times.toSorted((a, b) => a - b)[Math.floor(PLANS / 2)]!;
  return { pods, addedMB, peakRssAddedMB: (peakRss - rssBefore) / 1e6, coldMs, warmMs, stallMs, busyMs };
}

console.log(`${cpus()[0]?.model}, Node ${process.version}`);
// The larger goes first, while the process has yet to grow.
const [whole, tenth] = [await measure(PODS), await measure(PODS / 10)];
console.table(
  [tenth, whole].map((row) =>
    Object.fromEntries(Object.entries(row).map(([name, figure]) => [name, Math.round(figure)])),
  ),
);
const ratio = whole.warmMs / tenth.warmMs;
console.log(`A warm plan takes ${ratio.toFixed(2)} times as long as with a tenth of the pods.`);
if (whole.peakRssAddedMB > 200 || ratio > 3) process.exitCode = 1;
