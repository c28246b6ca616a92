import { http } from 'msw';
import type { JsonObject } from '#core/json.ts';
import { pageOf } from '../../kit/imitation.ts';
import { kubernetes } from '../index.ts';
import { failure, SERVER } from '../sandbox/replies.ts';
import type { State } from '../sandbox/records.ts';
import { edited } from './adapter.ts';

/** What makes a real node large: the images that it has pulled. */
const IMAGES = Array.from({ length: 50 }, (_, index) => ({
  names: [`registry.example.com/team/service-${index}@sha256:${'0'.repeat(64)}`],
  sizeBytes: 100_000_000,
}));

export const nodeIn = (pool: string, name: string, resourceVersion = '1') => ({
  metadata: {
    name,
    resourceVersion,
    labels: {
      'karpenter.sh/nodepool': pool,
      'karpenter.sh/capacity-type': 'on-demand',
      'node.kubernetes.io/instance-type': 'm7i.xlarge',
      'topology.kubernetes.io/zone': 'eu-central-1a',
    },
  },
  status: { capacity: { cpu: '4' }, conditions: [{ type: 'Ready', status: 'True' }], images: IMAGES },
});

/** The Kubernetes sandbox with the pools `pool-0`, `pool-1`… of the class `standard`. It counts the reads of nodes. */
export function largeCluster(size: { pools: number; nodes: number }) {
  const cluster = {
    nodes: Array.from({ length: size.nodes }, (_, index) =>
      nodeIn(`pool-${index % size.pools}`, `node-${index}`),
    ),
    lists: 0,
    bytes: 0,
    mayWatch: true,
    isDown: false,
    /** Each watch that was opened: the version it began at, and its stream. */
    watches: [] as { from: string | null; stream: ReadableStreamDefaultController }[],
    send(type: string, object: object) {
      cluster.watches.at(-1)!.stream.enqueue(Buffer.from(`${JSON.stringify({ type, object })}\n`));
    },
  };

  const nodes = http.get(`${SERVER}/api/v1/nodes`, ({ request }) => {
    const query = new URL(request.url).searchParams;
    if (cluster.isDown) return failure(403, 'Forbidden', 'cannot list resource "nodes"');
    if (query.has('watch')) {
      if (!cluster.mayWatch) return failure(403, 'Forbidden', 'cannot watch resource "nodes"');
      const from = query.get('resourceVersion');
      return new Response(
        new ReadableStream({ start: (stream) => void cluster.watches.push({ from, stream }) }),
      );
    }
    const { items, next } = pageOf(
      cluster.nodes,
      query.get('continue'),
      Number(query.get('limit') ?? Infinity),
    );
    const text = JSON.stringify({ metadata: { resourceVersion: '1', continue: next }, items });
    if (!query.has('continue')) cluster.lists += 1;
    cluster.bytes += text.length;
    return new Response(text, { headers: { 'Content-Type': 'application/json' } });
  });

  function seed(): State {
    const state = kubernetes.sandbox.seed() as State;
    const named = (kind: string, name: string) =>
      state.objects.find((object) => object.kind === kind && (object.metadata as JsonObject).name === name)!;
    const pools = Array.from({ length: size.pools }, (_, index) =>
      edited(named('NodePool', 'general'), {
        '/metadata/name': `pool-${index}`,
        '/metadata/uid': `uid-${index}`,
      }),
    );
    return { ...state, objects: [named('EC2NodeClass', 'standard'), ...pools] };
  }

  const { sandbox } = kubernetes;
  const handlers: typeof sandbox.handlers = (store) => [nodes, ...sandbox.handlers(store)];
  return { cluster, provider: { ...kubernetes, sandbox: { ...sandbox, seed, handlers } } };
}
