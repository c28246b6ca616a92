import type { Problem } from '#core/api/writes.ts';
import { ProviderError, type Failure } from '#providers/kit/errors.ts';

/** Stable: programs rely on them. */
export type ErrorCode =
  | 'bad-request'
  | 'sign-in-failed'
  | 'unauthenticated'
  | 'forbidden'
  | 'policy-denied'
  | 'approval-required'
  | 'host-not-allowed'
  | 'origin-not-allowed'
  | 'not-found'
  | 'no-machines'
  | 'method-not-allowed'
  | 'conflict'
  | 'plan-changed'
  | 'wrong-state'
  | 'provider-conflict'
  | 'caller-changed'
  | 'too-large'
  | 'unsupported-media-type'
  | 'invalid'
  | 'idempotency-key-reused'
  | 'rate-limited'
  | 'internal'
  | 'provider-unauthenticated'
  | 'provider-forbidden'
  | 'provider-rate-limited'
  | 'provider-unreachable'
  | 'provider-failed'
  | 'provider-timeout'
  | 'outcome-unknown'
  | 'issuer-failed'
  | 'busy'
  | 'store-unavailable'
  | 'app-not-built';

/** Nobody said no, so the same request may work later. */
export const TRANSIENT_CODES: ErrorCode[] = [
  'busy',
  'store-unavailable',
  'provider-unauthenticated',
  'provider-rate-limited',
  'provider-unreachable',
  'provider-timeout',
  'provider-failed',
];

interface Details extends Pick<Problem, 'issues' | 'conflicts' | 'plan' | 'policies'> {
  retryAfterSeconds?: number;
  /** The outcome is unknown because no answer came in time. */
  timedOut?: boolean;
}

/** A refusal or a failure for the caller to read. Its message is for people, and names the cause. */
export class GatewayError extends Error {
  override readonly name = 'GatewayError';
  readonly code: ErrorCode;
  readonly details: Details;

  constructor(code: ErrorCode, message: string, details: Details = {}) {
    super(message);
    this.code = code;
    this.details = details;
  }
}

export const badRequest = (message: string): GatewayError => new GatewayError('bad-request', message);
export const unauthenticated = (message: string): GatewayError =>
  new GatewayError('unauthenticated', message);
export const forbidden = (message: string): GatewayError => new GatewayError('forbidden', message);
export const notFound = (message: string): GatewayError => new GatewayError('not-found', message);
export const invalid = (message: string): GatewayError =>
  new GatewayError('invalid', message, { issues: [{ path: '', message, severity: 'error' }] });
export const tooLarge = (message: string): GatewayError => new GatewayError('too-large', message);

// A provider's 401 or 403 is about the gateway's credentials. Passed on, it would send the user to sign in again.
const CODE_OF: Record<Failure, ErrorCode> = {
  'not-found': 'not-found',
  invalid: 'invalid',
  conflict: 'provider-conflict',
  stale: 'provider-conflict',
  unauthenticated: 'provider-unauthenticated',
  forbidden: 'provider-forbidden',
  'rate-limited': 'provider-rate-limited',
  unreachable: 'provider-unreachable',
  timeout: 'provider-timeout',
  'bad-reply': 'provider-failed',
};

/** What the caller is told of any error. The text of an unexpected one is for the log alone. */
export function asGatewayError(error: unknown): GatewayError {
  if (error instanceof GatewayError) return error;
  if (!(error instanceof ProviderError))
    return new GatewayError('internal', 'The gateway failed unexpectedly. Its log has the details.');
  const { failure, issues, message, retryAfterSeconds } = error;
  if (error.outcomeUnknown) {
    const advice = 'The write may have landed: look at the resource before trying again.';
    return new GatewayError('outcome-unknown', `${message} ${advice}`, { timedOut: failure === 'timeout' });
  }
  const code = CODE_OF[failure];
  if (issues.length > 0) return new GatewayError(code, message, { issues });
  if (code !== 'invalid') return new GatewayError(code, message, { retryAfterSeconds });
  return invalid(message);
}

/** A fault of the gateway's own, which nobody has logged yet. */
export const isUnexpected = (error: unknown): boolean =>
  !(error instanceof GatewayError || error instanceof ProviderError);
