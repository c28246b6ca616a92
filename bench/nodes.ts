// What costs, pages and plans read of a cluster with 200 pools and 5,000 nodes. Run: npm run bench:nodes
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { NODES_SHARED_MS } from '#providers/kit/nodes.ts';
import { measureNodeReads } from '#server/testing/node-reads.ts';

const SIZE = { pools: 200, nodes: 5000 };

console.log(`${cpus()[0]?.model}, Node ${process.version}`);
for (const mayWatch of [true, false]) {
  // Each step begins after the last list has stopped being shared.
  const steps = await measureNodeReads(SIZE, () => sleep(NODES_SHARED_MS + 100), { mayWatch });
  console.log(mayWatch ? 'With a watch' : 'With watching forbidden');
  console.table(
    steps.map(({ bytes, ms, ...counts }) => ({
      ...counts,
      MB: (bytes / 1e6).toFixed(1),
      ms: Math.round(ms),
    })),
  );
  if (mayWatch && steps.reduce((total, { lists }) => total + lists, 0) !== 1) process.exitCode = 1;
}
