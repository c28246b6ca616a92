import { setTimeout as sleep } from 'node:timers/promises';
import type { ProviderRequest } from '#core/api/writes.ts';
import type { Json } from '#core/json.ts';
import { ProviderError, type Failure } from './errors.ts';

export interface Reply {
  status: number;
  headers: Headers;
  text: string;
  /** Undefined when the body is empty or not JSON. */
  json: Json | undefined;
}

export interface HttpOptions {
  /** The provider's name, for messages. */
  service: string;
  fetch?: typeof fetch;
  /** Credentials and the like, asked for before each call. */
  headers?(): Record<string, string> | Promise<Record<string, string>>;
  /** Reads the provider's own error body. Undefined leaves it to the status code. */
  explain?(reply: Reply, request: ProviderRequest): ProviderError | undefined;
  /** Where the provider says how long to wait, if not in `Retry-After`. */
  waitHeader?: string;
  timeoutMs?: number;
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
const MAX_REPLY_BYTES = 32 * 1024 * 1024;
const READ_RETRY_DELAYS_MS = [200, 800];
/** A read waits out a rate limit this short; a longer one is reported. */
const LONGEST_WAIT_MS = 3000;
const DEFAULT_WAIT_SECONDS = 5;
/** Failures to connect: the request cannot have arrived. */
const NEVER_SENT = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E\w+UNREACH|UND_ERR_CONNECT_TIMEOUT)$|CERT|SIGNATURE/;

/**
 * Calls to one provider, with a time-out, a cap on the reply and no redirects. Reads are retried; writes never are.
 * After a 429 nothing more goes to that route until the wait is over, since early retries lengthen some blocks.
 */
export function createHttp(options: HttpOptions): Http {
  const blockedUntil = new Map<string, number>();

  async function attempt(request: ProviderRequest, call: CallOptions, safe: boolean): Promise<Reply> {
    const route = `${request.method} ${new URL(request.url).pathname}`;
    const waitMs = (blockedUntil.get(route) ?? 0) - Date.now();
    if (waitMs > LONGEST_WAIT_MS) throw rateLimited(options.service, Math.ceil(waitMs / 1000));
    if (waitMs > 0) await sleep(waitMs);
    blockedUntil.delete(route);

    const reply = await exchange(options, request, call, safe);
    if (reply.status >= 200 && reply.status < 300) return reply;
    if (reply.status === 429) {
      const seconds = secondsToWait(reply.headers, options.waitHeader);
      blockedUntil.set(route, Date.now() + seconds * 1000);
      throw rateLimited(options.service, seconds);
    }
    if (reply.status >= 500)
      throw byStatus(options.service, reply, options.explain?.(reply, request)?.message, !safe);
    throw options.explain?.(reply, request) ?? byStatus(options.service, reply);
  }

  return async (request, call = {}) => {
    const safe = call.safe ?? request.method === 'GET';
    for (const delay of safe ? READ_RETRY_DELAYS_MS : []) {
      try {
        return await attempt(request, call, safe);
      } catch (error) {
        if (!isPassing(error)) throw error;
        await sleep(delay);
      }
    }
    return attempt(request, call, safe);
  };
}

function isPassing(error: unknown): boolean {
  if (!(error instanceof ProviderError)) return false;
  if (error.failure === 'rate-limited') return (error.retryAfterSeconds ?? 0) * 1000 <= LONGEST_WAIT_MS;
  return error.failure === 'bad-reply' || error.failure === 'unreachable';
}

async function exchange(
  options: HttpOptions,
  request: ProviderRequest,
  call: CallOptions,
  safe: boolean,
): Promise<Reply> {
  const { service, timeoutMs = TIMEOUT_MS } = options;
  const json = request.body === undefined ? undefined : JSON.stringify(request.body);
  const headers = {
    Accept: 'application/json',
    ...(json !== undefined && { 'Content-Type': 'application/json' }),
    ...(await options.headers?.()),
    ...call.headers,
  };
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    const init = {
      method: request.method,
      headers,
      body: call.form ?? json,
      signal,
      redirect: 'manual',
    } as const;
    const response = await (options.fetch ?? fetch)(request.url, init);
    const text = await readCapped(response);
    return { status: response.status, headers: response.headers, text, json: parseJson(text) };
  } catch (cause) {
    if (cause instanceof ProviderError) throw cause;
    if (signal.aborted) {
      const message = `${service} did not answer within ${timeoutMs / 1000} seconds.`;
      throw new ProviderError('timeout', message, { outcomeUnknown: !safe, cause });
    }
    const { code, message } = rootCause(cause);
    throw new ProviderError(
      'unreachable',
      `The call to ${service} at ${new URL(request.url).host} failed: ${message}.`,
      {
        outcomeUnknown: !safe && !NEVER_SENT.test(code),
        cause,
      },
    );
  }
}

async function readCapped(response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES)
      throw new Error(`its reply is larger than ${MAX_REPLY_BYTES / 1024 / 1024} MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString('utf8');
}

function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

function rootCause(error: unknown): { code: string; message: string } {
  if (!(error instanceof Error)) return { code: '', message: String(error) };
  if (error.cause instanceof Error) return rootCause(error.cause);
  const code = 'code' in error ? String(error.code) : '';
  return { code, message: error.message || code };
}

function secondsToWait(headers: Headers, waitHeader?: string): number {
  const stated = (waitHeader && headers.get(waitHeader)) ?? headers.get('Retry-After') ?? '';
  const seconds = /^\d+(\.\d+)?$/.test(stated) ? Number(stated) : (Date.parse(stated) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? DEFAULT_WAIT_SECONDS : Math.max(0, Math.ceil(seconds));
}

function rateLimited(service: string, retryAfterSeconds: number): ProviderError {
  const message = `${service} is limiting requests. Try again in ${retryAfterSeconds} seconds.`;
  return new ProviderError('rate-limited', message, { retryAfterSeconds });
}

/** What an HTTP status means when the body says no more. */
export function failureOfStatus(status: number): Failure {
  if (status === 401) return 'unauthenticated';
  if (status === 402 || status === 403) return 'forbidden';
  if (status === 404) return 'not-found';
  if (status === 409) return 'conflict';
  return status >= 400 && status < 500 ? 'invalid' : 'bad-reply';
}

function byStatus(
  service: string,
  reply: Reply,
  explanation?: string,
  outcomeUnknown = false,
): ProviderError {
  const failure = failureOfStatus(reply.status);
  let message = `${service} answered ${reply.status}`;
  if (failure === 'unauthenticated') message = `${service} did not accept the connection's credentials (401)`;
  if (reply.status >= 300 && reply.status < 400) message += ', a redirect, which credentials never follow';
  const said = explanation ?? quotable(reply.text);
  return new ProviderError(failure, said ? `${message}: ${said}` : `${message}.`, { outcomeUnknown });
}

/** A short plain body, or an HTML page's title. Longer text is left out: cutting it could cut a secret in two. */
export function quotable(body: string): string {
  const text = (/^\s*</.test(body) ? (/<title>([^<]*)<\/title>/i.exec(body)?.[1] ?? '') : body).trim();
  return text.length <= 1000 ? text : '';
}

/** A URL from a base, path segments and a query. A segment stays one segment, whatever it holds. */
export function urlOf(
  base: string,
  segments: string[],
  query: Record<string, string | undefined> = {},
): string {
  // URL parsers fold "." and ".." even when they are percent-encoded.
  const folded = segments.find((segment) => /^\.{0,2}$/.test(segment));
  if (folded !== undefined) throw new ProviderError('not-found', `Nothing can be named "${folded}".`);
  const url = new URL([base.replace(/\/+$/, ''), ...segments.map(encodeURIComponent)].join('/'));
  for (const [name, value] of Object.entries(query))
    if (value !== undefined) url.searchParams.set(name, value);
  return url.href;
}
