import type { Json } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import { DISRUPTED } from '#core/scheduling/evictions.ts';
import type { NodeFacts } from '#core/scheduling/pods.ts';
import { listAt, textAt } from '../../kit/read.ts';
import { resourcesAt } from './demands.ts';

/** Only a NodeClaim knows the grace period. */
export function factsOfNode(node: Json): NodeFacts {
  const label = (name: string): string | undefined => textAt(node, `/metadata/labels/karpenter.sh~1${name}`);
  return {
    capacity: resourcesAt(node, '/status/capacity'),
    isReady: listAt(node, '/status/conditions').some(
      (each) => textAt(each, '/type') === 'Ready' && textAt(each, '/status') === 'True',
    ),
    // Older releases set neither label.
    isInitialised: label('registered') === undefined || label('initialized') === 'true',
    isLeaving:
      getAt(node, '/metadata/deletionTimestamp') !== undefined ||
      listAt(node, '/spec/taints').some((taint) => textAt(taint, '/key') === DISRUPTED.key),
    isProtected: textAt(node, '/metadata/annotations/karpenter.sh~1do-not-disrupt') === 'true',
    hasGracePeriod: false,
  };
}
