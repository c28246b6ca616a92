import { isObject, type Json, type JsonObject } from '#core/json.ts';
import { isFailure, ProviderError } from '../../kit/errors.ts';
import { createHttp, urlOf, type Http } from '../../kit/http.ts';
import { allPages } from '../../kit/pages.ts';
import { listAt, textAt } from '../read.ts';
import { explain, SERVICE } from './refusals.ts';
import type { Transport } from './transport.ts';

export type Query = Record<string, string | undefined>;

export interface Api {
  transport: Transport;
  http: Http;
  url(path: string[], query?: Query): string;
  get(path: string[], query?: Query, accept?: string): Promise<JsonObject>;
  /** Every page of a list, all from one moment. */
  pages(path: string[], query?: Query, accept?: string): Promise<JsonObject[]>;
  items(path: string[], query?: Query): Promise<Json[]>;
}

const PAGE_SIZE = '250';

export function createApi(transport: Transport): Api {
  const http = createHttp({
    service: SERVICE,
    fetch: transport.fetch,
    headers: () => ({}),
    explain,
    jsonOnly: true,
  });
  const url: Api['url'] = (path, query) => urlOf(transport.server, path, query);

  const get: Api['get'] = async (path, query, accept = 'application/json') => {
    const { json } = await http({ method: 'GET', url: url(path, query) }, { headers: { Accept: accept } });
    if (isObject(json)) return json;
    throw new ProviderError(
      'bad-reply',
      `The reply to /${path.join('/')} is not from a Kubernetes API server.`,
    );
  };

  const follow: Api['pages'] = (path, query, accept) =>
    allPages(`The list of ${path.at(-1)}`, async (token) => {
      const page = await get(path, { ...query, limit: PAGE_SIZE, continue: token }, accept);
      return { items: [page], next: textAt(page, '/metadata/continue') };
    });

  const pages: Api['pages'] = (...call) =>
    follow(...call).catch((error: unknown) => {
      // The snapshot behind the pages has expired (410).
      if (isFailure(error, 'stale')) return follow(...call);
      throw error;
    });

  const items: Api['items'] = async (path, query) =>
    (await pages(path, query)).flatMap((page) => listAt(page, '/items'));

  return { transport, http, url, get, pages, items };
}
