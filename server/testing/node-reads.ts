import { setTimeout as sleep } from 'node:timers/promises';
import { CLASSES, edited, POOLS } from '#providers/kubernetes/testing/adapter.ts';
import { largeCluster } from '#providers/kubernetes/testing/large-cluster.ts';
import { startTestGateway } from './gateway.ts';

/** Goes through costs, the list, pages and plans on one large cluster, and gives what each step read of its nodes. */
export async function measureNodeReads(
  size: { pools: number; nodes: number },
  afterStep: () => unknown,
  { mayWatch = true, beforeStep = (): unknown => undefined } = {},
) {
  const { cluster, provider } = largeCluster(size);
  cluster.mayWatch = mayWatch;
  const gateway = await startTestGateway({ providers: [provider] });
  const get = async (path: string) => (await gateway.request('GET', `/api/v1/${path}`)).body;
  const at = (kind: string, name: string) => `resources/${provider.sandbox.connectionId}/${kind}/-/${name}`;

  async function plan(path: string, edits: Record<string, string>) {
    const base = (await get(path)).document;
    const body = { base, draft: edited(base, edits) };
    return (await gateway.request('PUT', `/api/v1/${path}?dryRun=true`, { body })).body.consequences.nodes
      .total;
  }
  const steps: Record<string, () => Promise<number>> = {
    async 'Costs, cold'() {
      for (const deadline = performance.now() + 60_000; ; await sleep(50)) {
        const costs = await get('costs');
        if (costs.incomplete.length === 0 && costs.items[0].pending === 0) return costs.items[0].nodes;
        if (performance.now() > deadline) throw new Error(`The costs stay at ${JSON.stringify(costs)}`);
      }
    },
    async 'The list of pools'() {
      const { items } = await get(`resources?kind=${POOLS}&limit=1000`);
      return items.reduce((total: number, { usage }: { usage: { nodes: number } }) => total + usage.nodes, 0);
    },
    "A pool's nodes": async () => (await get(`${at(POOLS, 'pool-0')}/nodes`)).items.length,
    "A pool's plan": () => plan(at(POOLS, 'pool-1'), { '/spec/template/metadata/labels/tier': 'new' }),
    "A class's plan": () => plan(at(CLASSES, 'standard'), { '/spec/role': 'another-role' }),
  };

  const results = [];
  for (const [step, run] of Object.entries(steps)) {
    beforeStep();
    const [{ lists, bytes }, startedAt] = [{ ...cluster }, performance.now()];
    const nodes = await run();
    const ms = performance.now() - startedAt;
    results.push({ step, nodes, lists: cluster.lists - lists, bytes: cluster.bytes - bytes, ms });
    await afterStep();
  }
  await gateway.close();
  return results;
}
