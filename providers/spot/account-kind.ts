// What Spot keeps directly under an account: Ocean clusters and Elastigroups.
import pLimit from 'p-limit';
import { NO_PARENT } from '#core/address.ts';
import type { Action, KindSummary, Starter } from '#core/api/kinds.ts';
import type { Issue } from '#core/issue.ts';
import { withoutNulls, type JsonObject } from '#core/json.ts';
import { getAt, type Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { ProviderError } from '../kit/errors.ts';
import { inBatches } from '../kit/in-batches.ts';
import { refusalAt } from '../kit/refusals.ts';
import type { Description, Kind, Prepared, Stored } from '../provider.ts';
import { changesBetween, createOnlyAdditions } from './changes.ts';
import type { SpotClient } from './client.ts';
import { needingNoRoll, queryOf, retagging } from './options.ts';
import { identify } from './stored.ts';
import { writable } from './wire.ts';

const TAGS: Pointer = '/compute/launchSpecification/tags';
const PRESENTED_AT_ONCE = 3;

export type Appearance = Pick<Stored, 'status' | 'facts' | 'notices'>;

export interface AccountResource {
  summary: KindSummary;
  schema: Schema;
  /** The collection. Its last segment also wraps a request's body. */
  path: string[];
  /** An update's options are sent as query parameters of the same names. */
  options?: Description['options'];
  actions?: Action[];
  starters?: Starter[];
  /** Where the collection holds other kinds too. */
  includes?(item: JsonObject): boolean;
  /** Spot wants the name in every update. */
  repeatsName?: boolean;
  appearance(document: JsonObject, id: string): Appearance | Promise<Appearance>;
  deletion(current: Stored, options: JsonObject): Deletion | Promise<Deletion>;
}

export interface Deletion {
  effect: NonNullable<Prepared<unknown>['effect']>;
  notes?: string[];
  body?: JsonObject;
}

/** Lists, reads and writes. A kind adds its nodes, machines, actions and starters. */
export function accountKind(client: SpotClient, resource: AccountResource): Kind {
  const { summary, schema, path, options: optionSchemas = {}, actions = [], starters = [] } = resource;
  const wrapper = path.at(-1) ?? '';
  const includes = (item: JsonObject): boolean => resource.includes?.(item) ?? true;
  const strays = (document: JsonObject): Issue[] =>
    includes(document) ? [] : [refusalAt('', `This would make it another kind than ${summary.title}.`)];

  async function stored(item: JsonObject): Promise<Stored> {
    const known = identify(item);
    return { ...known, parent: NO_PARENT, ...(await resource.appearance(known.document, known.id)) };
  }

  return {
    summary,
    parents: async () => [{ id: NO_PARENT, name: NO_PARENT }],
    describe: async () => ({
      schema,
      namePath: '/name',
      blank: {},
      hints: {},
      actions,
      starters,
      options: optionSchemas,
      denied: {},
    }),

    async list() {
      const limit = pLimit(PRESENTED_AT_ONCE);
      return inBatches((await client.list(path)).filter(includes), (item) => limit(stored, item));
    },

    async read(parent, id) {
      const item = await client.get([...path, id]);
      if (parent === NO_PARENT && includes(item)) return stored(item);
      throw new ProviderError('not-found', `There is no ${summary.title} ${id} here.`);
    },

    async prepareCreate(_parent, document) {
      const request = client.request('POST', path, { body: { [wrapper]: withoutNulls(writable(document)) } });
      return { request, issues: strays(document), send: async () => ({ id: await client.create(request) }) };
    },

    async prepareUpdate(current, document, options) {
      const changes = changesBetween(schema, current.document, document);
      const request = client.request('PUT', [...path, current.id], {
        query: queryOf(optionSchemas.update, options),
        body: { [wrapper]: { ...(resource.repeatsName && { name: current.name }), ...changes } },
      });
      return {
        request,
        issues: [...createOnlyAdditions(schema, current.document, document), ...strays(document)],
        effect: retagging(options, getAt(changes, TAGS)),
        needsNoRoll: needingNoRoll(options, TAGS),
        send: () => client.send(request),
      };
    },

    async prepareDelete(current, options) {
      const { body, ...said } = await resource.deletion(current, options);
      const request = client.request('DELETE', [...path, current.id], { body });
      return { request, ...said, send: () => client.send(request).then(() => ({ pending: false })) };
    },
  };
}
