import type { Logger } from '../log.ts';
import { GatewayError } from '../gateway-error.ts';

/** Logs why the store failed, and gives the refusal for the write that needed it. */
export function storeUnavailable(log: Logger, cause: unknown): GatewayError {
  log.withError(cause).error('The database failed');
  const detail =
    'The gateway cannot record this write in its database, so nothing was written. Try again shortly.';
  return new GatewayError('store-unavailable', detail);
}
