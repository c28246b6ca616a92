import type { AnswerOf, ApiPath, Method } from '#core/api/endpoints.ts';
import { addressPath, type Address, type Place, type Segments } from '#core/address.ts';
import type { Plan } from '#core/api/writes.ts';
import { ApiError } from './error.ts';

export type QueryParameters = Record<string, string | number | boolean | string[] | undefined>;

export interface RequestOptions {
  query?: QueryParameters;
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

/** How requests say who is asking. */
export interface Credentials {
  cookies: boolean;
  headers(): Promise<Record<string, string>>;
  /** Called with the headers that got a 401. True if there is now something better to try, once. */
  renew?(refused: Record<string, string>): Promise<boolean>;
  /** Called when a request ends in anything but a 401. */
  accept?(): void;
  /** Called when a request ends in a 401 all the same. */
  giveUp?(error: ApiError, refused: Record<string, string>): void;
}

export interface Gateway {
  /** Where the gateway is, ending in a slash. */
  readonly url: string;
  /** `path` is relative to `/api/v1/`. Rejects with an ApiError; an empty answer gives undefined. */
  request<M extends Method, Path extends ApiPath<M>>(
    method: M,
    path: Path,
    options?: RequestOptions,
  ): Promise<AnswerOf<M, Path>>;
  /** What a write would do. */
  plan(method: Method, path: string, body: unknown): Promise<Plan>;
  /** As `request`, for answers that are not JSON or whose status matters. */
  send(method: Method, path: string, options?: RequestOptions): Promise<Response>;
}

/** The API path of a resource, or of the place where one is created. */
export const resourcePath = (address: Place | Address): `resources/${Segments}` =>
  `resources/${addressPath(address)}`;

/** `?a=1`, or nothing. Unset and empty values are left out. */
export function queryString(parameters: QueryParameters = {}): string {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined && value !== '');
  const text = new URLSearchParams(
    given.flatMap(([key, value]) => [value].flat().map((each) => [key, String(each)])),
  ).toString();
  return text && `?${text}`;
}

/** `onSettled` hears how each request ended. */
export function createGateway(
  url: string,
  credentials: Credentials,
  onSettled?: (error?: unknown) => void,
): Gateway {
  async function attempt(
    method: Method,
    path: string,
    { query, body, headers, signal }: RequestOptions,
    identity: Record<string, string>,
  ): Promise<Response> {
    try {
      return await fetch(`${url}api/v1/${path}${queryString(query)}`, {
        method,
        headers: { ...(method !== 'GET' && { 'Content-Type': 'application/json' }), ...identity, ...headers },
        ...(body !== undefined && { body: JSON.stringify(body) }),
        credentials: credentials.cookies ? 'same-origin' : 'omit',
        signal,
      });
    } catch (error) {
      if (signal?.aborted) throw error;
      throw ApiError.unreachable(url);
    }
  }

  async function exchange(method: Method, path: string, options: RequestOptions): Promise<Response> {
    let identity = await credentials.headers();
    let response = await attempt(method, path, options, identity);
    // A 401 is given before anything is done, so even a write is safe to send again.
    if (response.status === 401 && (await credentials.renew?.(identity))) {
      identity = await credentials.headers();
      response = await attempt(method, path, options, identity);
    }
    if (response.status !== 401) credentials.accept?.();
    if (response.ok) return response;
    const error = await ApiError.from(response);
    if (response.status === 401) credentials.giveUp?.(error, identity);
    throw error;
  }

  function send(method: Method, path: string, options: RequestOptions = {}): Promise<Response> {
    const response = exchange(method, path, options);
    if (onSettled) void response.then(() => onSettled(), onSettled);
    return response;
  }

  async function request(method: Method, path: string, options?: RequestOptions) {
    const response = await send(method, path, options);
    try {
      const text = await response.text();
      return text === '' ? undefined : JSON.parse(text);
    } catch {
      throw ApiError.of(
        0,
        'unexpected-answer',
        'Unexpected answer',
        'The answer was cut off or is not JSON.',
      );
    }
  }

  return {
    url,
    send,
    request,
    plan: (method, path, body) => request(method, path, { query: { dryRun: true }, body }),
  };
}
