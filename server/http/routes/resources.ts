import { z } from 'zod';
import { NodeList, Resource, ResourcePage } from '#core/api/resources.ts';
import { STATES } from '#server/state/estate/listing.ts';
import type { History } from '#server/state/history/history.ts';
import { labelFilter } from '../input.ts';
import { RESOURCE_PATH, route, type Route } from '../route.ts';
import type { Git } from '#server/work/git/git.ts';
import { subjectOf } from '#server/work/git/subject.ts';
import { readResource } from '#server/work/reads/ask.ts';
import { listResources, MAX_PAGE_SIZE } from '#server/work/reads/list.ts';
import { SORT_KEYS } from '#server/work/reads/list-order.ts';
import { readNodes } from '#server/work/reads/nodes.ts';
import { resourceFor } from '#server/work/reads/present.ts';
import type { UsageReadSources } from '#server/work/read-sources.ts';
import { withHistory } from '#server/work/reads/with-history.ts';

const searchText = z.string().max(500).optional();

const listQuery = z
  .object({
    connection: z.string().optional(),
    kind: z.string().optional(),
    parent: z.string().optional(),
    cluster: z.string().optional(),
    label: labelFilter,
    state: z.enum(STATES).optional(),
    q: searchText.describe('Words that must all occur in the name, address, status or facts'),
    contains: searchText.describe("Text in a definition's keys or values, inherited ones too, in any case"),
    search: searchText.describe("What `q` finds, with the cluster's name too, then what `contains` finds"),
    group: z
      .union(
        [z.literal('cluster'), z.templateLiteral(['label:', z.string().min(1)])],
        'must be "cluster" or "label:KEY"',
      )
      .optional()
      .describe('Orders by `cluster` or by `label:KEY` first, and counts each group'),
    sort: z.enum(SORT_KEYS.flatMap((key) => [key, `-${key}` as const])).optional(),
    limit: z.coerce.number().int().min(1).default(100).describe(`A page holds at most ${MAX_PAGE_SIZE}`),
    cursor: z.string().optional(),
  })
  .refine(({ contains, search }) => contains === undefined || search === undefined, {
    path: ['search'],
    message: 'cannot be used with "contains"',
  });

export const resourceRoutes = (sources: UsageReadSources, history: History, git: Git): Route[] => [
  route({
    method: 'GET',
    path: '/api/v1/resources',
    summary: 'List and search resources across connections, from the index',
    access: 'signed-in',
    query: listQuery,
    responses: { 200: ResourcePage },
    handle: ({ caller, query, http }) => listResources(sources, caller, query, http.req.raw.signal),
  }),
  route({
    method: 'GET',
    path: RESOURCE_PATH,
    summary: 'Read a resource afresh',
    access: 'read',
    responses: { 200: Resource },
    async handle(call) {
      const { caller, params } = call;
      // The index knows the parent's name.
      const [{ schema, current }] = await Promise.all([
        readResource(sources, call, params),
        sources.estate.look([params.connection]),
      ]);
      await git.noteOwner(subjectOf(sources.connections, params, schema, current));
      return withHistory(history, schema, resourceFor(sources, caller, params, schema, current));
    },
  }),
  route({
    method: 'GET',
    path: `${RESOURCE_PATH}/nodes`,
    summary: "List a resource's nodes",
    access: 'read',
    responses: { 200: NodeList },
    handle: (call) => readNodes(sources, call, call.params),
  }),
];
