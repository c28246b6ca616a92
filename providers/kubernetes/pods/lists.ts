import type { Json } from '#core/json.ts';
import { isFailure, ProviderError } from '../../kit/errors.ts';
import type { Api, Query } from '../client/api.ts';
import { listAt } from '../../kit/read.ts';

/** A built-in resource. */
export interface Listable {
  /** Empty for the core group. */
  group: string;
  plural: string;
  namespaced?: boolean;
}

export const METADATA_ONLY =
  'application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json';

/** Lists of one read, which notes those that it had to do without. */
export class Lists {
  readonly gaps: string[] = [];
  readonly #api: Api;
  readonly #confinedTo: string[] | undefined;

  constructor(api: Api, confinedTo?: string[]) {
    this.#api = api;
    this.#confinedTo = confinedTo;
  }

  /** Keeps only what `trim` makes of each item, page by page. A refusal names the missing permission. */
  async all<Kept>(
    { group, plural, namespaced }: Listable,
    trim: (item: Json) => Kept | undefined,
    { query = {}, accept }: { query?: Query; accept?: string } = {},
  ): Promise<Kept[]> {
    const base = group ? ['apis', group, 'v1'] : ['api', 'v1'];
    const scopes = (namespaced && this.#confinedTo?.map((name) => ['namespaces', name])) || [[]];
    const keep = (page: Json): Kept[] =>
      listAt(page, '/items')
        .map(trim)
        .filter((kept) => kept !== undefined);
    try {
      const lists = scopes.map((scope) =>
        this.#api.mapPages([...base, ...scope, plural], query, keep, accept),
      );
      return (await Promise.all(lists)).flatMap((pages) => pages.flat());
    } catch (error) {
      if (!isFailure(error, 'forbidden')) throw error;
      const resource = group ? `${plural}.${group}` : plural;
      throw new ProviderError(
        'forbidden',
        `The connection's account lacks the permission to list ${resource}.`,
      );
    }
  }

  /** Undefined when the list cannot be read. `lost` says what is then not checked. */
  async optional<Kept>(lost: string, list: Promise<Kept>): Promise<Kept | undefined> {
    try {
      return await list;
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      this.gaps.push(`${lost}. ${error.message}`);
      return undefined;
    }
  }
}
