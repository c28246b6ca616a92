import type { ConnectionSummary } from '#core/api/connections.ts';
import type { Caller } from '#server/base/access/caller.ts';
import type { ConnectionIndex } from '#server/state/estate/connection-index.ts';
import { visibleErrors } from './visible.ts';

/** A connection's health, as far as it concerns the caller. */
export function healthOf(index: ConnectionIndex, caller: Caller): ConnectionSummary['health'] {
  const checkedAt = index.checkedAt?.toISOString();
  const [first, ...others] = new Set(visibleErrors(index, caller).map(({ message }) => message));
  if (first === undefined) return { state: checkedAt ? 'ok' : 'loading', checkedAt };
  const message = others.length === 0 ? first : `${first} (And ${others.length} more.)`;
  return { state: index.reachable || !checkedAt ? 'degraded' : 'down', message, checkedAt };
}
