import { setTimeout as sleep } from 'node:timers/promises';
import type { ProviderRequest } from '#core/api/writes.ts';
import { ForeignRefusal, isFailure, ProviderError, type Failure } from './errors.ts';
import { exchange, type Reply } from './exchange.ts';
import { outgoingFetch } from './network.ts';

export type { Reply };

/** One request to a provider, once it has ended. A retry is another. */
export interface EndedCall {
  seconds: number;
  failure?: Failure;
}

export type CallListener = (call: EndedCall) => void;

export interface HttpOptions {
  /** The provider's name, for messages. */
  service: string;
  fetch?: typeof fetch;
  onCall?: CallListener;
  /** Credentials and the like, asked for before each call. */
  headers?(): Record<string, string> | Promise<Record<string, string>>;
  /** Reads the provider's own error body. Undefined for any other body, which may be a proxy's. */
  explain?(reply: Reply, request: ProviderRequest): ProviderError | undefined;
  /** Where the provider says how long to wait, if not in `Retry-After`. */
  waitHeader?: string;
  timeoutMs?: number;
  /** Whether a 2xx answer to a write or a dry run has the provider's own form. Any other proves nothing. */
  isOwnSuccess?(reply: Reply, request: ProviderRequest): boolean;
  /** The route that a path belongs to, where the provider limits calls by route. */
  routeOf?(path: string): string;
}

export interface CallOptions {
  headers?: Record<string, string>;
  /** Sent in place of the request's JSON body. */
  form?: URLSearchParams;
  /** A POST or PUT that changes nothing, such as a dry run, so it is treated as a read. */
  safe?: boolean;
}

export type Http = (request: ProviderRequest, options?: CallOptions) => Promise<Reply>;

const TIMEOUT_MS = 20_000;
const READ_RETRY_DELAYS_MS = [200, 800];
/** A call sits out a wait this short; a longer one is reported. */
const LONGEST_WAIT_MS = 3000;
const DEFAULT_WAIT_SECONDS = 5;
/** Providers send these with any body or none, and whoever sends them has turned the request away unread. */
const ACCESS_REFUSALS = new Set([401, 402, 403]);

/**
 * Calls to one provider, with a time-out, a cap on the reply and no redirects. Reads are retried; writes never are.
 * Once asked to wait, nothing more goes to that route until the wait is over, since early retries lengthen some blocks.
 */
export function createHttp(options: HttpOptions): Http {
  const { service, timeoutMs = TIMEOUT_MS } = options;
  const blockedUntil = new Map<string, number>();

  async function waitForTurn(route: string): Promise<void> {
    const waitMs = (blockedUntil.get(route) ?? 0) - performance.now();
    if (waitMs > LONGEST_WAIT_MS) throw rateLimited(service, Math.ceil(waitMs / 1000));
    if (waitMs <= 0) blockedUntil.delete(route);
    // Another call may be told to wait longer meanwhile, so look again.
    else await sleep(waitMs).then(() => waitForTurn(route));
  }

  return async (request, call = {}) => {
    const { method, url } = request;
    const safe = call.safe ?? method === 'GET';
    const { pathname } = new URL(url);
    const route = `${method} ${options.routeOf?.(pathname) ?? pathname}`;
    const json = request.body === undefined ? undefined : JSON.stringify(request.body);
    const outgoing = {
      service,
      network: options.fetch ?? outgoingFetch,
      method,
      url,
      body: call.form ?? json,
      timeoutMs,
      safe,
    };

    async function attempt([delay, ...later]: number[]): Promise<Reply> {
      let startedAt: number;
      const ended = (failure?: Failure): void =>
        options.onCall?.({ seconds: (performance.now() - startedAt) / 1000, failure });
      const retryOr = async (error: unknown, isPassing: boolean) => {
        ended(error instanceof ProviderError ? error.failure : 'bad-reply');
        if (!isPassing || delay === undefined) throw error;
        await sleep(delay);
        return attempt(later);
      };
      await waitForTurn(route);
      const headers = {
        Accept: 'application/json',
        ...(json !== undefined && { 'Content-Type': 'application/json' }),
        ...(await options.headers?.()),
        ...call.headers,
      };
      let reply: Reply;
      startedAt = performance.now();
      try {
        reply = await exchange({ ...outgoing, headers });
        if (reply.status >= 200 && reply.status < 300) {
          checkBelievable(options, request, reply, safe);
          ended();
          return reply;
        }
      } catch (error) {
        return retryOr(error, isFailure(error, 'unreachable'));
      }

      const wait = secondsToWait(reply, options.waitHeader);
      if (wait !== undefined) blockedUntil.set(route, performance.now() + wait * 1000);
      const isPassing = wait === undefined ? reply.status >= 500 : wait * 1000 <= LONGEST_WAIT_MS;
      const error = errorOf(options, request, reply, { safe, wait });
      error.httpStatus = reply.status;
      return retryOr(error, isPassing);
    }
    return attempt(safe ? READ_RETRY_DELAYS_MS : []);
  };
}

/** A GET's body is checked by the caller, which knows the shape that it needs. */
function checkBelievable(options: HttpOptions, request: ProviderRequest, reply: Reply, safe: boolean): void {
  if (request.method === 'GET' || (options.isOwnSuccess?.(reply, request) ?? true)) return;
  throw new ProviderError('bad-reply', foreignAnswer(options.service, reply), { outcomeUnknown: !safe });
}

export function foreignAnswer(service: string, { status, text }: Pick<Reply, 'status' | 'text'>): string {
  const said = quotable(text);
  const answer = said ? `${status} (${said})` : status;
  return `A call to ${service} was answered ${answer}, but not in its own format. The answer may come from a proxy, or the address may be wrong.`;
}

/** Undefined when the reply does not ask for a wait. */
function secondsToWait({ status, headers }: Reply, waitHeader = 'Retry-After'): number | undefined {
  if (status === 429) {
    return (
      secondsIn(headers.get(waitHeader)) ?? secondsIn(headers.get('Retry-After')) ?? DEFAULT_WAIT_SECONDS
    );
  }
  return status >= 500 ? secondsIn(headers.get('Retry-After')) : undefined;
}

function secondsIn(header: string | null): number | undefined {
  if (header === null) return undefined;
  if (/^\d+(\.\d+)?$/.test(header)) return Math.ceil(Number(header));
  const until = header.endsWith('GMT') ? Date.parse(header) : NaN;
  return Number.isNaN(until) ? undefined : Math.max(0, Math.ceil((until - Date.now()) / 1000));
}

function rateLimited(service: string, retryAfterSeconds: number): ProviderError {
  const wait = retryAfterSeconds > 1 ? `${retryAfterSeconds} seconds` : '1 second';
  const message = `${service} is limiting requests. Try again in ${wait}.`;
  return new ProviderError('rate-limited', message, { retryAfterSeconds });
}

/** What an HTTP status means when it comes with the provider's own error body. */
export function failureOfStatus(status: number): Failure {
  if (status === 401) return 'unauthenticated';
  if (status === 402 || status === 403) return 'forbidden';
  if (status === 404) return 'not-found';
  if (status === 408) return 'timeout';
  if (status === 409) return 'conflict';
  return status >= 400 && status < 500 ? 'invalid' : 'bad-reply';
}

function errorOf(
  options: HttpOptions,
  request: ProviderRequest,
  reply: Reply,
  { safe, wait }: { safe: boolean; wait: number | undefined },
): ProviderError {
  const { service } = options;
  const { status } = reply;
  if (status === 429) return rateLimited(service, wait ?? DEFAULT_WAIT_SECONDS);
  if (status < 400) {
    const message = `${service} answered ${status}, a redirect, which credentials never follow. Check the address.`;
    return new ProviderError('bad-reply', message, { outcomeUnknown: !safe });
  }
  const explained = options.explain?.(reply, request);
  if (explained && status < 500) return explained;
  if (status === 407)
    return new ProviderError('unreachable', `The proxy for ${service} wants credentials (407).`);
  if (status < 500 && !ACCESS_REFUSALS.has(status))
    return new ForeignRefusal(status, foreignAnswer(service, reply), { outcomeUnknown: !safe });

  const opening =
    status === 401
      ? `${service} did not accept the connection's credentials (401)`
      : `${service} answered ${status}`;
  const said = explained?.message ?? quotable(reply.text);
  const guess = status === 403 ? " The connection's credentials may lack the permission." : '';
  const message = said ? `${opening}: ${said.replace(/[^.!?]$/, '$&.')}` : `${opening}.${guess}`;
  return new ProviderError(failureOfStatus(status), message, {
    outcomeUnknown: !safe && status >= 500,
    retryAfterSeconds: wait,
  });
}

export const isMarkup = (body: string): boolean => /^\s*</.test(body);

/** A short plain body, or an HTML page's title. Longer text is left out: cutting it could cut a secret in two. */
export function quotable(body: string): string {
  const text = (isMarkup(body) ? (/<title>([^<]*)<\/title>/i.exec(body)?.[1] ?? '') : body).trim();
  return text.length <= 1000 ? text : '';
}

/** A URL from a base, path segments and a query. A segment stays one segment, whatever it holds. */
export function urlOf(
  base: string,
  segments: string[],
  query: Record<string, string | undefined> = {},
): string {
  // URL parsers fold "." and ".." even when they are percent-encoded, and half a character has no encoding.
  const impossible = segments.find((segment) => /^\.{0,2}$|\p{Surrogate}/u.test(segment));
  if (impossible !== undefined) throw new ProviderError('not-found', `Nothing can be named "${impossible}".`);
  const url = new URL(base);
  url.pathname = [url.pathname.replace(/\/+$/, ''), ...segments.map(encodeURIComponent)].join('/');
  for (const [name, value] of Object.entries(query))
    if (value !== undefined) url.searchParams.set(name, value);
  return url.href;
}
