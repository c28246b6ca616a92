import type { Delivery } from '#core/api/changes.ts';
import { joinPaths } from '#core/validation/wording.ts';
import type { Caller } from '#server/base/access/caller.ts';
import { badRequest } from '#server/base/gateway-error.ts';
import type { WithinChange } from '../writes/context.ts';
import type { ChangeRequest } from '../writes/request.ts';
import type { Outcome } from './outcomes.ts';
import type { ChangeSources } from './sources.ts';

/**
 * Takes one reviewed request to where it is written. It holds the request to its `digest`, awaits
 * `change.beforeSend` just before anything leaves the gateway, and rejects with a `GatewayError`.
 */
type Deliver = (
  sources: ChangeSources,
  actor: Caller,
  request: ChangeRequest,
  change: WithinChange,
) => Promise<Outcome>;

const toProvider: Deliver = async ({ writer, log }, actor, request, change) => {
  const result = await writer.apply(actor, request, log, change);
  if (!('write' in result)) return { status: 'applied' };
  const { notApplied } = result.write;
  const reason =
    notApplied.length > 0
      ? `The provider accepted it, but does not show ${joinPaths(notApplied)}.`
      : undefined;
  return { status: 'applied', id: result.id, reason };
};

const DELIVERIES: Partial<Record<Delivery, Deliver>> = { provider: toProvider };

export function deliveryBy(name: Delivery = 'provider'): Deliver {
  const deliver = DELIVERIES[name];
  if (deliver) return deliver;
  throw badRequest('This gateway cannot open pull requests. Leave `delivery` out to write to the provider.');
}
