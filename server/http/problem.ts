import { STATUS_CODES } from 'node:http';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { Problem } from '#core/api/writes.ts';
import type { ErrorCode, GatewayError } from '#server/base/gateway-error.ts';
import type { Redacted } from '#server/base/redaction/redacted.ts';

const STATUS_OF: Record<ErrorCode, ContentfulStatusCode> = {
  'bad-request': 400,
  'sign-in-failed': 400,
  unauthenticated: 401,
  forbidden: 403,
  'policy-denied': 403,
  'approval-required': 403,
  'host-not-allowed': 403,
  'origin-not-allowed': 403,
  'not-found': 404,
  'no-machines': 404,
  'method-not-allowed': 405,
  conflict: 409,
  'plan-changed': 409,
  'wrong-state': 409,
  'provider-conflict': 409,
  'caller-changed': 409,
  'too-large': 413,
  'unsupported-media-type': 415,
  invalid: 422,
  'idempotency-key-reused': 422,
  'rate-limited': 429,
  internal: 500,
  'provider-unauthenticated': 502,
  'provider-forbidden': 502,
  'provider-rate-limited': 502,
  'provider-unreachable': 502,
  'provider-failed': 502,
  'outcome-unknown': 502,
  'issuer-failed': 502,
  busy: 503,
  'store-unavailable': 503,
  'app-not-built': 503,
  'provider-timeout': 504,
};

/** An error as an RFC 9457 problem document. */
export function problemOf({
  code,
  message,
  details,
}: Redacted<GatewayError>): Problem & { status: ContentfulStatusCode } {
  const { issues, conflicts, plan, policies, timedOut } = details;
  const status = timedOut ? 504 : STATUS_OF[code];
  const title = STATUS_CODES[status] ?? 'Error';
  return {
    type: `urn:fleetform:problem:${code}`,
    title,
    status,
    code,
    detail: message,
    issues,
    conflicts,
    plan,
    policies,
  };
}
