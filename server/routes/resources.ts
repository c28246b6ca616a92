import { z } from 'zod';
import type { Address } from '#core/address.ts';
import type { NodeList, ResourcePage } from '#core/api/resources.ts';
import { ProviderError } from '#providers/kit/errors.ts';
import { canRead } from '../auth/caller.ts';
import { SORT_KEYS, STATES } from '../estate/listing.ts';
import { RESOURCE_PATH, route, type Route } from '../http/route.ts';
import { askAbout, readResource } from '../resources/ask.ts';
import { resourceFor } from '../resources/present.ts';
import { lookAtEstate, visibleErrors } from '../resources/visible.ts';

export const MAX_PAGE_SIZE = 1000;

const listQuery = z.object({
  connection: z.string().optional(),
  kind: z.string().optional(),
  parent: z.string().optional(),
  state: z.enum(STATES).optional(),
  q: z
    .string()
    .max(500)
    .optional()
    .describe('Words that must all occur in the name, address, status or facts'),
  sort: z.enum(SORT_KEYS.flatMap((key) => [key, `-${key}` as const])).optional(),
  limit: z.coerce.number().int().min(1).default(100).describe(`A page holds at most ${MAX_PAGE_SIZE}`),
  cursor: z.string().optional(),
});

export const resourceRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/v1/resources',
    summary: 'List and search resources across connections, from the index',
    access: 'signed-in',
    query: listQuery,
    responses: { 200: '{items, total, nextCursor, errors, refreshedAt, loading}' },
    async handle({ services, caller, query }): Promise<ResourcePage> {
      const indexes = await lookAtEstate(services, caller, query.connection);
      const limit = Math.min(query.limit, MAX_PAGE_SIZE);
      const visible = canRead(caller, {}) ? undefined : (address: Address) => canRead(caller, address);
      const { entries, ...paging } = services.estate.listing.page({ ...query, limit }, visible);
      const concerns = (level: string | undefined, wanted = level): boolean => (level ?? wanted) === wanted;
      const [stalest] = indexes.flatMap(({ refreshedAt }) => refreshedAt?.toISOString() ?? []).toSorted();
      return {
        items: entries.map(({ address, setting, stored }) =>
          resourceFor(services, caller, address, setting.schema, stored),
        ),
        ...paging,
        errors: indexes
          .flatMap((index) => visibleErrors(index, caller))
          .filter(({ kind, parent }) => concerns(kind, query.kind) && concerns(parent, query.parent)),
        refreshedAt: stalest ?? null,
        loading: indexes.filter(({ checkedAt }) => !checkedAt).map(({ id }) => id),
      };
    },
  }),
  route({
    method: 'GET',
    path: RESOURCE_PATH,
    summary: 'Read a resource afresh',
    access: 'read',
    responses: { 200: 'The resource' },
    async handle(call) {
      const { services, caller, params } = call;
      // The index knows the parent's name.
      const [{ schema, current }] = await Promise.all([
        readResource(call),
        services.estate.look([params.connection]),
      ]);
      return resourceFor(services, caller, params, schema, current);
    },
  }),
  route({
    method: 'GET',
    path: `${RESOURCE_PATH}/nodes`,
    summary: "List a resource's nodes",
    access: 'read',
    responses: { 200: '{items}, and `unavailable` with the reason when they cannot be read' },
    handle: (call) =>
      askAbout(call, 'nodes', async (kind, current): Promise<NodeList> => {
        if (!kind.nodes)
          return { items: [], unavailable: 'The provider does not report nodes for this kind.' };
        return kind.nodes(current).catch((error: unknown) => {
          if (error instanceof ProviderError) return { items: [], unavailable: error.message };
          throw error;
        });
      }),
  }),
];
