import { isObject, type Json, type JsonObject } from '#core/json.ts';
import { isFailure, ProviderError } from '../../kit/errors.ts';
import { createHttp, type CallListener, urlOf, type Http } from '../../kit/http.ts';
import { allPages } from '../../kit/pages.ts';
import { listAt, textAt } from '../../kit/read.ts';
import { explain, isOwnSuccess, SERVICE } from './refusals.ts';
import type { Transport } from './transport.ts';

export type Query = Record<string, string | undefined>;

export interface Api {
  transport: Transport;
  http: Http;
  url(path: string[], query?: Query): string;
  get(path: string[], query?: Query, accept?: string): Promise<JsonObject>;
  /** Every page of a list, all from one moment. */
  pages(path: string[], query?: Query, accept?: string): Promise<JsonObject[]>;
  /** The same, keeping only what `keep` makes of each page. */
  mapPages<Kept>(
    path: string[],
    query: Query,
    keep: (page: JsonObject) => Kept,
    accept?: string,
  ): Promise<Kept[]>;
  items(path: string[], query?: Query): Promise<Json[]>;
}

const PAGE_SIZE = '250';

export const notFromKubernetes = (path: string[]): ProviderError =>
  new ProviderError('bad-reply', `The reply to /${path.join('/')} is not from a Kubernetes API server.`);

/** Go writes an empty list as null at times. A table counts only with the object in each row. */
function holdsList(page: JsonObject): boolean {
  const { kind, items, rows } = page;
  if (kind === 'Table')
    return (
      rows === null || (Array.isArray(rows) && rows.every((row) => isObject(row) && isObject(row.object)))
    );
  return Array.isArray(items) || (items === null && typeof kind === 'string');
}

export function createApi(transport: Transport, onCall?: CallListener): Api {
  const http = createHttp({
    service: SERVICE,
    fetch: transport.fetch,
    onCall,
    headers: () => ({}),
    explain,
    isOwnSuccess,
  });
  const url: Api['url'] = (path, query) => urlOf(transport.server, path, query);

  const get: Api['get'] = async (path, query, accept = 'application/json') => {
    const { json } = await http({ method: 'GET', url: url(path, query) }, { headers: { Accept: accept } });
    if (isObject(json)) return json;
    throw notFromKubernetes(path);
  };

  const follow: Api['mapPages'] = (path, query, keep, accept) =>
    allPages(`The list of ${path.at(-1)}`, async (token) => {
      const page = await get(path, { ...query, limit: PAGE_SIZE, continue: token }, accept);
      if (!holdsList(page)) throw notFromKubernetes(path);
      return { items: [keep(page)], next: textAt(page, '/metadata/continue') };
    });

  const mapPages: Api['mapPages'] = (...call) =>
    follow(...call).catch((error: unknown) => {
      // The snapshot behind the pages has expired (410).
      if (isFailure(error, 'stale')) return follow(...call);
      throw error;
    });

  const pages: Api['pages'] = (path, query = {}, accept) => mapPages(path, query, (page) => page, accept);

  const items: Api['items'] = async (path, query) =>
    (await pages(path, query)).flatMap((page) => listAt(page, '/items'));

  return { transport, http, url, get, pages, mapPages, items };
}
