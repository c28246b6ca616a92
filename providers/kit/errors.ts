import { channel } from 'node:diagnostics_channel';
import type { Issue } from '#core/issue.ts';

export type Failure =
  /** The resource, or its parent, does not exist, on the provider's own word. A status code alone never says so. */
  | 'not-found'
  /** The provider refused what was sent; `issues` names the fields where it can. */
  | 'invalid'
  /** The provider's state does not allow it now: a name is taken, a roll is running. */
  | 'conflict'
  /** A conditional write found a newer version. Nothing was written, so the gateway reads and plans again. */
  | 'stale'
  | 'unauthenticated'
  | 'forbidden'
  | 'rate-limited'
  | 'unreachable'
  | 'timeout'
  /** A server error, or a reply that is not what the provider documents. */
  | 'bad-reply';

export interface FailureDetails {
  issues?: Issue[];
  retryAfterSeconds?: number;
  /** A write was sent and no clear answer came back: it may have landed. */
  outcomeUnknown?: boolean;
  cause?: unknown;
}

/** Carries each `ProviderError` as it is made, since an adapter passes on only the message of some. */
export const providerErrors = channel('fleetform.provider-error');

/** The one error that adapters throw. Its message is for people, and names the cause. */
export class ProviderError extends Error {
  override readonly name = 'ProviderError';
  readonly failure: Failure;
  readonly issues: Issue[];
  readonly retryAfterSeconds: number | undefined;
  readonly outcomeUnknown: boolean;
  /** Of the reply behind it, where there was one. */
  httpStatus?: number;

  constructor(failure: Failure, message: string, details: FailureDetails = {}) {
    super(message, { cause: details.cause });
    this.failure = failure;
    this.issues = details.issues ?? [];
    this.retryAfterSeconds = details.retryAfterSeconds;
    this.outcomeUnknown = details.outcomeUnknown ?? false;
    providerErrors.publish(this);
  }
}

/** A call that got no reply. */
export class NetworkFailure extends ProviderError {
  readonly url: string;
  /** With which a proxy refused to open a tunnel. */
  readonly proxyStatus: string | undefined;

  constructor(url: string, proxyStatus: string | undefined, message: string, details: FailureDetails) {
    super('unreachable', message, details);
    this.url = url;
    this.proxyStatus = proxyStatus;
  }
}

/** A refusal that is not in the provider's own format. Whatever stands in between may have sent it, so it proves nothing. */
export class ForeignRefusal extends ProviderError {
  readonly status: number;

  constructor(status: number, message: string, details?: FailureDetails) {
    super('bad-reply', message, details);
    this.status = status;
  }
}

export const isForeign404 = (error: unknown): error is ForeignRefusal =>
  error instanceof ForeignRefusal && error.status === 404;

export function isFailure(error: unknown, failure: Failure): error is ProviderError {
  return error instanceof ProviderError && error.failure === failure;
}

/** Undefined where the provider says that there is no such thing. */
export function unlessMissing<Found>(read: Promise<Found>): Promise<Found | undefined> {
  return read.catch((error: unknown) => {
    if (isFailure(error, 'not-found')) return undefined;
    throw error;
  });
}
