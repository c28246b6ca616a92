import type { z } from 'zod';
import type { PullRequest } from '#core/api/git.ts';
import { isObject, type Json } from '#core/json.ts';
import { ProviderError } from '#providers/kit/errors.ts';
import { createHttp, failureOfStatus, urlOf, type Reply } from '#providers/kit/http.ts';

export type RequestState = Pick<PullRequest, 'url' | 'number' | 'state' | 'conflicts'>;

export interface FileUpdate {
  branch: string;
  path: string;
  bytes: Buffer;
  /** As `read` gave it. The host refuses the commit if the file has changed since. */
  version: string;
  message: string;
}

export interface NewRequest {
  branch: string;
  base: string;
  title: string;
  body: string;
}

/** One repository at a Git host. Every method rejects with a `ProviderError`, and no write is ever repeated. */
export interface Remote {
  defaultBranch(): Promise<string>;
  /** Undefined when there is no such branch. */
  head(branch: string): Promise<string | undefined>;
  /** Every regular file, with its blob's id. */
  tree(commit: string): Promise<Map<string, string>>;
  read(commit: string, path: string): Promise<{ bytes: Buffer; version: string }>;
  createBranch(branch: string, commit: string): Promise<void>;
  commit(update: FileUpdate): Promise<void>;
  open(request: NewRequest): Promise<RequestState>;
  /** The request from a branch, in whatever state. */
  find(branch: string, base: string): Promise<RequestState | undefined>;
  request(number: number): Promise<RequestState>;
  pageOf(branch: string, path: string, line?: number): string;
}

export interface HostOptions {
  url: string;
  token: string;
  /** Replaces the network, for the sandbox and for tests. */
  fetch?: typeof fetch;
  timeoutMs?: number;
}

export type Host = (repository: string) => Remote;

export const MOST_TREE_ENTRIES = 100_000;

export const tooManyFiles = (repository: string): ProviderError =>
  new ProviderError('invalid', `${repository} has more than 100,000 files and folders, too many to list.`);

/** A link would be written through, and a submodule has no text. */
export const blobsIn = (entries: { path: string; mode: string; id: string }[]): Map<string, string> =>
  new Map(entries.filter(({ mode }) => mode.startsWith('100')).map(({ path, id }) => [path, id]));

export const withLine = (url: string, line: number | undefined): string => (line ? `${url}#L${line}` : url);

/** GitLab's may be a list, and GitHub's details are in `errors`. */
function messageIn(body: Json | undefined): string | undefined {
  if (!isObject(body)) return undefined;
  const details = Array.isArray(body.errors)
    ? body.errors.map((each) => (isObject(each) ? each.message : each))
    : [];
  const said = [body.message ?? body.error, ...details].flat().filter((part) => typeof part === 'string');
  return said.length > 0 ? said.join(': ') : undefined;
}

type Query = Record<string, string | undefined>;

export interface Calls {
  get: <Shape>(shape: z.ZodType<Shape>, path: string[], query?: Query) => Promise<Shape>;
  send: <Shape>(shape: z.ZodType<Shape>, method: string, path: string[], body: Json) => Promise<Shape>;
}

interface Api extends Omit<HostOptions, 'token'> {
  service: string;
  headers: Record<string, string>;
  /** The seconds that a refusal asks us to wait, where the host does not say so with a 429. */
  waitOf?: (reply: Reply) => number | undefined;
}

/** Calls to one host's API, each answer held to its shape. */
export function createCalls({ service, url, headers, waitOf, ...options }: Api): Calls {
  let blockedUntil = 0;
  const limited = (): ProviderError => {
    const retryAfterSeconds = Math.ceil((blockedUntil - performance.now()) / 1000);
    const message = `${service} is limiting requests. Try again in ${retryAfterSeconds} seconds.`;
    return new ProviderError('rate-limited', message, { retryAfterSeconds });
  };
  const http = createHttp({
    ...options,
    service,
    headers: () => headers,
    // A host's limit is for the token, whatever the route.
    routeOf: () => '',
    explain(reply) {
      const wait = waitOf?.(reply);
      if (wait !== undefined) {
        blockedUntil = performance.now() + wait * 1000;
        return limited();
      }
      const said = messageIn(reply.json);
      if (said === undefined) return undefined;
      const message = `${service} answered ${reply.status}: ${said.replace(/[^.!?]$/, '$&.')}`;
      return new ProviderError(failureOfStatus(reply.status), message);
    },
  });

  async function call<Shape>(
    shape: z.ZodType<Shape>,
    method: string,
    address: string,
    body?: Json,
  ): Promise<Shape> {
    if (performance.now() < blockedUntil) throw limited();
    const parsed = shape.safeParse((await http({ method, url: address, body })).json);
    if (parsed.success) return parsed.data;
    const message = `${new URL(url).host} did not answer as ${service} does. Check the host's url in the configuration.`;
    throw new ProviderError('bad-reply', message, { outcomeUnknown: method !== 'GET' });
  }
  return {
    get: (shape, path, query) => call(shape, 'GET', urlOf(url, path, query)),
    send: (shape, method, path, body) => call(shape, method, urlOf(url, path), body),
  };
}
