import type { Json } from '#core/json.ts';
import { isFailure, isForeign404 } from '../../kit/errors.ts';
import { listAt, textAt } from '../../kit/read.ts';
import type { Lists } from './lists.ts';

/** All that is kept of a NodeClaim. */
export interface NodeClaim {
  name: string;
  pool: string;
  /** Absent until the machine has joined. */
  node?: string;
  image?: string;
  drift?: { reason?: string; since?: string };
  isInitialised: boolean;
  isLeaving: boolean;
  hasGracePeriod: boolean;
}

function trimClaim(claim: Json): NodeClaim {
  const holding = (type: string): Json | undefined =>
    listAt(claim, '/status/conditions').find(
      (each) => textAt(each, '/type') === type && textAt(each, '/status') === 'True',
    );
  const drifted = holding('Drifted');
  return {
    name: textAt(claim, '/metadata/name') ?? '',
    pool: textAt(claim, '/metadata/labels/karpenter.sh~1nodepool') ?? '',
    node: textAt(claim, '/status/nodeName'),
    image: textAt(claim, '/status/imageID'),
    drift: drifted
      ? { reason: textAt(drifted, '/reason'), since: textAt(drifted, '/lastTransitionTime') }
      : undefined,
    isInitialised: holding('Initialized') !== undefined,
    isLeaving: Boolean(textAt(claim, '/metadata/deletionTimestamp') ?? holding('DisruptionReason')),
    hasGracePeriod: textAt(claim, '/spec/terminationGracePeriod') !== undefined,
  };
}

/** Empty in a cluster without Karpenter. */
export function readNodeClaims(lists: Lists): Promise<NodeClaim[]> {
  return lists.all({ group: 'karpenter.sh', plural: 'nodeclaims' }, trimClaim).catch((error: unknown) => {
    if (isFailure(error, 'not-found') || isForeign404(error)) return [];
    throw error;
  });
}
