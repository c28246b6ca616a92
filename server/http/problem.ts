import { STATUS_CODES } from 'node:http';
import type { Problem } from '#core/api/writes.ts';
import { strike } from '#core/secrets.ts';
import { ProviderError, type Failure } from '#providers/kit/errors.ts';

type Extras = Pick<Problem, 'issues' | 'conflicts' | 'plan'> & { retryAfterSeconds?: number };

/** A refusal for the caller to read. `code` is stable; `detail` is for people, and names the cause. */
export class ProblemError extends Error {
  override readonly name = 'ProblemError';
  readonly status: number;
  readonly code: string;
  readonly extras: Extras;

  constructor(status: number, code: string, detail: string, extras: Extras = {}) {
    super(detail);
    this.status = status;
    this.code = code;
    this.extras = extras;
  }
}

export const badRequest = (detail: string): ProblemError => new ProblemError(400, 'bad-request', detail);
export const unauthenticated = (detail: string): ProblemError =>
  new ProblemError(401, 'unauthenticated', detail);
export const forbidden = (detail: string): ProblemError => new ProblemError(403, 'forbidden', detail);
export const notFound = (detail: string): ProblemError => new ProblemError(404, 'not-found', detail);

// A provider's 401 or 403 is about the gateway's credentials. Passed on, it would send the user to sign in again.
const ANSWER_TO: Record<Failure, [status: number, code: string]> = {
  'not-found': [404, 'not-found'],
  invalid: [422, 'invalid'],
  conflict: [409, 'provider-conflict'],
  stale: [409, 'provider-conflict'],
  unauthenticated: [502, 'provider-unauthenticated'],
  forbidden: [502, 'provider-forbidden'],
  'rate-limited': [502, 'provider-rate-limited'],
  unreachable: [502, 'provider-unreachable'],
  timeout: [504, 'provider-timeout'],
  'bad-reply': [502, 'provider-failed'],
};

/** What the caller is told of any error. The text of an unexpected one is for the log alone. */
export function asProblemError(error: unknown): ProblemError {
  if (error instanceof ProblemError) return error;
  if (!(error instanceof ProviderError)) {
    return new ProblemError(500, 'internal', 'The gateway failed unexpectedly. Its log has the details.');
  }
  const [status, code] = ANSWER_TO[error.failure];
  if (error.outcomeUnknown) {
    const detail = `${error.message} The write may have landed: look at the resource before trying again.`;
    return new ProblemError(status === 504 ? 504 : 502, 'outcome-unknown', detail);
  }
  const { issues, message, retryAfterSeconds } = error;
  if (issues.length > 0) return new ProblemError(status, code, message, { issues });
  if (status !== 422) return new ProblemError(status, code, message, { retryAfterSeconds });
  return new ProblemError(status, code, message, { issues: [{ path: '', message, severity: 'error' }] });
}

/** The problem document for any error, with `secrets` struck from the text that it repeats. */
export function problemOf(error: unknown, secrets: string[]): Problem {
  const { status, code, message, extras } = asProblemError(error);
  return {
    type: `urn:fleetform:problem:${code}`,
    title: STATUS_CODES[status] ?? 'Error',
    status,
    code,
    detail: strike(message, secrets),
    issues: extras.issues?.map((issue) => ({ ...issue, message: strike(issue.message, secrets) })),
    conflicts: extras.conflicts,
    plan: extras.plan,
  };
}
