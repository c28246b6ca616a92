import type { Overlay } from '../overlay.ts';
import { nameOf, nodesOfClass, poolsOfClass } from './nodes.ts';
import { paceIn } from './pace.ts';
import { rolloutOf } from './rollout.ts';

/** What holds for every cloud's node class: its nodes are those of the NodePools that name it. */
export const nodeClassBasics = (
  kind: string,
): Pick<Overlay, 'deleteEffect' | 'nodes' | 'pace' | 'rollout'> => ({
  deleteEffect: () => ({
    impact: 'new-nodes',
    likely: true,
    note: 'NodePools that use this class can start no more nodes. It stays, being deleted, until their nodes are gone.',
  }),
  nodes: (cluster, { name }) => nodesOfClass(cluster, kind, name),
  rollout: async (cluster, { name }) =>
    rolloutOf(cluster, (await poolsOfClass(cluster, kind, name)).map(nameOf)),
  pace: async (cluster, { name }) => paceIn(cluster, await poolsOfClass(cluster, kind, name)),
});
