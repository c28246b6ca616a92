import type { Logger } from 'pino';
import { ProblemError } from '../http/problem.ts';

/** Logs why the store failed, and gives the refusal for the write that needed it. */
export function storeUnavailable(log: Logger, cause: unknown): ProblemError {
  log.error({ err: cause }, 'The database failed');
  const detail =
    'The gateway cannot record this write in its database, so nothing was written. Try again shortly.';
  return new ProblemError(503, 'store-unavailable', detail);
}
