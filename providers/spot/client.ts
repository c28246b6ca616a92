import { z } from 'zod';
import type { ProviderRequest } from '#core/api/writes.ts';
import { isObject, own, type Json, type JsonObject } from '#core/json.ts';
import { ProviderError } from '../kit/errors.ts';
import { createHttp, type CallListener, urlOf } from '../kit/http.ts';
import { countingWrites, type CountsWrites } from '../kit/nodes.ts';
import { bodyOf, jsonObject } from '../kit/replies.ts';
import { explain } from './refusals.ts';

export interface Account {
  url: string;
  token: string;
  accountId: string;
}

export interface RequestParts {
  query?: Record<string, string | undefined>;
  body?: Json;
}

export interface SpotClient extends CountsWrites {
  request(method: string, path: string[], parts?: RequestParts): ProviderRequest;
  /** Sends a write whose reply holds nothing that we need. */
  send(request: ProviderRequest): Promise<void>;
  /** Sends a write and gives the id of what it made. */
  create(request: ProviderRequest): Promise<string>;
  list(path: string[], query?: RequestParts['query']): Promise<JsonObject[]>;
  get(path: string[], query?: RequestParts['query']): Promise<JsonObject>;
  /** A POST that changes nothing, such as a simulation or an import's draft. */
  ask(path: string[], parts: RequestParts): Promise<JsonObject>;
}

const listing = z.union([
  z.object({ items: z.array(jsonObject) }).transform(({ items }) => items),
  z.object({ count: z.literal(0) }).transform((): JsonObject[] => []),
]);
const envelope = z.object({ response: listing }).transform(({ response }) => response);
/** The specification gives the rolls of AWS and GKE clusters without the outer part. */
const rollListing = z.union([envelope, listing]);
const success = z.object({ response: z.object({ errors: z.tuple([]).nullish() }) });

const COLLECTIONS = new Set(['cluster', 'virtualNodeGroup', 'launchSpec', 'group', 'roll']);
/** The words that stand where an id otherwise does. */
const NOT_IDS = new Set(['import', 'beanstalk']);

/** Spot counts calls by route, so a 429 for one group holds for every group. */
function routeOf(path: string): string {
  return path
    .split('/')
    .map((segment, index, all) =>
      COLLECTIONS.has(all[index - 1] ?? '') && !NOT_IDS.has(segment) ? '*' : segment,
    )
    .join('/');
}

/** Spot's specification wraps some items that its SDK reads bare, so both are accepted. */
function unwrap(item: JsonObject): JsonObject {
  if (item.id !== undefined) return item;
  const wrapped = ['virtualNodeGroup', 'launchSpec', 'cluster', 'group'].map((key) => own(item, key));
  return wrapped.find(isObject) ?? item;
}

export function createClient(
  { url, token, accountId }: Account,
  fetch?: typeof globalThis.fetch,
  onCall?: CallListener,
): SpotClient {
  const { http, writes } = countingWrites(
    createHttp({
      service: 'Spot',
      fetch,
      onCall,
      headers: () => ({ Authorization: `Bearer ${token}` }),
      explain,
      isOwnSuccess: ({ json }) => success.safeParse(json).success,
      routeOf,
      waitHeader: 'X-RateLimit-Reset',
    }),
  );

  // A call without `accountId` silently lands in the organisation's default account.
  const request: SpotClient['request'] = (method, path, { query, body } = {}) => ({
    method,
    url: urlOf(url, path, { accountId, ...query }),
    ...(body !== undefined && { body }),
  });

  async function items(read: ProviderRequest): Promise<JsonObject[]> {
    const shape = new URL(read.url).pathname.endsWith('/roll') ? rollListing : envelope;
    return bodyOf(await http(read, { safe: true }), shape, "Spot's reply").map(unwrap);
  }

  async function first(read: ProviderRequest): Promise<JsonObject> {
    const [item] = await items(read);
    if (!item) throw new ProviderError('not-found', `Spot has nothing at ${new URL(read.url).pathname}.`);
    return item;
  }

  return {
    request,
    writes,
    async send(write) {
      await http(write);
    },
    async create(write) {
      const [item] = envelope.safeParse((await http(write)).json).data ?? [];
      const id = item && unwrap(item).id;
      if (typeof id === 'string') return id;
      const message = 'Spot accepted the request but did not say what it created.';
      throw new ProviderError('bad-reply', message, { outcomeUnknown: true });
    },
    list: (path, query) => items(request('GET', path, { query })),
    get: (path, query) => first(request('GET', path, { query })),
    ask: (path, parts) => first(request('POST', path, parts)),
  };
}
