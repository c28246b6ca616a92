// Why something failed, in our own words. A message is only ever matched: it may quote anything.
import type { Diagnosis } from '#providers/kit/diagnosis.ts';
import { ForeignRefusal, NetworkFailure, ProviderError } from '#providers/kit/errors.ts';
import { proxyFor } from '#providers/kit/proxy.ts';
import { MisshapenReply } from '#providers/kit/replies.ts';
import { messageOf } from '#server/base/errors.ts';
import { OutOfTime } from './deadline.ts';
import { differencesInReply } from './differences.ts';
import type { Check } from './report.ts';

export type Advice = Partial<Pick<Diagnosis<unknown>, 'whenRefused' | 'explain'>>;

const PROXY_SIGN_IN = 'The proxy wants credentials (407). Put them in its address.';
const UNTRUSTED =
  'TLS failed: the certificate is not from a trusted authority. For a private one, or a proxy that inspects TLS, set NODE_EXTRA_CA_CERTS; a kubeconfig names its own.';

/** By the error codes of Node.js, OpenSSL and undici. The first match counts. */
const NETWORK_CAUSES: [RegExp, string][] = [
  [/^ENOTFOUND$/, 'DNS does not know the host name. Check the address, and whether it needs a VPN.'],
  [/^EAI_/, 'DNS did not answer. Check the network and its resolver.'],
  [/^ECONNREFUSED$/, 'The connection was refused: nothing listens there. Check the address and the port.'],
  [/^E\w+UNREACH$/, 'There is no route to the host. Check the address, and whether it needs a VPN.'],
  [
    /^(ETIMEDOUT|UND_ERR_\w+_TIMEOUT)$/,
    'Timed out while connecting. A firewall may drop the call, or it may need a VPN or HTTPS_PROXY.',
  ],
  [
    /^CERT_(HAS_EXPIRED|NOT_YET_VALID)$/,
    "TLS failed: the certificate is out of date, or this machine's clock is.",
  ],
  [/ALTNAME/, 'TLS failed: the certificate is for another host name. Check the address.'],
  [/^ERR_SSL_.*ALERT/, 'TLS failed: the server ended the handshake. It may refuse the client certificate.'],
  [/CERT|SIGNATURE/, UNTRUSTED],
  [/^ERR_OSSL/, 'TLS failed: a configured certificate or key cannot be used.'],
  [
    /^(EPROTO|ERR_SSL_\w+)$/,
    'TLS failed: the server does not speak it. Check https against http, and the port.',
  ],
  [
    /^(ECONNRESET|EPIPE|UND_ERR_SOCKET)$/,
    'The connection was cut before an answer came. Check https against http, and any proxy or firewall between.',
  ],
];

type SystemError = Error & { code?: unknown; hostname?: string; port?: number };

function innermost(error: unknown): SystemError | undefined {
  if (!(error instanceof Error)) return undefined;
  return innermost(error instanceof AggregateError ? error.errors[0] : error.cause) ?? error;
}

function networkCauseOf(error: unknown): string | undefined {
  const code = String(innermost(error)?.code);
  return NETWORK_CAUSES.find(([pattern]) => pattern.test(code))?.[1];
}

/** A kubeconfig may name a proxy of its own, which shows only in where the call failed. */
function failedAtProxy(error: NetworkFailure): boolean {
  const { hostname, port } = innermost(error) ?? {};
  const url = new URL(error.url);
  if (hostname !== undefined) return hostname !== url.hostname;
  if (port === undefined) return false;
  return proxyFor(url) !== undefined || port !== Number(url.port || (url.protocol === 'https:' ? 443 : 80));
}

function noReply(error: NetworkFailure): string {
  if (error.proxyStatus === '407' || error.message.endsWith('(407).')) return PROXY_SIGN_IN;
  if (error.proxyStatus !== undefined)
    return `The proxy would not connect to it (${error.proxyStatus}). Allow the host there, or list it in NO_PROXY.`;
  const cause = networkCauseOf(error) ?? 'The call failed before an answer came.';
  return failedAtProxy(error) ? `The proxy cannot be reached. ${cause}` : cause;
}

function refusalOf(error: ProviderError, { whenRefused = '' }: Advice): string {
  const { failure, httpStatus = 0, message } = error;
  const status = httpStatus ? ` (${httpStatus})` : '';
  if (error instanceof NetworkFailure) return noReply(error);
  if (error instanceof MisshapenReply)
    return `${error.what} is not in the form that Fleetform expects. If the address is right, please report this.`;
  if (httpStatus === 407) return PROXY_SIGN_IN;
  if (httpStatus >= 300 && httpStatus < 400)
    return `The answer is a redirect${status}, which credentials never follow. Check the address, and https against http.`;
  if (httpStatus >= 500)
    return `The server, or a proxy in front of it, is in trouble${status}. Try again later.`;
  if (failure === 'unauthenticated' && message.includes('character that cannot be sent'))
    return 'A credential holds a line break or another character that cannot be sent. Paste it again.';
  if (failure === 'unreachable' && /^HTTPS?_PROXY is not/.test(message))
    return 'HTTPS_PROXY or HTTP_PROXY is not an http, https or socks5 address.';
  if (error instanceof ForeignRefusal)
    return `Something else answered in its place${status}: a proxy, or another site. Check the address.`;
  return {
    unauthenticated: `The credentials were refused${status}. ${whenRefused}`.trim(),
    forbidden: `Access is denied${status}: the credentials lack the permission, or a proxy blocks the call.`,
    'rate-limited': `Requests are being limited${status}. Try again in a minute.`,
    timeout: 'Timed out: no answer came. The server may be overloaded, or a firewall may drop the call.',
    unreachable: 'It cannot be reached.',
    'not-found': `It was not found${status}.`,
    'bad-reply': `The answer${status} is not what Fleetform expects. Check the address: a proxy or a sign-in page may have answered.`,
    invalid: `The request was refused as invalid${status}. Please report this.`,
    conflict: `The request was refused for now${status}. Try again later.`,
    stale: `The list changed while it was read${status}. Try again.`,
  }[failure];
}

function causeOf(error: unknown, advice: Advice): string {
  if (error instanceof OutOfTime) return error.message;
  if (error instanceof ProviderError) return advice.explain?.(error) ?? refusalOf(error, advice);
  return networkCauseOf(error) ?? 'It failed in a way that Fleetform does not foresee. Please report this.';
}

export function failureOf(subject: string, error: unknown, advice: Advice = {}): Check {
  return {
    status: 'failed',
    subject,
    summary: causeOf(error, advice),
    ...(error instanceof MisshapenReply && { differences: differencesInReply(error) }),
    ...(!(error instanceof OutOfTime) && { details: messageOf(error) || messageOf(innermost(error)) }),
  };
}
