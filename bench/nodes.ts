// What costs, pages and plans read of a cluster with 200 pools and 5,000 nodes. Run: npm run bench:nodes
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { NODES_SHARED_MS } from '#providers/kit/nodes.ts';
import { measureNodeReads } from '#server/testing/node-reads.ts';
import { stallColumns } from './measure.ts';
import { watchStalls, type Stall } from './stalls.js';

const SIZE = { pools: 200, nodes: 5000 };
/** The imitation runs in this process too. */
const stalls = watchStalls();

console.log(`${cpus()[0]?.model}, Node ${process.version}`);
for (const mayWatch of [true, false]) {
  const longest: Stall[] = [];
  // Each step begins after the last list has stopped being shared.
  const afterStep = () => (longest.push(stalls.take()), sleep(NODES_SHARED_MS + 100));
  const steps = await measureNodeReads(SIZE, afterStep, { mayWatch, beforeStep: () => stalls.take() });
  console.log(mayWatch ? 'With a watch' : 'With watching forbidden');
  console.table(
    steps.map(({ bytes, ms, ...counts }, at) => ({
      ...counts,
      MB: (bytes / 1e6).toFixed(1),
      ms: Math.round(ms),
      ...stallColumns(longest[at]!),
    })),
  );
  if (mayWatch && steps.reduce((total, { lists }) => total + lists, 0) !== 1) process.exitCode = 1;
}
