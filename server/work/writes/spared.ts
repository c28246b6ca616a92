// A change that no running node inherits is one for new nodes: in the review's sentence, at its field and for policies.
import type { Change } from '#core/api/writes.ts';
import { withImpact } from '#core/impact/assess.ts';
import { reachesNodes } from '#core/impact/consequences.ts';
import type { Cause } from '#core/impact/reach.ts';
import type { Prepared } from '#providers/provider.ts';

export function causeIfSpared(cause: Cause, prepared: Prepared<unknown> | undefined): Cause {
  const isSpared = reachesNodes(cause) && cause.step && prepared?.sparesAll?.(cause.step.node.path);
  return isSpared ? { ...cause, impact: 'new-nodes', effect: {} } : cause;
}

export const changeIfSpared = (change: Change, prepared: Prepared<unknown> | undefined): Change =>
  reachesNodes(change) && prepared?.sparesAll?.(change.path) ? withImpact(change, 'new-nodes') : change;
