import type { Overlay } from '../overlay.ts';
import { nodesOfClass, poolsOfClass } from './nodes.ts';
import { paceIn } from './pace.ts';

/** What holds for every cloud's node class: its nodes are those of the NodePools that name it. */
export const nodeClassBasics = (kind: string): Pick<Overlay, 'deleteEffect' | 'nodes' | 'pace'> => ({
  deleteEffect: () => ({
    impact: 'new-nodes',
    likely: true,
    note: 'NodePools that use this class can start no more nodes. It stays, being deleted, until their nodes are gone.',
  }),
  nodes: (cluster, { name }) => nodesOfClass(cluster, kind, name),
  pace: async (cluster, { name }) => paceIn(cluster, await poolsOfClass(cluster, kind, name)),
});
