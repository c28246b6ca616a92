import { z } from 'zod';
import { MAX_OVERVIEW_ROWS, Overview } from '#core/api/overview.ts';
import { PlacePage } from '#core/api/places.ts';
import { overview } from '#server/work/reads/overview.ts';
import { listPlaces } from '#server/work/reads/places.ts';
import type { UsageReadSources } from '#server/work/read-sources.ts';
import type { PoolSources } from '#server/work/workloads/other-pools.ts';
import { route, type Route } from '../route.ts';

const MAX_PLACES = 200;

/** Answers about the whole estate whose size does not depend on it. */
export const overviewRoutes = (sources: UsageReadSources & PoolSources): Route[] => [
  route({
    method: 'GET',
    path: '/api/v1/overview',
    summary: 'Say what is failing, near its limit and changing, and what it all costs',
    access: 'signed-in',
    query: z.object({
      rows: z.coerce
        .number()
        .int()
        .min(1)
        .max(MAX_OVERVIEW_ROWS)
        .default(5)
        .describe('The most items of each list'),
    }),
    responses: { 200: Overview },
    handle: ({ caller, query }) => overview(sources, caller, query.rows),
  }),
  route({
    method: 'GET',
    path: '/api/v1/places',
    summary: 'Search the clusters and namespaces where a kind can be created',
    access: 'signed-in',
    query: z.object({
      kind: z.string(),
      connection: z.string().optional(),
      q: z.string().max(500).optional().describe('Words that must all occur in the names or labels'),
      limit: z.coerce.number().int().min(1).max(MAX_PLACES).default(50),
    }),
    responses: { 200: PlacePage },
    handle: ({ caller, query }) => listPlaces(sources, caller, query),
  }),
];
